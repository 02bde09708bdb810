"""The two library calls that call back into the host, in wire form. They reach the core only through `call`."""

import copy
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from typing import Any

from mse_ref.base.background import in_background
from mse_ref.base.clock import Clock, system_clock
from mse_ref.core import gate
from mse_ref.core.errors import MseError, declared
from mse_ref.core.validator import fits
from mse_ref.spec import Json, load

__all__ = ["guarded_action", "run_evaluation"]

Call = Callable[[str, Json], Json]

_LOOKUP = ("lessonId", "expectedVersion", "projectKey", "environmentId")
_POLL_SECONDS = 0.02


def guarded_action(
    call: Call, request: Json, action: Callable[[list[Json], Json], Any], signal: threading.Event | None = None
) -> Json:
    """Run `action(rows, identity)` only on rows that a validated method has just passed. It earns no credit."""
    _require_not_cancelled(signal)
    # The action must get the rows that were checked, whatever happens to the caller's list meanwhile.
    source, rows = copy.deepcopy(request.get("source")), copy.deepcopy(request.get("artifact"))
    lookup = _only(request, *_LOOKUP)
    report = call("checkArtifact", {**lookup, "source": source, "artifact": rows})
    repaired = report["status"] == "fail" and request.get("repair") is True
    if repaired:
        lookup["expectedVersion"] = report["version"]
        method_id = call("exportLesson", lookup)["packet"]["methodId"]
        rows = call("applyMethod", {"methodId": method_id, "source": source, "artifact": rows})["artifact"]
        report = call("checkArtifact", {**lookup, "source": source, "artifact": rows})
    reply = {"ok": True, "executed": report["status"] == "pass", "repaired": repaired, "report": report}
    if not reply["executed"]:
        return reply
    _require_not_cancelled(signal)
    assert isinstance(rows, list)
    return {**reply, "result": action(rows, {**_only(report, "lessonId", "version", "checkId"), "signal": signal})}


def run_evaluation(
    call: Call,
    request: Json,
    runner: Callable[[Json], Any],
    signal: threading.Event | None = None,
    *,
    clock: Clock = system_clock,
) -> Json:
    """Prepay a job, run both arms of every case through `runner`, and evaluate the trials."""
    _require_not_cancelled(signal)
    gate.read_policy(load("mse"), request)  # Before anything is paid for.
    lookup = _only(request, *_LOOKUP)
    grant = call("evaluationRequest", {**lookup, **_only(request, "suiteId", "cases", "maxTokens")})
    if "ticket" not in grant:
        return grant
    job = _Job(runner, grant["maxTokens"], signal, clock)
    try:
        instruction = call("exportLesson", lookup)["packet"]["instruction"]
        trials = [job.trial(index, case, instruction) for index, case in enumerate(list(request["cases"]))]
        job.require_time_left()
        settlement = {"ticket": grant["ticket"], "eventId": f"evaluation:{grant['ticket']}", "trials": trials}
        return call("evaluate", {**lookup, **_only(request, "suiteId", "policy"), **settlement})
    except BaseException:
        job.stop.set()
        with suppress(MseError):  # The ticket then lapses by itself, and the first failure is the one to report.
            call("evaluationCancel", {"ticket": grant["ticket"]})
        raise


class _Job:
    def __init__(self, runner: Callable[[Json], Any], tokens: int, signal: threading.Event | None, clock: Clock):
        self._runner, self._tokens_left, self._signal, self._clock = runner, tokens, signal, clock
        self._limits = load("mse").limits
        self._started, self._really_started = clock(), time.monotonic()
        self.stop = threading.Event()
        """Tells a runner that its result is no longer wanted."""

    def trial(self, index: int, case: Json, instruction: str) -> Json:
        labels = _only(case, "caseId", "family", "split")
        # Whichever arm goes second may gain from a warm cache, so they take turns.
        order = gate.ARMS[::-1] if index % 2 else gate.ARMS
        runs = {arm: self._run(arm, case, instruction if arm == "candidate" else "") for arm in order}
        arms = {arm: _only(runs[arm], "passed", "tokens") for arm in gate.ARMS}
        return {**labels, **arms, "guardPassed": all(run["guardPassed"] for run in runs.values())}

    def require_time_left(self) -> None:
        _require_not_cancelled(self._signal)
        # Real time counts too, or a frozen clock would wait for a stuck runner for ever.
        elapsed = max(self._clock() - self._started, (time.monotonic() - self._really_started) * 1000)
        if elapsed >= self._limits["evaluation_deadline_ms"]:
            raise _stopped("evaluation_deadline")

    def _run(self, arm: str, case: Json, instruction: str) -> Json:
        self.require_time_left()
        if self._tokens_left <= 0:
            raise _stopped("evaluation_budget_exceeded")
        run = {"arm": arm, "sample": case, "instruction": instruction, "maxTokens": self._tokens_left}
        pending = in_background(self._runner, {**run, "signal": self.stop})
        while not wait([pending], _POLL_SECONDS).done:
            self.require_time_left()
        result = pending.result()
        if not fits(load("mse"), "runResult", result):
            raise _stopped("invalid_runner_result")
        self._tokens_left -= result["tokens"]
        return dict(result)


def _require_not_cancelled(signal: threading.Event | None) -> None:
    if signal is not None and signal.is_set():
        raise _stopped("cancelled")


def _stopped(code: str) -> MseError:
    return MseError(declared(load("mse"), "error", code))


def _only(source: Json, *keys: str) -> Json:
    return {key: source[key] for key in keys if key in source}
