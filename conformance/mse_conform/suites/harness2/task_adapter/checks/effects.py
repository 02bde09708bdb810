"""Isolation, cancellation, cleanup and hidden model requests."""

from collections.abc import Iterator
from itertools import pairwise

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.reading import fields, limit, repeats_in, shown, size_of
from mse_conform.suites.harness2.task_adapter.model import View, duration, is_ordinary

checks = Checks()


@checks("H2-TRIAL-01")
def earlier_trials_leave_no_mark(view: View) -> Iterator[Observation]:
    for lives in repeats_in(view.trials):
        first, *later = lives[0]
        for place, trial in enumerate(later, 1):
            if _input(trial) == _input(first):
                # Noise differs from one instance to the next. A leak repeats exactly.
                leaks = [
                    name
                    for name, value in view.measured(trial).items()
                    if value != view.measured(first).get(name) and _repeats(view, name, lives)
                ]
                change = f"{shown(view.measured(first))} became {shown(view.measured(trial))}"
                yield expect(not leaks, at=trial, otherwise=f"{change} for the same trial, after {place} others")


def _repeats(view: View, name: str, lives: list[list[Exchange]]) -> bool:
    seen = [[view.measured(trial).get(name) for trial in life] for life in lives]
    return all(values == seen[0] for values in seen)


@checks("H2-TRIAL-02")
def a_cancelled_trial_stops(view: View) -> Iterator[Observation]:
    for trial in view.trials:
        if trial.facts.get("cancel") == "before":
            yield expect(trial.answered, at=trial, otherwise="execute never answered")
            yield expect(not _succeeded(trial), at=trial, otherwise="a trial that was cancelled beforehand succeeded")
        elif trial.facts.get("cancelled_at"):
            yield expect(trial.answered, at=trial, otherwise="execute never answered after it was cancelled")
            ran_on = _succeeded(trial) and _lag(trial) > limit("cancel_grace_ms")
            yield expect(not ran_on, at=trial, otherwise=f"the trial ran on to success for {_lag(trial)} ms")
            first, second = view.wholes_before(trial)
            if _succeeded(trial) and (duration(first), view.measured(first)) == (
                duration(second),
                view.measured(second),
            ):
                partial = duration(trial) < duration(first) and view.measured(trial) != view.measured(first)
                told = f"the trial was cut short, and claims success: a whole one gives {shown(view.measured(first))}"
                yield expect(not partial, at=trial, otherwise=told)


@checks("H2-TRIAL-03")
def cancelling_shortens_a_trial(view: View) -> Iterator[Observation]:
    for trial in view.trials:
        # Late in a trial, the step that is under way may be the last.
        if trial.facts.get("cancelled_at") and trial.answered and trial.facts["early"]:
            unmoved = _lag(trial) >= trial.facts["remaining"]
            noticed = not _succeeded(trial) and _lag(trial) <= limit("cancel_grace_ms")
            yield expect(not unmoved or noticed, at=trial, otherwise="the cancelled trial took as long as a whole one")


@checks("H2-TRIAL-04")
def settled_means_that_cleanup_has_finished(view: View) -> Iterator[Observation]:
    for trial, receipt in view.receipts:
        if receipt.get("cleanup") == "settled":
            late = trial.facts["removed_late"]
            yield expect(not late, at=trial, otherwise=f"{shown(late)} was removed only after the settled receipt")
            left = _abandoned(view, trial)
            yield expect(not left, at=trial, otherwise=f"the cancelled trial left {shown(left)}, as no whole one does")


@checks("H2-TRIAL-05")
def an_ended_trial_leaves_nothing_going(view: View) -> Iterator[Observation]:
    for trial in view.trials:
        if trial.answered and fields(trial.result).get("cleanup", "settled") == "settled":
            late, left = trial.facts["written_late"], _abandoned(view, trial)
            yield expect(not late, at=trial, otherwise=f"{shown(late)} was written after the trial had ended")
            yield expect(not left, at=trial, otherwise=f"the cancelled trial left {shown(left)}, as no whole one does")
            shared = trial.facts["installed"]
            yield expect(
                not shared, at=trial, otherwise=f"each trial's candidate is left in one place: {shown(shared)}"
            )
    # One trial in each instance may fill a cache, or start a worker.
    instances = len(view.trace.named("start"))
    for trial in [trial for trial in view.trials if _starts_a_process(trial)][instances:]:
        yield expect(False, at=trial, otherwise="a process that the trial started still ran at its settled receipt")
    for trial in [trial for trial in view.trials if _litter(trial)][instances:]:
        yield expect(False, at=trial, otherwise=f"trials keep adding to the temporary folder: {shown(_litter(trial))}")


@checks("H2-TRIAL-06")
def a_trial_hides_no_model_requests(view: View) -> Iterator[Observation]:
    for trial in view.trials:
        count = trial.facts["model_requests"]
        yield expect(count <= 1, at=trial, otherwise=f"one trial made {count} model requests that no budget counts")


@checks("H2-TRIAL-07")
def a_trial_asks_no_model(view: View) -> Iterator[Observation]:
    for trial in view.trials:
        yield expect(not trial.facts["model_requests"], at=trial, otherwise="the trial made a model request")


@checks("H2-TRIAL-09")
def an_observation_tells_of_one_trial(view: View) -> Iterator[Observation]:
    for lives in repeats_in(view.trials):
        sizes = [[size_of(fields(trial.result).get("observation")) for trial in _alike(life)] for life in lives]
        grows = all(earlier < later for life in sizes for earlier, later in pairwise(life))
        yield expect(not grows, at=lives[0][-1], otherwise=f"one trial's observation grew to {sizes[0]} bytes in turn")


def _alike(life: list[Exchange]) -> list[Exchange]:
    return [trial for trial in life if _input(trial) == _input(life[0])]


def _input(trial: Exchange) -> tuple[str, object]:
    return trial.facts["hash"], trial.params["fixture"]


def _abandoned(view: View, trial: Exchange) -> list[str]:
    """What a trial had made when it was cancelled and never removed, though a whole trial leaves nothing."""
    tidy = trial.facts.get("cancelled_at") and not view.wholes_before(trial)[-1].facts["kept"]
    return list(trial.facts["abandoned"]) if tidy else []


def _starts_a_process(trial: Exchange) -> bool:
    return (
        is_ordinary(trial) and fields(trial.result).get("cleanup") == "settled" and "process" in trial.facts["effects"]
    )


def _litter(trial: Exchange) -> list[str]:
    return [path for path in trial.facts["kept"] if path.startswith("tmp/")]


def _succeeded(trial: Exchange) -> bool:
    return fields(trial.result).get("outcome") == "success"


def _lag(trial: Exchange) -> int:
    return int((trial.ended_at or trial.facts["cancelled_at"]) - trial.facts["cancelled_at"])
