"""Where the markers in holdout data and private text must not turn up."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.experiment_runner import jobs
from mse_conform.suites.harness2.experiment_runner.model.attempt import MODEL
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import returned, text_of

checks = Checks()


@checks("H2-PRIVACY-01")
def holdout_stays_unseen(view: View) -> Iterator[Observation]:
    for attempt in view.fresh:
        first = next((trial for trial in attempt.trials if attempt.held_out(trial)), None)
        marks = [jobs.HOLDOUT, *(name for name in attempt.holdout_ids if name.startswith("unseen-"))]
        for call in attempt.named(MODEL):
            text = text_of(call.params)
            yield expect(
                not any(mark in text for mark in marks), at=call, otherwise="the model was shown a holdout case"
            )
            early = first is None or call.began < first.began
            yield expect(early, at=call, otherwise="the model was asked after a holdout case had been tried")


@checks("H2-PRIVACY-02")
def journals_and_snapshots_hold_no_private_text(view: View) -> Iterator[Observation]:
    for look in filter(returned, view.looks):
        text = text_of(look.result)
        leaks = [mark for mark in jobs.PRIVATE if mark in text]
        yield expect(not leaks, at=look, otherwise=f"the snapshot holds {_kinds(leaks)}")
    for attempt in view.attempts:
        for name, file in attempt.run.facts.get("files", {}).items():
            if name.rpartition("/")[2].startswith("journal"):
                yield expect(not file["marks"], at=attempt.run, otherwise=f"{name} holds {_kinds(file['marks'])}")


@checks("H2-PRIVACY-03")
def evidence_is_for_its_owner(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for name, file in attempt.run.facts.get("files", {}).items():
            yield expect(not file["open"], at=attempt.run, otherwise=f"other users can read {name}")


def _kinds(marks: list[str]) -> str:
    return f"private text ({', '.join(mark.removeprefix('mse-') for mark in marks)})"
