"""The example of a model port, against a stand-in for its provider on loopback."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mse_conform.data import EXAMPLES
from mse_ref.harness2 import Signal, ledger_model

KEY = "key-of-the-test"


def run_example(folder, *refusals):
    """The stand-in first gives each of `refusals`, a status and a message, and then answers."""
    model, left = ledger_model(), list(refusals)

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, message = left.pop(0) if left else (200, None)
            self.send_response(status if self.path == "/v1/chat/completions" else 404)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(json.dumps({"error": {"message": message}} if message else answer(asked)).encode())

    def answer(asked):
        reply = model.generate(json.loads(asked["messages"][1]["content"]), Signal())
        choice = {"finish_reason": "stop", "message": {"content": json.dumps(reply)}}
        return {"choices": [choice], "usage": {"prompt_tokens": 9}}

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        command = [sys.executable, EXAMPLES / "harness2" / "openai_model.py", url, "stand-in", folder]
        ran = subprocess.run(command, capture_output=True, text=True, env={"no_proxy": "*", "OPENAI_API_KEY": KEY})
        server.shutdown()
    return ran


def test_it_runs_the_ledger_job_through_one_429(tmp_path):
    ran = run_example(tmp_path, (429, "Slow down"))
    assert json.loads(ran.stdout) == {"eligible": True, "reason": "isolated-cases-improved", "adopted": False}
    calls = json.loads(next(tmp_path.rglob("journal.json")).read_text())["calls"]
    usage = {"inputTokens": 9, "outputTokens": None, "cachedTokens": None}
    assert [call["usage"] for call in calls if call["kind"] == "model"] == [usage] * 4


@pytest.mark.parametrize(
    ("refusals", "said"),
    [
        ([(429, "Slow down"), (429, "Out of credit")], "Out of credit"),
        ([(401, f"Wrong key {KEY}")], "Wrong key ***"),
        ([(200, "Upstream is down")], "Upstream is down"),
    ],
)
def test_it_shows_what_the_provider_said(tmp_path, refusals, said):
    ran = run_example(tmp_path, *refusals)
    assert ran.returncode == 1 and f"the provider answered {refusals[-1][0]}" in ran.stderr and said in ran.stderr
    assert "Traceback" not in ran.stderr
