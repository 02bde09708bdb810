"""Faults in reflection and in evaluation trials."""

import json
import threading
from collections.abc import Callable

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.reflection import Reflection, Reflections
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("MSE-REFLECT-01")
class ReflectsWithoutATicket(Bridge):
    """Asks the model although the core skipped the reflection."""

    def _call(self, op: str, input: Json) -> Json:
        reply = super()._call(op, input)
        own = {"ticket": "none", "request": {"system": "", "text": input.get("taskSummary"), "maxTokens": 384}}
        return own | reply if op == "reflectionRequest" else reply


@mutant.fails("MSE-REFLECT-02")
class StoresAResultAfterTheSessionEnded(Bridge):
    """Looks only at the pause switch when the model answers."""

    class _reflections_class(Reflections):
        def stop(self, wanted: Callable[[Reflection], bool]) -> None:
            del wanted


@mutant.fails("MSE-REFLECT-03")
class ReflectsWithNoDeadline(Bridge):
    """Waits ten minutes for the model."""

    class _reflections_class(Reflections):
        deadline_ms = 600_000


@mutant.fails("MSE-REFLECT-04")
class ReflectsInInstanceScope(EditsCalls):
    """Leaves the project out of reflectionRequest."""

    op = "reflectionRequest"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "projectKey"}


@mutant.fails("MSE-REFLECT-05")
class OneCloseStopsAllReflections(Bridge):
    """Voids every reflection when any session ends."""

    class _reflections_class(Reflections):
        def stop(self, wanted: Callable[[Reflection], bool]) -> None:
            super().stop(lambda job: True)


@mutant.warns("MSE-REFLECT-06")
class KeepsUnusedTickets(Bridge):
    """Never calls reflectionCancel."""

    def _call(self, op: str, input: Json) -> Json:
        return {"ok": True} if op == "reflectionCancel" else super()._call(op, input)


@mutant.fails("MSE-TRIAL-01")
class ShowsTheReferenceAnswer(Bridge):
    """Sends the whole sample to the solver."""

    def run_trial(self, sample: Json, instruction: str, max_tokens: int, signal: threading.Event) -> Json:
        return super().run_trial({**sample, "prompt": json.dumps(sample)}, instruction, max_tokens, signal)


@mutant.fails("MSE-TRIAL-02")
class ReportsUnknownCostAsZero(Bridge):
    """Reports no tokens when the model gave no count."""

    def run_trial(self, sample: Json, instruction: str, max_tokens: int, signal: threading.Event) -> Json:
        result = super().run_trial(sample, instruction, max_tokens, signal)
        return {**result, "tokens": result["tokens"] or 0}


@mutant.fails("MSE-TRIAL-03")
class IgnoresTheQuota(Bridge):
    """Gives the model a limit of its own."""

    def run_trial(self, sample: Json, instruction: str, max_tokens: int, signal: threading.Event) -> Json:
        return super().run_trial(sample, instruction, 4096, signal)


@mutant.fails("MSE-TRIAL-04")
class IgnoresTheAbort(Bridge):
    """Waits for the model after the abort."""

    def run_trial(self, sample: Json, instruction: str, max_tokens: int, signal: threading.Event) -> Json:
        return super().run_trial(sample, instruction, max_tokens, threading.Event())
