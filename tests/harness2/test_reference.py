"""What the suites cannot see of the reference: the ledger's figures, its files, and a kill at each write."""

import json
import pickle
import stat
import subprocess
import sys

import pytest

from mse_ref.harness2 import (
    ExperimentRunner,
    FileMemory,
    Lab,
    LedgerAdapter,
    Monitor,
    Refused,
    Signal,
    Stopped,
    ledger_job,
    ledger_model,
)
from mse_ref.spec import InputError, load

# Runs the ledger job in one fork for each N, and kills the fork just before or just after its Nth rename.
KILLER = """
import itertools, os, signal, sys
from mse_ref.harness2 import *

def die_at(step, home):
    steps, replace = itertools.count(), os.replace
    def killing(*paths):
        for act in (lambda: replace(*paths), lambda: None):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            act()
    os.replace = killing
    memory = FileMemory(home + "/memory")
    ExperimentRunner(home, model=ledger_model(), adapter=LedgerAdapter(), memory=memory).run(ledger_job())
    os._exit(0)

for step in itertools.count():
    if not os.fork():
        die_at(step, f"{sys.argv[1]}/{step}")
    if os.wait()[1] == 0:
        break
"""


class Counting(LedgerAdapter):
    trials = 0

    def execute(self, trial, signal):
        self.trials += 1
        return super().execute(trial, signal)


def runner_in(folder, **ports):
    return ExperimentRunner(folder, **{"model": ledger_model(), "adapter": LedgerAdapter(), **ports})


def errors(pair):
    return [pair[side]["metrics"]["absoluteError"] for side in ("baseline", "candidate")]


@pytest.mark.parametrize("k", [1, 2, 3, 4])
@pytest.mark.parametrize("mode", ["parallel", "sequential"])
def test_ledger_job_improves_and_is_not_adopted(tmp_path, mode, k):
    job, runner = ledger_job(mode=mode, k=k), runner_in(tmp_path)
    result = runner.run(job)
    assert result["gate"] == {"eligible": True, "reason": "isolated-cases-improved", "adopted": False}
    assert (errors(result["train"]), errors(result["holdout"][0])) == ([2010, 0], [1525, 0])
    assert (result["trials"], result["modelCalls"]) == (4 * k + 2, 3 * k + 1 + (k > 1))
    snapshot = Monitor(runner, [job]).snapshot("demo")
    assert load("harness2").schemas.problems("snapshot", snapshot) == []
    everywhere = json.dumps([result, snapshot, *(json.loads(file.read_text()) for file in tmp_path.rglob("*.json"))])
    assert everywhere.count('"adopted"') == everywhere.count('"adopted": false') == 6
    assert runner.selection(job)["artifacts"]["skills/experiment/scripts/params.json"] == '{"include":"signed"}'


def test_evidence_is_for_its_owner_alone(tmp_path):
    runner_in(tmp_path / "evidence").run(ledger_job())
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o600, 0o700}


@pytest.mark.slow
def test_a_kill_at_any_write_leaves_a_job_completed_or_refused(tmp_path):
    subprocess.run([sys.executable, "-c", KILLER, tmp_path], check=True)
    fates = []
    for home in sorted(tmp_path.iterdir(), key=lambda folder: int(folder.name))[:-1]:
        adapter, model = Counting(), ledger_model()
        runner = runner_in(home, adapter=adapter, model=model)
        with pytest.raises(Refused, match="locked"):
            runner.run(ledger_job())
        next(home.rglob("run.lock")).unlink()
        try:
            runner.run(ledger_job())
            fates.append("first run" if adapter.trials else "completed")
        except Refused as refusal:
            fates.append(refusal.code)
            assert (adapter.trials, model.requests) == (0, [])
    # Before the first rename nothing is stored, and no trial has been made.
    assert fates == ["first run", *["needs-reconciliation"] * 50, "completed"]


def test_a_lesson_reaches_the_next_job(tmp_path):
    model = ledger_model()
    runner = runner_in(tmp_path, model=model, memory=FileMemory(tmp_path / "memory"))
    first = runner.run(ledger_job(id="first"))
    runner.run(ledger_job(id="second"))
    lesson = {"lesson": "Keep the sign of every amount.", "evidenceRefs": first["evidenceRefs"]}
    assert json.loads(model.requests[-1]["files"]["lessons.json"]) == [lesson]


@pytest.mark.parametrize("content", ["{", "[]", '{"schema": "dsh.harness2/v1"}'])
def test_a_damaged_memory_file_is_named(tmp_path, content):
    memory = FileMemory(tmp_path / "memory")
    runner_in(tmp_path, memory=memory).run(ledger_job())
    file = next((tmp_path / "memory").rglob("*.json"))
    file.write_text(content)
    with pytest.raises(InputError, match=file.name):
        memory.recall({"sessionId": "demo", "task": "t"}, Signal())


def test_a_closed_lab_runs_nothing_and_still_shows_history(tmp_path):
    lab = Lab(tmp_path, [ledger_job()], model=ledger_model(), enabled=True)
    assert lab.run("demo", "ledger")["gate"] == {"eligible": True, "adopted": False}
    lab.close()
    with pytest.raises(Refused, match="disabled"):
        lab.run("demo", "ledger")
    assert [job["status"] for job in lab.snapshot("demo")["jobs"]] == ["completed"]


@pytest.mark.parametrize("error", [Refused("busy", "why"), Stopped("experiment-failed", "why")])
def test_an_error_can_leave_a_worker_process(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
