"""One call of `run`, with the calls that it made."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from math import inf
from typing import Any

from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.experiment_runner.model.admission import Refusal, objection_to
from mse_conform.suites.harness2.reading import fields, is_number, items, returned
from mse_ref.spec import Json

TRIAL, MODEL, VALIDATE, COMPARE = "adapter.execute", "model.generate", "adapter.validate", "adapter.compare"
RECALL, REMEMBER = "memory.recall", "memory.remember"


@dataclass(eq=False)
class Attempt:
    run: Exchange
    start: Exchange
    """Made the instance that ran it."""
    earlier: list["Attempt"]
    """The attempts before it under the same session and id."""
    beside: list["Attempt"]
    """The attempts that were under way when it began."""
    calls: list[Exchange] = field(default_factory=list)
    cancel: Exchange | None = None
    death: Exchange | None = None
    """The restart that cut it off."""

    @cached_property
    def objection(self) -> Refusal | None:
        return objection_to(self.job, "cancelled" in self.run.params)

    @cached_property
    def job(self) -> Json:
        return fields(self.run.facts, "job")

    @property
    def key(self) -> tuple[str, str]:
        return str(self.job.get("sessionId")), str(self.job.get("id"))

    @property
    def baseline(self) -> Json:
        return fields(self.job, "baseline")

    @cached_property
    def holdout_ids(self) -> list[Any]:
        return [fields(case).get("id") for case in items(self.job.get("holdout"))]

    @property
    def result(self) -> Json:
        """Empty unless the run completed. A runner may report any other end by raising or by returning."""
        result = fields(self.run.result)
        return result if fields(result, "gate") and result.get("status", "completed") == "completed" else {}

    @property
    def trials(self) -> list[Exchange]:
        return self.named(TRIAL)

    @property
    def work(self) -> list[Exchange]:
        return self.named(TRIAL, MODEL)

    @property
    def effects(self) -> list[Exchange]:
        return self.named(TRIAL, MODEL, REMEMBER)

    @property
    def gate(self) -> Exchange | None:
        return next(filter(returned, reversed(self.named(COMPARE))), None)

    @property
    def original(self) -> "Attempt | None":
        """The first earlier attempt that did any work."""
        return next((attempt for attempt in self.earlier if attempt.work), None)

    @cached_property
    def cancelled_call(self) -> Exchange | None:
        """The call that the cancellation met. `validate` and the trial that follows it are one step."""
        calls = self.named(TRIAL, MODEL, VALIDATE, COMPARE, RECALL, REMEMBER)
        for call, following in zip_longest(calls, calls[1:]):
            if self.cancel and call.began < self.cancel.began < (call.ended or inf):
                joined = following and (call.method, following.method) == (VALIDATE, TRIAL)
                return following if joined else call
        return None

    def named(self, *methods: str) -> list[Exchange]:
        return [call for call in self.calls if call.method in methods]

    def budget(self, name: str) -> float:
        value = fields(self.job, "budget").get(name, 0)
        return value if is_number(value) and name in fields(self.job, "budget") else float("inf")

    def is_live(self, at: Exchange) -> bool:
        end = self.run.ended or (self.death.began if self.death else None)
        return self.run.began < at.began and (end is None or at.began < end)

    def held_out(self, trial: Exchange) -> bool:
        return case_of(trial).get("id") in self.holdout_ids

    def phase_of(self, call: Exchange) -> str:
        if call.method != MODEL:
            return "remember" if call.method == REMEMBER else "holdout" if self.held_out(call) else "probe"
        stage = str(call.params.get("stage"))
        opening = {"select.": "select", "experience.": "reflect", "agg": "compose", "c": "compose"}
        return next((phase for prefix, phase in opening.items() if stage.startswith(prefix)), "propose")


def case_of(trial: Exchange) -> Json:
    return fields(trial.params, "fixture")


def files_of(trial: Exchange) -> Json:
    return fields(trial.params, "candidate")


def name_of(call: Exchange) -> str:
    return {TRIAL: "a trial", MODEL: "a model call"}.get(call.method, call.method.rpartition(".")[2])
