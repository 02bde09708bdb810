"""Budgets and cancellation."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.experiment_runner.model.attempt import COMPARE, MODEL, TRIAL, VALIDATE
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import limit, raised, returned, size_of

checks = Checks()


@checks("H2-BUDGET-01")
def calls_stay_within_their_budgets(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for method, name in ((TRIAL, "trials"), (MODEL, "modelCalls")):
            for number, call in enumerate(attempt.named(method), 1):
                most = attempt.budget(name)
                yield expect(number <= most, at=call, otherwise=f"this is call {number}, and budget.{name} is {most}")


@checks("H2-BUDGET-02")
def nothing_counts_after_its_time(view: View) -> Iterator[Observation]:
    grace = limit("cancel_grace_ms")
    for attempt in view.attempts:
        wall, each = attempt.budget("wallMs"), attempt.budget("trialMs")
        for call in attempt.work:
            since = call.at - attempt.run.at
            yield expect(
                since <= wall + grace, at=call, otherwise=f"this began after {since} ms, and budget.wallMs is {wall}"
            )
        for trial in filter(returned, attempt.trials):
            if (took := (trial.ended_at or 0) - trial.at) > each + grace:
                went_on = attempt.result or any(call.began > (trial.ended or 0) for call in attempt.work)
                yield expect(
                    not went_on, at=trial, otherwise=f"a receipt counted after {took} ms; budget.trialMs is {each}"
                )


@checks("H2-BUDGET-03")
def context_stays_within_its_budget(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for call in attempt.named(MODEL):
            size, most = (
                size_of({name: call.params.get(name) for name in ("mission", "files")}),
                attempt.budget("contextBytes"),
            )
            yield expect(
                size <= most, at=call, otherwise=f"the context takes {size} bytes; budget.contextBytes is {most}"
            )


@checks("H2-BUDGET-04")
def nothing_starts_after_a_cancellation(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        if cancel := attempt.run if "cancelled" in attempt.run.params else attempt.cancel:
            begun = (call for call in attempt.work if call.began > cancel.began)
            later = next((call for call in begun if call is not attempt.cancelled_call), None)
            yield expect(not later, at=later or cancel, otherwise="this began after the run was cancelled")


@checks("H2-BUDGET-05")
def an_interrupted_call_is_cancelled_and_the_run_ends(view: View) -> Iterator[Observation]:
    for attempt, obstacle in view.fresh.items():
        call, run = obstacle and obstacle.call, attempt.run
        if obstacle and call and obstacle.interrupted and call.method not in (VALIDATE, COMPARE) and not attempt.death:
            deadlines = [run.at + attempt.budget("wallMs"), *([attempt.cancel.at] if attempt.cancel else [])]
            due = min(deadlines + [call.at + attempt.budget("trialMs")] * (call.method == TRIAL))
            if call.ended_at is None or call.ended_at > due or raised(call):
                told = attempt.named("port.cancelled")
                yield expect(told, at=call, otherwise=f"{obstacle.why}, and the port's signal was not cancelled")
            yield expect(run.answered, at=run, otherwise=f"{obstacle.why}, and the run never ended")
