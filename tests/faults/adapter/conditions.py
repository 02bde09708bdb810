"""Adapters that are right on the plain path, and wrong only after or beside something else."""

import time
from typing import Any

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn

mutant = Mutants()


@mutant.fails("MSE-SETTLE-01")
class ResumedSessionIsNeverSettled(Bridge):
    """Remembers for ever that a session has ended."""

    ended: frozenset[str] = frozenset()

    def close_session(self, session_id: str) -> None:
        super().close_session(session_id)
        self.ended |= {session_id}

    def _settle(self, turn: Turn, status: str) -> None:
        if turn.session_id not in self.ended:
            super()._settle(turn, status)


@mutant.fails("MSE-EVID-04")
class SlowTurnLosesItsChecks(Bridge):
    """Takes a check for stale ten minutes after it."""

    checked_at = 0.0

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        super()._bind(turn, lesson_id, check_id, passed)
        self.checked_at = time.time()

    def _settle(self, turn: Turn, status: str) -> None:
        if time.time() - self.checked_at > 600:
            turn.checks.clear()
        super()._settle(turn, status)


@mutant.fails("MSE-EVID-03")
class NoWriteVoidsAfterAPause(Bridge):
    """Stops watching tools at a pause, and does not start again."""

    watches_tools = True

    def set_enabled(self, enabled: bool) -> None:
        super().set_enabled(enabled)
        self.watches_tools &= enabled

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        if self.watches_tools:
            super().tool_result(session_id, turn_id, failed, read_only)


@mutant.fails("MSE-EVID-01")
class StaleReceiptTakesChecks(Bridge):
    """Takes an accept that was refused as stale for one that succeeded."""

    def _call(self, op: str, input: dict[str, Any]) -> dict[str, Any]:
        reply = super()._call(op, input)
        return {"ok": True} if reply.get("code") == "receipt_stale" else reply


@mutant.fails("MSE-EVID-03")
class BusyLockDropsATool(Bridge):
    """Ignores a tool's result rather than wait for another thread's call."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        if self.lock.acquire(blocking=False):
            super().tool_result(session_id, turn_id, failed, read_only)
            self.lock.release()


@mutant.fails("MSE-IDENT-01")
class SessionIdIsSalted(Bridge):
    """Names a session by Python's `hash`, which differs in each process."""

    def _identity(self, session_id: str, turn_id: str, project_key: str | None) -> dict[str, Any]:
        return super()._identity(str(hash(session_id)), turn_id, project_key)


@mutant.fails("MSE-CONTEXT-03")
class RepeatedPromptGetsTheOldContext(Bridge):
    """Falls back on what the same prompt got before, when the core offers nothing."""

    last: tuple[str, str | None] = ("", None)

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        context = super().start_turn(session_id, turn_id, prompt, origin, project_key)
        self.last = prompt, context or (self.last[1] if prompt == self.last[0] else None)
        return self.last[1]
