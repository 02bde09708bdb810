"""Faults in retries, and in what should stop them."""

import time
from collections.abc import Callable

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("MSE-RETRY-07")
class NeverReleasesAHeldSettlement(Bridge):
    """Keeps a settlement that a pause held back, for ever."""

    class _queue_class(SettlementQueue):
        def release(self) -> None:
            return


@mutant.fails("MSE-LOCK-01")
class ChecksPermissionBeforeTheLock(Bridge):
    """Reads the pause switch, then waits for the lock, then writes."""

    class _queue_class(SettlementQueue):
        permitted = True

        def _retry(self, entry: Settlement) -> None:
            self.permitted = super()._is_permitted()
            super()._retry(entry)

        def _is_permitted(self) -> bool:
            return self.permitted


@mutant.fails("MSE-LOCK-01")
class ChecksTheDeadlineBeforeTheLock(Bridge):
    """Reads the clock, then waits for the lock, then writes."""

    class _queue_class(SettlementQueue):
        late = False

        def _retry(self, entry: Settlement) -> None:
            self.late = super()._is_late(entry)
            super()._retry(entry)

        def _is_late(self, entry: Settlement) -> bool:
            return self.late


@mutant.fails("MSE-PAUSE-01")
class BacksOffThroughAPause(Bridge):
    """Lets a pause through between two tries of prepare, and tries again all the same."""

    def _prepare(self, turn: Turn) -> Json:
        input = {**turn.identity, **self._environment, "origin": "user", "prompt": turn.prompt}
        if (reply := self._call("prepare", input)).get("code") != "lock_busy":
            return reply
        self.lock.release()
        time.sleep(0.05)
        self.lock.acquire()
        return self._call("prepare", input)


@blind.fails("MSE-RETRY-08")
class ClosesByPrefix(Bridge):
    """Stops the retries of every session whose id opens with the closed one's."""

    def close_session(self, session_id: str) -> None:
        with self.lock:
            super().close_session(session_id)
            self._queue.stop(lambda entry: entry.session_id.startswith(session_id))


@blind.fails("MSE-PAUSE-02")
class RetriesPrepareAfterPause(Bridge):
    """Tests the switch before the second try of prepare, but not before the third."""

    def _prepare(self, turn: Turn) -> Json:
        input = {**turn.identity, **self._environment, "origin": "user", "prompt": turn.prompt}
        reply = self._call("prepare", input)
        for last in (False, True):
            if reply.get("code") != "lock_busy":
                break
            time.sleep(0.1)
            if not last and not self.is_enabled():
                break
            reply = self._call("prepare", input)
        return reply


class _ReleasesFirst(SettlementQueue):
    def release(self) -> None:
        held = [entry for entry in self.live if entry.state == "held"]
        for entry in held[1:]:
            self._move(entry, "stop")
        super().release()


@blind.fails("MSE-RETRY-07")
class ResumesOneRetry(Bridge):
    """Keeps only the first of the settlements that a pause held."""

    _queue_class = _ReleasesFirst


class _LateRetry(SettlementQueue):
    def _is_late(self, entry: Settlement) -> bool:
        return time.time() * 1000 >= entry.deadline + 5000


@blind.fails("MSE-RETRY-04")
class GraceAfterDeadline(Bridge):
    """Goes on retrying for five seconds after the receipt has expired."""

    _queue_class = _LateRetry


class _FreshDeadline(SettlementQueue):
    def release(self) -> None:
        for entry in self.live:
            if entry.state == "held":
                entry.deadline = time.time() * 1000 + 300_000
        super().release()


@blind.fails("MSE-RETRY-04")
class ResumeRenewsDeadline(Bridge):
    """Gives a held settlement a new deadline when the pause ends."""

    _queue_class = _FreshDeadline


class _StopsFirst(SettlementQueue):
    def stop(self, wanted: Callable[[Settlement], bool]) -> None:
        first = next(filter(wanted, self.live), None)
        super().stop(lambda entry: entry is first)


@blind.fails("MSE-RETRY-05")
class StopsOneRetry(Bridge):
    """Stops only the first of a closed session's pending settlements."""

    _queue_class = _StopsFirst


class _KeyedByTurn(SettlementQueue):
    def submit(self, entry: Settlement) -> None:
        self.stop(lambda other: other.payload["turnId"] == entry.payload["turnId"])
        super().submit(entry)


@blind.fails("MSE-RETRY-01")
class KeysRetriesByTurn(Bridge):
    """A settlement pushes out another session's pending one with the same turn id."""

    _queue_class = _KeyedByTurn


class _KeyedBySession(SettlementQueue):
    def submit(self, entry: Settlement) -> None:
        self.stop(lambda other: other.session_id == entry.session_id)
        super().submit(entry)


@blind.fails("MSE-RETRY-01")
class KeysRetriesBySession(Bridge):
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


@blind.fails("MSE-RETRY-07")
class PauseCostsAttempts(Bridge):
    """Counts a write that the pause refused as an attempt."""

    _queue_class = _PauseCostsAttempts


class _FlushIgnoresPause(SettlementQueue):
    def flush(self, wanted: Callable[[Settlement], bool]) -> None:
        for entry in filter(wanted, self.live):
            if entry.state == "held":
                self._owner._call("complete", entry.payload)
        super().flush(wanted)


@blind.fails("MSE-PAUSE-02")
class FlushesWhilePaused(Bridge):
    """Writes held settlements at shutdown, although it is paused."""

    _queue_class = _FlushIgnoresPause


@blind.fails("MSE-PAUSE-02")
class ResumeOverridesHost(Bridge):
    """An explicit resume also overrides the host's withdrawn permission."""

    def set_enabled(self, enabled: bool) -> None:
        if enabled:
            self._permitted = lambda: True
        super().set_enabled(enabled)
