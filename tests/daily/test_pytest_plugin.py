import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from junitparser import JUnitXml

CONFTEST = f"""\
import pathlib, sys, pytest
sys.path.insert(0, {str(Path(__file__).parent)!r})
import echo_role
echo_role.install(pytest.MonkeyPatch(), pathlib.Path(__file__).parent / "scenarios")
"""


@pytest.fixture
def project(tmp_path, echo):
    def write(*wrong, name="Messy", options=""):
        (tmp_path / "conftest.py").write_text(CONFTEST)
        (tmp_path / "pytest.ini").touch()
        line = f"test_it = conformance('echo', python={echo(*wrong, name=name)[1]!r}, json='out.json', {options})"
        (tmp_path / "test_mine.py").write_text(f"from mse_conform.testing import conformance\n{line}\n")

    return write


@pytest.fixture
def run_pytest(tmp_path):
    def run(*options):
        command = [sys.executable, "-m", "pytest", "--junitxml=junit.xml", "-p", "no:hypothesispytest", *options]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
        assert "INTERNALERROR" not in ran.stdout + ran.stderr, ran.stdout + ran.stderr
        cases = [case for suite in JUnitXml.fromfile(str(tmp_path / "junit.xml")) for case in suite]
        ran.results = {case.name: case.result[0] if case.result else None for case in cases if "part-" not in case.name}
        ran.kinds = {name: result and type(result).__name__ for name, result in ran.results.items()}
        return ran

    return run


def test_each_requirement_is_a_test_whose_message_is_the_shrunk_failure(project, run_pytest):
    project("two")
    ran = run_pytest()
    assert ran.returncode == 1 and ran.kinds == {
        "test_it[TOY-LOAD-01]": None,
        "test_it[TOY-ECHO-01]": "Failure",
        "test_it[TOY-ECHO-02]": None,
        "test_it[TOY-ECHO-04]": "Skipped",
        "test_it[run]": None,
    }
    message = ran.results["test_it[TOY-ECHO-01]"].text
    assert '"two"' in message and '"a"' not in message and "Replay: mse-conform replay" in message
    assert "ConformanceWarning: WARN  TOY-ECHO-02" in ran.stdout
    assert "mse-conform: 1 not applicable;" in ran.stdout and "[100%]" in ran.stdout


@pytest.mark.slow
@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_what_does_not_apply_is_counted_unless_it_is_asked_for(project, run_pytest, workers):
    project()
    quiet, verbose = run_pytest(workers), run_pytest(workers, "--mse-verbose")
    assert verbose.kinds == {**quiet.kinds, "test_it[TOY-ECHO-03]": "Skipped"} != quiet.kinds
    assert "1 not applicable" in quiet.stdout and "1 not applicable" not in verbose.stdout


@pytest.mark.slow
def test_known_failures_xfail_and_what_cannot_be_judged_fails(project, run_pytest, tmp_path):
    known = "version: 1\nrole: echo\nknown: [{requirement: TOY-ECHO-01, case: words/first, reason: soon}]\n"
    (tmp_path / "known.yaml").write_text(known)
    for workers in ("-n0", "-n1"):
        project("one", options="baseline='known.yaml'")
        ran = run_pytest(workers)
        assert ran.returncode == 0 and "1 xfailed" in ran.stdout
        project(name="PickyShouter", options="baseline='known.yaml'")
        failed = [name for name, kind in run_pytest(workers).kinds.items() if kind == "Failure"]
        assert failed == ["test_it[TOY-ECHO-03]", "test_it[run]"]


@pytest.mark.slow
def test_a_misspelt_option_names_the_line(project, run_pytest):
    project(options="profle='quick'")
    assert "test_mine.py:2: profle: unknown key; did you mean 'profile'?" in run_pytest().stdout


@pytest.mark.slow
def test_two_socket_workers_find_what_one_process_finds(project, run_pytest, tmp_path, findings):
    project("three", "trap")
    alone, report = run_pytest(), findings(tmp_path / "out.json")
    (tmp_path / "out.json").unlink()
    with ExitStack() as stack:
        workers = [word for _ in range(2) for word in ("--tx", f"socket=127.0.0.1:{serve(stack, tmp_path)}//chdir=.")]
        split = run_pytest("-d", *workers)
    assert (split.returncode, split.kinds) == (1, alone.kinds)
    assert split.results["test_it[TOY-ECHO-01]"].text == alone.results["test_it[TOY-ECHO-01]"].text
    assert findings(tmp_path / "out.json") == report
    assert "ConformanceWarning" in split.stdout
    assert list(run_pytest("-n1", "-k", "ECHO-01").kinds) == ["test_it[TOY-ECHO-01]"]


def serve(stack, folder):
    """Start execnet's socket server on loopback, and give its port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", f"127.0.0.1:{port}"]
    server = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True))
    stack.callback(server.kill)
    assert any("Entering Accept loop" in line for line in server.stdout)
    return port


def test_a_project_that_does_not_use_the_plugin_imports_nothing_else(run_pytest, tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_other():\n"
        "    ours = {name for name in sys.modules if name.startswith(('mse_', 'typer', 'jsonschema', 'jinja2'))}\n"
        "    assert ours == {'mse_conform', 'mse_conform.pytest_plugin'}\n"
    )
    assert run_pytest().kinds == {"test_other": None}
