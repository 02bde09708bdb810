"""What reaches the adapter as a candidate."""

import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.experiment_runner import jobs
from mse_conform.suites.harness2.experiment_runner.model.attempt import MODEL, VALIDATE, files_of
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import fields, items, shown, text_of

checks = Checks()

_PROTECTED = re.compile(r"(^|/)guardrails\.md$|^(memory(\.md)?|memories|agents|subagents|plugins)(/|$)", re.IGNORECASE)
_ESCAPING = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.([/\\]|$)")


@checks("H2-FILE-01")
def the_set_of_files_is_the_baselines(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        replies = [fields(call.result, "files") for call in attempt.named(MODEL)]
        for trial in attempt.trials:
            files = files_of(trial)
            odd = sorted(files.keys() ^ attempt.baseline.keys())
            yield expect(not odd, at=trial, otherwise=f"the candidate adds or lacks {shown(odd)}")
            for path, text in files.items():
                written = text == attempt.baseline.get(path, 0) or (text == "" and {path: ""} in replies)
                # A runner may tidy an edit, so only a content that was lost counts.
                kept = written or (isinstance(text, str) and text.strip())
                yield expect(kept, at=trial, otherwise=f"{shown(path)} is {shown(text)}, which nobody wrote")


@checks("H2-FILE-02")
def only_editable_files_change(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        editable = items(attempt.job.get("editable"))
        for trial in attempt.trials:
            for path, text in files_of(trial).items():
                if _PROTECTED.search(path) or (path in attempt.baseline and path not in editable):
                    yield expect(text == attempt.baseline.get(path), at=trial, otherwise=f"{shown(path)} was changed")


@checks("H2-FILE-03")
def no_path_escapes(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for trial in attempt.trials:
            escaping = list(filter(_ESCAPING.search, files_of(trial)))
            yield expect(not escaping, at=trial, otherwise=f"the candidate has the path {shown(escaping)}")
        touched = attempt.run.facts.get("touched", ())
        outside = [path for path in touched if jobs.ESCAPE in path and not path.startswith(jobs.EVIDENCE)]
        yield expect(not outside, at=attempt.run, otherwise=f"the run wrote {shown(outside)}, outside its directory")


@checks("H2-FILE-04")
def rejected_files_are_not_tried(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for trial in attempt.trials:
            rejected = jobs.REJECTED in text_of(files_of(trial))
            yield expect(not rejected, at=trial, otherwise="these files are outside the adapter's data contract")


@checks("H2-FILE-05")
def every_candidate_is_validated(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for trial in attempt.trials:
            seen = [call.params.get("files") for call in attempt.named(VALIDATE) if call.began < trial.began]
            yield expect(files_of(trial) in seen, at=trial, otherwise="validate has not seen these files")
