"""Faults in retries, and in what should stop them."""

import time
from collections.abc import Callable
from typing import Any

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.bridge.turn import Turn

mutant = Mutants()


@mutant.fails("MSE-RETRY-01")
class DropFailedSettlement(Bridge):
    """Gives a turn up at the first transient error."""

    class _queue_class(SettlementQueue):
        def _is_transient(self, code: str) -> bool:
            return False


@mutant.warns("MSE-RETRY-02")
class RetriesOnlyLockBusy(Bridge):
    """Takes every other transient error for final."""

    class _queue_class(SettlementQueue):
        def _is_transient(self, code: str) -> bool:
            return code == "lock_busy"


@mutant.fails("MSE-SETTLE-03")
class RetriesEveryError(Bridge):
    """Retries a complete that was refused for good."""

    class _queue_class(SettlementQueue):
        def _is_transient(self, code: str) -> bool:
            return True


@mutant.fails("MSE-SETTLE-04")
class RetriesWithoutTheEvidence(Bridge):
    """Builds the retry anew, when the turn's checks are gone."""

    class _queue_class(SettlementQueue):
        def _write(self, entry: Settlement) -> None:
            super()._write(entry)
            if entry.payload.pop("evidence", None):
                entry.payload["outcome"] = "unknown"


@mutant.fails("MSE-RETRY-03")
class RetriesForEver(Bridge):
    """Has no bound on attempts, and no deadline but the receipt's."""

    def _deadline(self, turn: Turn) -> float:
        return turn.expires_at or float("inf")

    class _queue_class(SettlementQueue):
        def _move(self, entry: Settlement, event: str) -> None:
            entry.attempts = min(entry.attempts, len(self.waits_ms))
            super()._move(entry, event)


@mutant.fails("MSE-RETRY-04")
class IgnoresTheReceiptsExpiry(Bridge):
    """Has only a deadline of its own."""

    def _deadline(self, turn: Turn) -> float:
        return time.time() * 1000 + 300_000


@mutant.fails("MSE-RETRY-05")
class RetriesOutliveTheSession(Bridge):
    """Does not stop a session's retries when it ends."""

    class _queue_class(SettlementQueue):
        def stop(self, wanted: Callable[[Settlement], bool]) -> None:
            del wanted


@mutant.fails("MSE-RETRY-06")
class WorksOnAfterDispose(Bridge):
    """Stops its retries when unloaded, and goes on serving new turns."""

    def dispose(self) -> None:
        super().dispose()
        self._disposed = False


@mutant.fails("MSE-RETRY-07")
class APauseDropsSettlements(Bridge):
    """Throws pending settlements away when paused."""

    def _wind_down(self) -> None:
        super()._wind_down()
        self._queue.stop(lambda entry: True)


@mutant.fails("MSE-RETRY-08")
class OneCloseStopsAllRetries(Bridge):
    """Empties the whole queue when any session ends."""

    class _queue_class(SettlementQueue):
        def stop(self, wanted: Callable[[Settlement], bool]) -> None:
            super().stop(lambda entry: True)


@mutant.fails("MSE-LOCK-01")
class ChecksTheEntryBeforeTheLock(Bridge):
    """Writes an entry whose session was closed while the retry waited."""

    class _queue_class(SettlementQueue):
        def _retry(self, entry: Settlement) -> None:
            was = entry.state
            super()._retry(entry)
            if (was, entry.state) == ("pending", "stopped") and self._is_permitted():
                self._owner._call("complete", entry.payload)


@mutant.fails("MSE-LOCK-02")
class RetriesWithoutTheLock(Bridge):
    """Writes from the timer's thread with no lock."""

    class _queue_class(SettlementQueue):
        def _retry(self, entry: Settlement) -> None:
            self._attempt(entry)


@mutant.warns("MSE-LOCK-03")
class WaitsForTheLockForEver(Bridge):
    """Takes the lock with no timeout."""

    class _queue_class(SettlementQueue):
        def _retry(self, entry: Settlement) -> None:
            with self._owner.lock:
                self._attempt(entry)


@mutant.fails("MSE-PAUSE-01")
class RetriesWhilePaused(Bridge):
    """Its queue does not look at the pause switch."""

    class _queue_class(SettlementQueue):
        def _is_permitted(self) -> bool:
            return True


@mutant.fails("MSE-PAUSE-02")
class LooksForTheLegacyControllerOnce(Bridge):
    """Misses a legacy controller that is loaded after it."""

    def __init__(self, core: Any, permitted: Callable[[], bool], **options: Any) -> None:
        at_load = permitted()
        super().__init__(core, permitted=lambda: at_load, **options)


@mutant.fails("MSE-LOCK-05")
class AcceptSkipsTheLock(Bridge):
    """Accepts without the lock that its retries take."""

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        if ok and (turn := self._find(session_id, turn_id)) and request_id in turn.carrying:
            turn.proven = True
            self._accept(turn)
        super().end_request(session_id, turn_id, request_id, ok, final)
