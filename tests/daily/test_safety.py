"""What a run must never leak, lose or leave behind, and what it must not blame on the subject."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from mse_conform.attach.process import scratch_environment
from mse_conform.attach.target import target_of
from mse_conform.runner import confirmation
from mse_conform.runner.masking import Masker

KEY = "sk-canary-0123456789-abcdefghijklmnopqrstuvwxyz-ABCDEFGHIJKLMNOPQRSTUVWXYZ"
REPORTS = ("--json", "r.json", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html")


@pytest.fixture
def run(kit):
    return lambda subject, *options: kit("run", "echo", "--only", "words/*", *subject, *options)


def written():
    return "".join(file.read_text() for file in Path().rglob("*") if file.is_file() and file.name != "seen.txt")


def test_a_subject_gets_only_the_variables_that_are_passed(run, echo, monkeypatch):
    monkeypatch.setenv("SOME_KEY", KEY)
    run(echo(name="Tattles"))
    assert Path("seen.txt").read_text() == "nothing"
    Path("mse-conform.yaml").write_text("env: [SOME_KEY, NOT_SET_ANYWHERE]\n")
    run(echo(name="Tattles"))
    assert Path("seen.txt").read_text() == KEY


@pytest.mark.parametrize("subject", ["Tattles", "TattlesAndDies"])
def test_a_passed_value_is_in_no_report_case_or_line_even_when_cut_short(run, echo, subject):
    ran = run(echo(name=subject), "--env", f"SOME_KEY={KEY}", *REPORTS, "--shard", "1/1")
    assert Path("seen.txt").read_text() == KEY and "***" in ran.text
    assert KEY[:9] not in ran.text + written()


def test_masks_and_replay_options():
    target = target_of(python="a:B", env=["SHORT=on", 'LONG=two\n"lines"'])
    assert target.arguments == ["--env", "SHORT=on", "--env", "LONG", "--python", "a:B"]
    assert Masker(target.secrets).said(json.dumps({"on": 'two\n"lines"'})) == '{"on": "***"}'


def test_a_user_install_is_found_from_the_scratch_home(tmp_path):
    ask = [sys.executable, "-m", "site", "--user-base"]
    there = subprocess.run(ask, env=scratch_environment(tmp_path, {}), capture_output=True).stdout
    assert there == subprocess.run(ask, capture_output=True).stdout != b""


@pytest.mark.parametrize("file", ["known.yaml", "mse-conform.yaml", "helper.py", "link.json"])
def test_no_report_replaces_what_the_run_may_read(run, echo, file):
    Path("known.yaml").write_text("version: 1\nrole: echo\n")
    Path("mse-conform.yaml").write_text("baseline: known.yaml\n")
    Path("helper.py").write_text("import os\n")
    Path("link.json").symlink_to("known.yaml")
    before = Path(file).read_text()
    ran = run(echo(), "--json", file)
    assert (ran.code, Path(file).read_text()) == (2, before) and "would overwrite" in ran.text


def test_no_report_replaces_a_shard(kit, run, echo):
    run(echo(), "--shard", "1/1", "--json", "1.json")
    before = Path("1.json").read_text()
    assert kit("merge", "1.json", "--json", "1.json").code == 2 and Path("1.json").read_text() == before


@pytest.mark.parametrize("mistake", ["--baseline=typo.yaml", "--profile=slow", "--shard=9/1", "--no-such-option"])
def test_a_run_that_ends_early_leaves_no_green_report(run, echo, mistake):
    assert run(echo(), *REPORTS).code == 0
    assert run(echo(), *REPORTS, mistake).code == 2
    assert json.loads(Path("r.json").read_text())["verdict"] == "undecided" and "CONFORMS" not in written()
    assert 'errors="1"' in Path("r.xml").read_text()


def test_broken_settings_leave_no_green_report(run, echo):
    Path("mse-conform.yaml").write_text("json: r.json\n")
    assert run(echo()).code == 0
    Path("mse-conform.yaml").write_text("json: r.json\nsede: 1\n")
    assert run(echo()).code == 2 and json.loads(Path("r.json").read_text())["verdict"] == "undecided"


def test_two_subjects_keep_their_own_reports_and_cases(kit, run, echo):
    Path("mse-conform.yaml").write_text("json: r.json\n")
    run(echo("one"))
    replay = json.loads(Path("r.json").read_text())["findings"][0]["replay"].split()[1:]
    run(echo("three", name="Messy"))
    subjects = {json.loads(file.read_text())["subject"].rpartition(":")[2] for file in Path().glob("r*.json")}
    assert subjects == {"Picky", "Messy"} and "three" in Path(".mse-conform/TOY-ECHO-01.yaml").read_text()
    echo("one")
    assert kit(*replay).code == 1
    assert Path(".mse-conform/.gitignore").read_text() == "*\n"


def test_two_calls_of_conformance_write_two_reports(echo):
    from mse_conform.testing import conformance

    first = conformance("echo", python=echo()[1], json=Path("r.json").resolve())
    second = conformance("echo", python=echo()[1], json=Path("r.json").resolve(), seed=1)
    files = [test.mse_job.settings.path("json").name for test in (first, second)]
    assert files[0] == "r.json" != files[1]


def test_conformance_passes_variables(echo):
    from mse_conform.testing import conformance

    for env in ({"A": "b"}, ["A=b"]):
        assert conformance("echo", python=echo()[1], env=env).mse_job.settings.target.environment == (("A", "b"),)


def test_a_folder_that_cannot_be_written_changes_no_status(run, echo):
    Path(".mse-conform").touch()
    ran = run(echo("one"))
    assert ran.code == 1 and "were not saved" in ran.text and "Steps: say" in ran.text


def test_what_goes_wrong_in_a_temporary_folder_that_fills_up_is_not_the_subjects_fault(run, echo, monkeypatch):
    probes = iter([tempfile.TemporaryFile, lambda: open("/dev/full", "wb")])  # noqa: SIM115
    if not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    monkeypatch.setattr(confirmation.tempfile, "TemporaryFile", lambda: next(probes)())
    ran = run(echo("one"))
    assert ran.code == 2 and "No space left on device; make room" in ran.text and "FAIL" not in ran.text


def is_running(pid):
    listed = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return listed[:1] not in ("", "Z")


def eventually(holds):
    deadline = time.monotonic() + 30
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


SPINS = """
import os
from mse_ref.bridge import Bridge
class Spins(Bridge):
    def start_turn(self, *_, **__):
        os.symlink(str(os.getpid()), "pid")
        while True: pass
"""


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGHUP, 2), (signal.SIGKILL, -9)])
def test_a_kit_that_is_ended_leaves_no_process_and_no_folder(tmp_path, ending, status):
    (tmp_path / "spins.py").write_text(SPINS)
    (scratch := tmp_path / "tmp").mkdir()
    command = [sys.executable, "-c", "from mse_conform.cli import main; main()", "run", "adapter"]
    options = {"cwd": tmp_path, "env": {**os.environ, "TMPDIR": str(scratch)}, "stdout": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--python", "spins.py:Spins"], **options) as kit:
        assert eventually((tmp_path / "pid").is_symlink)
        kit.send_signal(ending)
    assert kit.returncode == status
    assert eventually(lambda: not is_running(os.readlink(tmp_path / "pid")) and not os.listdir(scratch))


def test_no_child_lives_on_into_the_next_case(run, echo):
    assert run(echo(name="LeavesAChild")).code == 0
    assert len(Path("children.txt").read_text().split()) == 3


def test_a_breach_that_a_fresh_process_does_not_repeat_is_neither_a_failure_nor_a_pass(run, echo):
    ran = run(echo(name="WearsOut"), "--json", "r.json")
    statuses = {row["id"]: row["status"] for row in json.loads(Path("r.json").read_text())["requirements"]}
    assert (ran.code, statuses["TOY-ECHO-01"]) == (2, "error") and "did not in a fresh process" in ran.text
