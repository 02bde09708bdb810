"""Registered methods, guarded actions and evaluation jobs."""

import threading
from dataclasses import dataclass

import pytest

from mse_ref import Case, Engine, RunResult
from tests.core.support import (
    METHOD,
    MINUTE,
    cases,
    judge,
    refused,
    rows,
)


@pytest.fixture
def null_keeper(engine):
    method = engine.record(kind="method", method_id="preserve-null-v1").id
    assert engine.evaluate_registered(method).status == "validated"
    return method


@pytest.fixture
def run(engine):
    method = engine.record(METHOD, kind="method").id
    job = {"expected_version": 1, "suite_id": "s", "cases": cases(), "max_tokens": 1000}
    return lambda runner, **more: engine.run_evaluation(method, runner, **{**job, **more})


def helped(run):
    return RunResult(passed=bool(run.instruction), tokens=10, guard_passed=True)


@pytest.mark.parametrize(
    ("method", "source", "artifact", "status", "values"),
    [
        ("preserve-null-v1", [None, 1], [0, 2], "applied", [None, 2]),
        ("preserve-null-v1", [None, 1], [None, 2], "unchanged", [None, 2]),
        ("preserve-null-v1", [0], [0], "not_applicable", None),
        ("copy-source-date-v1", ["2024-02-29", None], ["2024-03-01", ""], "applied", ["2024-02-29", None]),
        ("copy-source-date-v1", ["2023-02-29"], [None], "not_applicable", None),
        ("copy-source-date-v1", ["20240229"], [None], "not_applicable", None),
        (
            "numeric-sort-v1",
            ["9007199254740993", "9007199254740992"],
            None,
            "applied",
            ["9007199254740992", "9007199254740993"],
        ),
        ("numeric-sort-v1", ["1.0", 1, "1e0", "-0.5"], None, "applied", ["-0.5", "1.0", 1, "1e0"]),
        ("numeric-sort-v1", [2**53], None, "not_applicable", None),
        ("numeric-sort-v1", [True], None, "not_applicable", None),
        ("numeric-sort-v1", [0.0], [-0.0], "not_applicable", None),
        ("numeric-sort-v1", [float("nan")], None, "not_applicable", None),
    ],
)
def test_apply_method(engine, method, source, artifact, status, values):
    repair = engine.apply_method(method, source=rows(*source), artifact=rows(*artifact or source))
    assert repair.status == status
    assert (repair.artifact and [row["value"] for row in repair.artifact]) == values


@pytest.mark.parametrize(
    ("artifact", "repair", "saved"),
    [(rows(None), False, [rows(None)]), (rows(0), False, []), (rows(0), True, [rows(None)]), (rows(0, 1), True, [])],
)
def test_the_action_runs_only_on_rows_that_pass(engine, null_keeper, artifact, repair, saved):
    seen = []
    outcome = engine.guarded_action(null_keeper, seen.append, source=rows(None), artifact=artifact, repair=repair)
    assert (seen, outcome.executed, outcome.report.status == "pass") == (saved, bool(saved), bool(saved))
    assert engine.status().verified == 0


def test_the_action_needs_a_current_method_and_no_cancellation(engine, null_keeper):
    data, signal = {"source": rows(None), "artifact": rows(None)}, threading.Event()
    assert engine.guarded_action(null_keeper, len, **data, signal=signal).result == 1
    assert engine.check_artifact(null_keeper, **data).checked == 1
    with refused("stale_version"):
        engine.guarded_action(null_keeper, pytest.fail, **data, expected_version=1)
    signal.set()
    with refused("cancelled"):
        engine.guarded_action(null_keeper, pytest.fail, **data, signal=signal)
    engine.suspend(null_keeper)
    with refused("validated_checker_required"):
        engine.guarded_action(null_keeper, pytest.fail, **data)


def test_arms_alternate_within_a_shrinking_quota(run):
    runs = []
    assert run(lambda run: runs.append(run) or helped(run)).status == "validated"
    assert [run.arm for run in runs] == ["baseline", "candidate", "candidate", "baseline"] * 6
    assert [run.max_tokens for run in runs] == list(range(1000, 760, -10))
    assert [run.sample for run in runs[::2]] == cases()


def test_a_runner_gets_its_own_cases_back_and_the_store_does_not(run, engine):
    @dataclass(frozen=True)
    class Secret(Case):
        answer: object

    own = [Secret(*vars(case).values(), object()) for case in cases()]
    assert run(lambda run: run.sample.answer and helped(run), cases=own).decision == "accepted"


def test_no_job_starts_without_a_budget():
    engine = Engine()
    job = {"expected_version": 1, "suite_id": "s", "cases": cases(), "max_tokens": 1}
    assert engine.run_evaluation(engine.record(METHOD, kind="method").id, pytest.fail, **job) is None


def test_only_one_job_runs_at_a_time(run):
    nested = []
    run(lambda arm: nested.append(run(pytest.fail)) or helped(arm))
    assert nested == [None] * 24


def test_a_bad_policy_costs_nothing(run, engine):
    with refused("invalid_evaluation_policy"):
        run(pytest.fail, policy={"minPairs": 11})
    assert engine.status().evaluation_tokens_reserved_24h == 0


@pytest.mark.parametrize("code", ["cancelled", "evaluation_deadline"])
def test_a_stuck_runner_is_told_to_stop_and_nothing_is_refunded(run, engine, clock, code):
    signal, told = threading.Event(), threading.Event()

    def stuck(run):
        signal.set() if code == "cancelled" else clock.advance(MINUTE)
        if run.signal.wait(30):
            told.set()

    with refused(code):
        run(stuck, signal=signal)
    assert told.wait(30)
    assert (engine.status().evaluation_tokens_reserved_24h, engine.status().experiments) == (1000, 0)
    assert run(helped).decision == "accepted"


@pytest.mark.parametrize(
    ("result", "code"),
    [
        (RunResult(True, 1000, True), "evaluation_budget_exceeded"),
        (RunResult(True, None, True), "invalid_runner_result"),
        (RunResult(1, 1, True), "invalid_runner_result"),
        (None, "invalid_runner_result"),
    ],
)
def test_a_runner_must_report_a_cost_within_the_budget(run, result, code):
    with refused(code):
        run(lambda _: result)


def test_a_runners_own_exception_comes_through_and_frees_the_job(run):
    with pytest.raises(ZeroDivisionError):
        run(lambda _: 1 / 0)
    assert run(helped).decision == "accepted"


def test_a_cancelled_ticket_cannot_be_settled(engine):
    method = engine.record(METHOD, kind="method").id
    ticket = engine.request_evaluation(method, expected_version=1, suite_id="s", cases=cases(), max_tokens=500).ticket
    engine.cancel_evaluation(ticket)
    with refused("evaluation_ticket_rejected"):
        judge(engine, method, ticket=ticket)
