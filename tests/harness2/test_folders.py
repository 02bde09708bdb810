"""Job folders on a full disk, and in the form that the public runner has."""

import errno
import itertools
import json
import os

import pytest

from mse_ref.harness2 import ExperimentError, ExperimentRunner, Lab, LedgerAdapter, Monitor, ledger_job, ledger_model
from mse_ref.harness2.ledger import SKILL


def runner_in(folder):
    return ExperimentRunner(folder, model=ledger_model(), adapter=LedgerAdapter())


def code_of_a_run(folder):
    with pytest.raises(ExperimentError) as caught:
        runner_in(folder).run(ledger_job())
    return caught.value.code


@pytest.fixture
def fill_disk(monkeypatch):
    def fill(after):
        writes, replace = itertools.count(), os.replace

        def replace_if_there_is_room(*paths):
            if next(writes) >= after:
                raise OSError(errno.ENOSPC, "No space left on device")
            replace(*paths)

        monkeypatch.setattr(os, "replace", replace_if_there_is_room)

    return fill


@pytest.mark.parametrize("after", [0, 1])
def test_a_disk_that_is_full_before_the_first_call_spends_no_job(tmp_path, monkeypatch, fill_disk, after):
    fill_disk(after)
    assert code_of_a_run(tmp_path) == "storage-failed"
    monkeypatch.undo()
    assert runner_in(tmp_path).run(ledger_job())["gate"]["eligible"]


@pytest.mark.parametrize("after", [3, 23])
def test_a_disk_that_fills_during_a_run_stops_it_and_leaves_no_lock(tmp_path, monkeypatch, fill_disk, after):
    fill_disk(after)
    assert code_of_a_run(tmp_path) == "experiment-failed"
    monkeypatch.undo()
    assert code_of_a_run(tmp_path) == "needs-reconciliation"


def test_a_call_is_journalled_as_pending_or_returned(tmp_path):
    runner_in(tmp_path).run(ledger_job())
    calls = json.loads(next(tmp_path.rglob("journal.json")).read_text())["calls"]
    assert {(call["phase"], "status" in call) for call in calls} == {("returned", False)}
    assert calls[1]["requestId"] == "worker:2"


def test_a_journal_with_a_workers_fields_is_read(tmp_path):
    result = runner_in(tmp_path).run(ledger_job())
    file = next(tmp_path.rglob("journal.json"))
    journal = json.loads(file.read_text()) | {"bridgeExitCode": 0, "workerFailure": {"type": "E", "locations": "a:1"}}
    journal["calls"][0]["requestId"] = "worker:1"
    file.write_text(json.dumps(journal))
    assert runner_in(tmp_path).run(ledger_job()) == result
    assert Monitor(runner_in(tmp_path), [ledger_job()]).snapshot("demo")["jobs"][0]["usage"]["returnedCalls"] == 4


def test_the_ledger_adapter_runs_a_job_in_the_public_form(tmp_path):
    job = ledger_job()
    job["baseline"][SKILL] = "---\nname: experiment\ndescription: Bounded isolated task experiment\n---\nAdd."
    for case in (job["train"], *job["holdout"]):
        case["amounts"] = case.pop("values")
    assert runner_in(tmp_path).run(job)["train"]["baseline"]["metrics"]["absoluteError"] == 2010


def test_a_lab_awaits_a_source(tmp_path):
    class Slow:
        id = "slow"

        async def snapshot(self, session_id):
            return [{"id": "one", "status": "completed", "phase": "settled"}]

    lab = Lab(tmp_path)
    lab.register_source(Slow())
    assert [row["status"] for row in lab.snapshot("demo")["external"]] == ["completed"]
