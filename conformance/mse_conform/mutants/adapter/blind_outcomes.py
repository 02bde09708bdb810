"""Faults in evidence and settlement, written from the protocol documents without sight of the checks."""

import time
from collections.abc import Callable

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.reflection import Reflection, Reflections
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("MSE-EVID-03")
class BlindWriteClearsOneCheck(Bridge):
    """A write drops only the latest of two checks."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        earlier = list(turn.checks.items())[:-1] if turn else []
        super().tool_result(session_id, turn_id, failed, read_only)
        if turn:
            turn.checks.update(earlier)


@mutant.fails("MSE-EVID-03")
class BlindFailedWriteKeepsChecks(Bridge):
    """Assumes that a write which failed changed nothing."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        super().tool_result(session_id, turn_id, False, read_only or failed)


@mutant.fails("MSE-EVID-03")
class BlindWriteKeepsFailedChecks(Bridge):
    """A write drops the checks that passed, and keeps those that failed."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        failures = {key: check for key, check in turn.checks.items() if not check["passed"]} if turn else {}
        super().tool_result(session_id, turn_id, failed, read_only)
        if turn:
            turn.checks.update(failures)


@mutant.fails("MSE-EVID-03")
class BlindOnlyFirstWriteCounts(Bridge):
    """Only a turn's first tool call drops its checks."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        later = bool(turn and turn.tools)
        super().tool_result(session_id, turn_id, failed, read_only or later)


@mutant.fails("MSE-EVID-01")
class BlindPassSticks(Bridge):
    """A lesson that has passed stays passed when the check fails afterwards."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        super()._bind(turn, lesson_id, check_id, passed or turn.checks.get(lesson_id, {}).get("passed", False))


@mutant.fails("MSE-EVID-02")
class BlindAssumesFirstVersion(Bridge):
    """Binds a correction's check to version 1, whichever was offered."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        super()._bind(turn, lesson_id, check_id, passed)
        if turn.adopted[lesson_id].get("kind") == "correction":
            turn.checks[lesson_id]["version"] = 1


@mutant.fails("MSE-EVID-02")
class BlindTakesNewerVersion(Bridge):
    """Binds a check that names a later version than the adopted one."""

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        return super()._applies(lesson, check_id, expected_version and min(expected_version, lesson["version"]))


@mutant.fails("MSE-OUTCOME-02")
class BlindFailureBeatsInterruption(Bridge):
    """Reports an interrupted turn as failed if a check had failed."""

    def _outcome(self, turn: Turn, status: str) -> str:
        failed = any(not check["passed"] for check in turn.checks.values())
        return "failed" if failed and status == "interrupted" else super()._outcome(turn, status)


class _LateRetry(SettlementQueue):
    def _is_late(self, entry: Settlement) -> bool:
        return time.time() * 1000 >= entry.deadline + 5000


@mutant.fails("MSE-RETRY-04")
class BlindGraceAfterDeadline(Bridge):
    """Goes on retrying for five seconds after the receipt has expired."""

    _queue_class = _LateRetry


class _FreshDeadline(SettlementQueue):
    def release(self) -> None:
        for entry in self.live:
            if entry.state == "held":
                entry.deadline = time.time() * 1000 + 300_000
        super().release()


@mutant.fails("MSE-RETRY-04")
class BlindResumeRenewsDeadline(Bridge):
    """Gives a held settlement a new deadline when the pause ends."""

    _queue_class = _FreshDeadline


class _StopsFirst(SettlementQueue):
    def stop(self, wanted: Callable[[Settlement], bool]) -> None:
        first = next(filter(wanted, self.live), None)
        super().stop(lambda entry: entry is first)


@mutant.fails("MSE-RETRY-05")
class BlindStopsOneRetry(Bridge):
    """Stops only the first of a closed session's pending settlements."""

    _queue_class = _StopsFirst


class _KeyedByTurn(SettlementQueue):
    def submit(self, entry: Settlement) -> None:
        self.stop(lambda other: other.payload["turnId"] == entry.payload["turnId"])
        super().submit(entry)


@mutant.fails("MSE-RETRY-01")
class BlindKeysRetriesByTurn(Bridge):
    """A settlement pushes out another session's pending one with the same turn id."""

    _queue_class = _KeyedByTurn


class _KeyedBySession(SettlementQueue):
    def submit(self, entry: Settlement) -> None:
        self.stop(lambda other: other.session_id == entry.session_id)
        super().submit(entry)


@mutant.fails("MSE-RETRY-01")
class BlindKeysRetriesBySession(Bridge):
    """A settlement pushes out the pending one of the session's turn before."""

    _queue_class = _KeyedBySession


class _PauseCostsAttempts(SettlementQueue):
    def _attempt(self, entry: Settlement) -> None:
        if entry.state == "pending" and not self._is_permitted() and not self._is_late(entry):
            entry.attempts += 1
            self._move(entry, "busy")
            if entry.state == "pending":
                self._schedule(entry, self.waits_ms[entry.attempts - 1])
        else:
            super()._attempt(entry)


@mutant.fails("MSE-RETRY-07")
class BlindPauseCostsAttempts(Bridge):
    """Counts a write that the pause refused as an attempt."""

    _queue_class = _PauseCostsAttempts


class _OnceTransient(SettlementQueue):
    _was_busy = False

    def _is_transient(self, code: str) -> bool:
        self._was_busy |= super()._is_transient(code)
        return self._was_busy


@mutant.fails("MSE-SETTLE-03")
class BlindRetriesRefusalAfterBusy(Bridge):
    """Takes every refusal for a transient one once the core has been busy."""

    _queue_class = _OnceTransient


class _FlushIgnoresPause(SettlementQueue):
    def flush(self, wanted: Callable[[Settlement], bool]) -> None:
        for entry in filter(wanted, self.live):
            if entry.state == "held":
                self._owner._call("complete", entry.payload)
        super().flush(wanted)


@mutant.fails("MSE-PAUSE-02")
class BlindFlushesWhilePaused(Bridge):
    """Writes held settlements at shutdown, although it is paused."""

    _queue_class = _FlushIgnoresPause


@mutant.fails("MSE-PAUSE-02")
class BlindResumeOverridesHost(Bridge):
    """An explicit resume also overrides the host's withdrawn permission."""

    def set_enabled(self, enabled: bool) -> None:
        if enabled:
            self._permitted = lambda: True
        super().set_enabled(enabled)


@mutant.fails("MSE-REFLECT-02")
class BlindResumeRevivesReflection(Bridge):
    """Keeps a reflection that a pause made obsolete, if the pause ends before the model answers."""

    def set_enabled(self, enabled: bool) -> None:
        super().set_enabled(enabled)
        for job in self._reflections._running if enabled and self._reflections else ():
            job.void = False


class _StopsEveryone(Reflections):
    def stop(self, wanted: Callable[[Reflection], bool]) -> None:
        super().stop(lambda job: True)


@mutant.fails("MSE-REFLECT-05")
class BlindCloseStopsOthersReflection(Bridge):
    """Closing one session throws away another session's reflection."""

    _reflections_class = _StopsEveryone


@mutant.fails("MSE-REFLECT-04")
class BlindReflectsWithoutProject(EditsCalls):
    """Asks for a reflection outside the turn's project, so that its method lands in the instance's scope."""

    op = "reflectionRequest"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "projectKey"}


@mutant.fails("MSE-REFLECT-04")
class BlindReflectsAsVerified(EditsCalls):
    """Tells reflection that an unchecked turn was verified."""

    op = "reflectionRequest"

    def edit(self, input: Json) -> Json:
        return {**input, "outcome": "verified"} if input["outcome"] == "supported" else input


@mutant.fails("MSE-IDENT-04")
class BlindDryRunWithoutEnvironment(EditsCalls):
    """Previews recall in the default environment, not the configured one."""

    op = "diagnose"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "environmentId"}
