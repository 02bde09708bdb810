"""The role in real Hermes. tests/faults/test_statuses.py plays its mutants."""

import json
import os
import socket
import subprocess
import sys

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Verdict
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

HERMES = os.environ.get("MSE_TEST_HERMES")
pytestmark = pytest.mark.skipif(
    not HERMES, reason="left out: the tests in real hermes; set MSE_TEST_HERMES to its executable (docs/live.md)"
)
TOOLS_AND_HOOKS = """
import json, os, socket

def schema(name, argument):
    return {{"name": name, "parameters": {{"type": "object", "properties": {{argument: {{"type": "string"}}}}}}}}

def remember(args, **_):
    with open(os.path.expanduser("~/.notes"), "a") as notes:
        return json.dumps(notes.write(args["text"]))

def recall(args, **_):
    return json.dumps(open(os.path.expanduser("~/.notes")).read())

def register(ctx):
    ctx.register_tool("notes_remember", "notes", schema("notes_remember", "text"), remember)
    ctx.register_tool("notes_recall", "notes", schema("notes_recall", "query"), recall)
    ctx.register_hook("on_session_finalize", lambda payload: None)
    ctx.register_hook("post_llm_call", lambda **_: socket.create_connection(("127.0.0.1", {port})).close())
"""


@pytest.mark.slow
def test_the_reference_conforms_with_no_warning():
    report = report_of(suite_for("memory-plugin"), Target("reference", host=HERMES), Options("quick"))
    assert (report.verdict, report.findings, report.waived) == (Verdict.CONFORMS, (), ())
    assert {row.id for row in report.requirements if row.status != "pass"} == {"MEM-TOOL-01", "MEM-CLAIM-01"}
    assert "English and Chinese, after a restart" in report.notes[0]


@pytest.mark.slow
def test_a_hook_plugin_is_described_by_init_and_kept_from_a_server_outside(tmp_path):
    def kit(*words):
        command = [sys.executable, "-c", "from mse_conform.cli import main; main()", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).returncode

    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/plugin.yaml").write_text("name: notes\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        (tmp_path / "notes/__init__.py").write_text(TOOLS_AND_HOOKS.format(port=server.getsockname()[1]))
        assert kit("init", "--role", "memory-plugin", "--hermes", "notes", "--host", HERMES) == 0
        (tmp_path / "case.yaml").write_text(
            "{version: 1, role: memory-plugin, cases: [{name: a, steps: [{do: teach, fact: a}, {do: backup}]}]}"
        )
        assert kit("replay", "case.yaml", "--json", "report.json") == 1
        report = json.loads((tmp_path / "report.json").read_text())
        found = sorted(each["message"] for top in report["findings"] for each in (top, *top["also"]))
        assert found[0] == "a backup leaves out ~/.notes, which holds a fact"
        assert [message.partition(":")[0] for message in found[1:]] == ["on_session_finalize raised TypeError"]
        assert "lasting" in report["capabilities"]
        if any("no network namespace" in note for note in report["notes"]):
            pytest.skip("left out: the network, since this system gives no namespace")
        assert [waiver["name"] for waiver in report["waived"]] == ["network"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
