"""Faults that show only after many turns, or after an outage."""

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("MSE-SETTLE-01")
class HistoryFillsUp(Bridge):
    """Counts finished settlements against the room for pending ones."""

    _finished = 0

    def _settle(self, turn: Turn, status: str) -> None:
        self._finished += 1
        if self._finished <= 32:
            super()._settle(turn, status)


@mutant.fails("MSE-PREP-01")
class SessionTableFillsUp(Bridge):
    """Has room for 256 sessions, and forgets none."""

    _seen: frozenset[str] = frozenset()

    def _prepare(self, turn: Turn) -> Json:
        self._seen |= {turn.session_id}
        return super()._prepare(turn) if len(self._seen) <= 256 else {"ok": False, "code": "capacity"}


@mutant.fails("MSE-PREP-01")
class BreakerNeverCloses(Bridge):
    """Asks the core no more once ten turns in a row could not be prepared."""

    _failures = 0

    def _prepare(self, turn: Turn) -> Json:
        reply: Json = super()._prepare(turn) if self._failures < 10 else {"ok": False, "code": "lock_busy"}
        self._failures = 0 if reply["ok"] else self._failures + 1
        return reply
