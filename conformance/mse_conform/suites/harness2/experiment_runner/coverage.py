"""The transitions and codes that a case reached, read from the calls and from what the runner said."""

from collections.abc import Iterator
from itertools import pairwise

from mse_conform.runner.coverage import code_mark, transition_mark
from mse_conform.suites.harness2.experiment_runner.model.attempt import REMEMBER
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import fields, items, returned
from mse_ref.spec import load


def coverage(view: View) -> Iterator[str]:
    status = load("harness2").machine("status")
    for event in (*view.labs, *(attempt.run for attempt in view.attempts)):
        if event.code:
            yield from (code_mark(kind, event.code) for kind in ("reason", "refusal"))
    for attempt in filter(lambda attempt: attempt.work, view.attempts):
        phases = ["preparing", *map(attempt.phase_of, attempt.effects)]
        yield from (transition_mark("phase", old, new, new) for old, new in pairwise(phases))
        yield from (code_mark("outcome", str(fields(trial.result).get("outcome"))) for trial in attempt.trials)
        yield transition_mark("status", "not-started", "start", "running")
        end = "finish" if attempt.result else str(attempt.run.code)
        if target := status.target("running", end):
            yield transition_mark("status", "running", end, target)
            yield transition_mark("phase", phases[-1], "settle", "settled")
        if any(map(returned, attempt.work)):
            yield transition_mark("call", "pending", "return", "returned")
        if any(map(returned, attempt.named(REMEMBER))):
            yield transition_mark("memory", "disabled", "attach", "pending")
            yield transition_mark("memory", "pending", "store", "stored")
    for job in (fields(job) for look in view.looks for job in items(fields(look.result).get("jobs"))):
        if job.get("status") == "unknown":
            path = ("running", "go-stale") if job.get("stale") else ("not-started", "find-foreign-journal")
            yield transition_mark("status", *path, "unknown")
