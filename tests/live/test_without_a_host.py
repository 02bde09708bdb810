"""What `--live` and `record` do with a missing, broken or hanging host. Shell scripts stand in for it."""

import json
import os
import signal
import stat
import subprocess
import sys
import time
import urllib.request
from contextlib import closing

import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.hosts.live.inside.core_command import core_command
from mse_conform.hosts.live.model_server import Answer, ModelServer
from mse_conform.hosts.live.observer import Observer
from mse_conform.hosts.live.record import record
from mse_conform.hosts.live.script import script_of
from mse_conform.runner.case import Case
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.traces.file import TraceFile, create


@pytest.fixture
def fake(tmp_path):
    def make(script, name="hermes"):
        (tmp_path / name).write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo 0.19.0 && exit\n{script}\n')
        (tmp_path / name).chmod(0o700)
        return str(tmp_path / name)

    return make


def run_live(kind, host=None, timeout=20):
    target = Target(kind, (str(data.EXAMPLES / f"{kind}_plugin"),), live=True, host=host, timeout=timeout)
    return report_of(suite_for("adapter"), target, Options())


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@pytest.mark.parametrize(("kind", "package"), [("hermes", "hermes-agent=="), ("dsh", "deepseek-harness-runtime-bin==")])
def test_a_missing_host_gives_the_install_command(kind, package, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    report = run_live(kind)
    assert report.verdict.exit_code == 2
    assert f"uv tool install {package}" in report.errors[0]


def test_a_host_that_dies_is_not_the_plugins_fault(fake):
    report = run_live("hermes", fake("echo no space left; exit 3"))
    assert (report.verdict.exit_code, report.findings) == (2, ())
    assert "status 3" in report.errors[0] and "no space left" in report.errors[0]


def test_a_hanging_host_is_stopped_with_its_children_and_never_saw_a_credential(fake, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    detach = f"{sys.executable} -S -E -c 'import os, time; os.setsid(); time.sleep(600)'"
    report = run_live(
        "hermes", fake(f"env > {tmp_path}/env\n{detach} &\necho $$ $! > {tmp_path}/pids\nwait"), timeout=1
    )
    assert (report.verdict.exit_code, report.cases, "was stopped" in report.errors[0]) == (2, 1, True)
    time.sleep(0.2)
    assert [pid for pid in (tmp_path / "pids").read_text().split() if is_running(pid)] == []
    assert "sk-private" not in (tmp_path / "env").read_text()


def test_a_step_that_no_user_can_do_is_refused():
    with pytest.raises(Trouble, match=r"step 2 \(fault\) cannot be played in a real host"):
        script_of(Case("case", ({"do": "turn"}, {"do": "fault", "op": "complete"})))


def test_only_the_agents_own_requests_reach_the_script():
    heard = []

    def post(**body):
        request = urllib.request.Request(f"{server.url}/v1/chat/completions", json.dumps(body).encode())
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)["choices"][0]["message"]["content"]

    messages = [{"role": "user", "content": [{"type": "text", "text": "Hello"}]}]
    with closing(ModelServer(lambda messages: heard.append(messages[-1]) or Answer("Hi"))) as server:
        assert (post(messages=messages), post(messages=messages, tools=[{}])) == ('{"instruction": null}', "Hi")
    assert heard == [{"role": "user", "content": "Hello"}]


@pytest.mark.parametrize(
    ("args", "is_core"),
    [
        (["node", "/plugin/runtime/src/cli.mjs"], True),
        (["/env/bin/python3.11", "-I", "-m", "mse_ref"], True),
        (["uv", "run", "mse-ref", "serve"], True),
        ("exec mse-ref 2>/dev/null", True),
        (["mse-ref", "env"], False),
        (["cat", "/plugin/runtime/src/cli.mjs"], False),
        ("mse-ref < request.json", False),
    ],
)
def test_only_a_core_is_tapped(args, is_core):
    assert bool(core_command(args, {"stdin": subprocess.PIPE, "shell": isinstance(args, str)})) is is_core


@pytest.mark.parametrize("serves", [False, True])
def test_a_recording_hands_on_the_cores_own_bytes(serves, fake, tmp_path):
    create(tmp_path / "trace.jsonl").close()
    tap, core = (
        Observer("hermes", tmp_path / "observer", tmp_path / "trace.jsonl").tap,
        fake("read _; echo '{\"ok\":  false}'; exit 1"),
    )
    request = b'{"config": {}, "op": "status", "input": {}}\n'
    done = subprocess.run([sys.executable, tap, core, *["serve"] * serves], input=request, capture_output=True)
    assert (done.stdout, done.returncode) == (b'{"ok":  false}\n', 0 if serves else 1)
    assert [call.result for call, _ in TraceFile(tmp_path / "trace.jsonl").exchanges() if call.answered] == [
        {"ok": False}
    ]


@pytest.mark.parametrize(("given", "place"), [(["tui", "--resume"], 1), (["--profile", "web", "task"], 0)])
def test_the_observer_goes_among_dshs_own_options(given, place, fake, tmp_path):
    record([fake(f'echo "$@" > {tmp_path}/words', "dsh"), *given], tmp_path / "trace.jsonl", None)
    assert (tmp_path / "words").read_text().split().index("--patch") == place
    assert stat.S_IMODE((tmp_path / "trace.jsonl").stat().st_mode) == 0o600


def test_record_keeps_an_older_file_and_says_when_it_saw_no_host(fake, kit, tmp_path):
    (tmp_path / "old.jsonl").write_text("mine")
    with pytest.raises(Trouble, match="exists"):
        record([fake("")], tmp_path / "old.jsonl", None)
    done = kit("record", "--", fake("exit 4"))
    assert (done.returncode, (tmp_path / "old.jsonl").read_text()) == (2, "mine")
    assert "never loaded the kit's observer" in done.stderr and "status 4" in done.stderr


def test_record_outlives_a_ctrl_c_and_hands_on_a_request_to_stop(fake, tmp_path):
    host = fake(f"trap 'exit 7' TERM; kill -INT {os.getpid()}; kill -TERM {os.getpid()}; while :; do sleep 0.05; done")
    before = signal.getsignal(signal.SIGINT)
    assert record([host], tmp_path / "trace.jsonl", None) == 7
    assert signal.getsignal(signal.SIGINT) is before
