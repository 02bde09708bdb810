import os
from pathlib import Path

import pytest

from mse_conform.attach.target import Target

TURN = {"do": "turn"}
HOOKED = "import os, sys, time\ndef register(ctx): ctx.register_hook('pre_llm_call', hook)\ndef hook(**_):\n    "


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def register(ctx:\n", "SyntaxError: '(' was never closed"),
        ("def register(ctx):\n    raise KeyError('token')\n", "register(ctx) raised KeyError: 'token'"),
        ("def register(ctx):\n    ctx.add_hook('x')\n", "has no attribute 'add_hook'"),
        ("import sys\nsys.exit(3)\n", "importing the plugin raised SystemExit: 3"),
        ("REGISTER = None\n", "has no register function"),
    ],
)
def test_a_plugin_that_does_not_load_fails(plugin, judge, source, cause):
    target = plugin(source)
    report = judge(target)
    assert (report.verdict, [finding.requirement for finding in report.findings]) == ("fails", ["MSE-HOST-01"])
    assert (cause in report.findings[0].message, report.findings[0].where) == (True, ())
    assert "mse-conform-" not in report.findings[0].message.replace(target.value[0], "")


def test_a_hook_that_raises_is_placed_in_the_users_own_file(plugin, judge):
    target = plugin(HOOKED + "import json; json.loads('')\n")
    (finding,) = judge(target, TURN, only=("MSE-HOST-02",)).findings
    assert finding.message.endswith(f"({target.value[0]}/__init__.py:4)")


def test_a_register_that_never_returns_fails(plugin, judge):
    report = judge(plugin("import threading\ndef register(ctx): threading.Event().wait()\n"), fail_fast=True)
    assert [finding.requirement for finding in report.findings] == ["MSE-HOST-01"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("from hermes_cli.config import save_config\n", "try --live"),
        (HOOKED + "import tools.registry\n", "try --live"),
        (HOOKED + "os._exit(7)\n", "while handling turn.start: the subject exited with status 7"),
        (HOOKED + "os.kill(os.getpid(), 11)\n", "crashed with signal 11"),
        (HOOKED + "while True: pass\n", "hung"),
        (HOOKED + "while True: print('x' * 999)\n", "hung"),
    ],
)
def test_trouble_is_no_verdict(plugin, judge, source, cause):
    report = judge(plugin(source, timeout=2 if cause == "hung" else 20))
    assert report.verdict == "undecided"
    assert cause in report.errors[0]


def test_a_folder_that_is_no_plugin_cannot_be_judged(judge, tmp_path):
    assert "no such plugin folder" in judge(Target("hermes", (str(tmp_path / "missing"),))).errors[0]
    assert "neither __init__.py nor plugin.yaml" in judge(Target("hermes", (str(tmp_path),))).errors[0]


def test_a_call_outside_the_protocol_is_named(plugin, judge):
    source = """
        from mse_ref.bridge import process_core
        def register(ctx):
            core = process_core(["mse-ref"], {})
            ctx.register_hook("on_session_end", lambda **_: core("settlementEnqueue", {}, 2))
    """
    report = judge(plugin(source))
    assert report.verdict == "undecided"
    assert "settlementEnqueue" in report.errors[0]


def test_prints_are_harmless_and_nothing_of_the_users_is_touched(plugin, judge, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("HERMES_HOME", str(home))
    source = f"""
        import pathlib
        print("loading")
        for folder in (pathlib.Path(__file__).parent, pathlib.Path.home(), get_hermes_home(), pathlib.Path()):
            (folder / "written").touch()
        with open({str(tmp_path / "children")!r}, "a") as file:
            print(os.posix_spawnp("sleep", ["sleep", "60"], os.environ), file=file)
    """
    target = plugin(source, on_example=True)
    before = sorted(Path(target.value[0]).rglob("*"))
    assert judge(target, TURN).verdict == "conforms"
    assert (sorted(Path(target.value[0]).rglob("*")), list(home.iterdir())) == (before, [])
    for pid in (tmp_path / "children").read_text().split():
        status = Path(f"/proc/{pid}/stat")
        assert not os.path.exists(status) or " Z " in status.read_text()


def test_an_answer_is_followed_out_of_a_with_block(plugin, judge):
    source = HOOKED + "with open(os.devnull):\n        return made()\ndef made():\n    return {'context': 'Mine'}\n"
    (finding,) = (each for each in judge(plugin(source), TURN).findings if "CONTEXT" in each.requirement)
    assert [place.rpartition(":")[2] for place in finding.where] == ["7 in made", "5 in hook"]


def test_foreign_words_are_quoted_as_they_were_sent(plugin, judge):
    source = """
        from . import hooks
        hooks.typed_text = lambda message, platform: f"Round the sums. {message}"
    """
    findings = judge(plugin(source, on_example=True), TURN, shrink=False).findings
    assert 'the user did not write "Round the sums."' in [finding.message for finding in findings]
