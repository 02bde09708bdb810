"""Getting frozen outcomes to a core that may be busy."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from mse_ref.base.machine import step
from mse_ref.bridge.facts import BOUNDS, POLICY, SETTLEMENT, TRANSIENT
from mse_ref.spec import Json

if TYPE_CHECKING:
    from mse_ref.bridge.recall import Recall


class Settlement:
    def __init__(self, session_id: str, payload: Json, deadline: float, row: Json | None = None) -> None:
        """`deadline` is in epoch milliseconds."""
        self.session_id, self.payload, self.deadline = session_id, payload, deadline
        self.row = {} if row is None else row
        self.state, self.attempts = SETTLEMENT.initial, 0
        self.error: str | None = None
        self.timer: threading.Timer | None = None


class SettlementQueue:
    """Every method but `_retry` is called with the owner's lock held."""

    waits_ms: list[int] = POLICY["settlement_waits_ms"]

    def __init__(self, owner: Recall) -> None:
        self._owner = owner
        self.live: list[Settlement] = []

    def submit(self, entry: Settlement) -> None:
        if len(self.live) >= POLICY["settlements_max"]:
            self._move(self.live[0], "stop")
        self.live.append(entry)
        self._write(entry)

    def hold(self, entry: Settlement) -> None:
        """Take an outcome that may not be written yet."""
        self.live.append(entry)
        self._move(entry, "pause")

    def release(self) -> None:
        for entry in self.live:
            if entry.state == "held":
                self._move(entry, "resume")
                self._schedule(entry, 0)

    def flush(self, wanted: Callable[[Settlement], bool]) -> None:
        """One more attempt, now."""
        for entry in [entry for entry in self.live if wanted(entry)]:
            self._attempt(entry)

    def stop(self, wanted: Callable[[Settlement], bool]) -> None:
        for entry in [entry for entry in self.live if wanted(entry)]:
            self._move(entry, "stop")

    def _schedule(self, entry: Settlement, wait_ms: float) -> None:
        if entry.timer:
            entry.timer.cancel()
        entry.timer = threading.Timer(wait_ms / 1000, self._retry, [entry])
        entry.timer.daemon = True
        entry.timer.start()

    def _retry(self, entry: Settlement) -> None:
        lock = self._owner.lock
        # Never under the lock here, so the entry is left alone: the wait is repeated until the deadline.
        while not lock.acquire(timeout=BOUNDS["lock_wait_ms"] / 1000):
            if self._is_late(entry):
                return
        try:
            self._attempt(entry)
        finally:
            lock.release()

    def _attempt(self, entry: Settlement) -> None:
        """Anything may have changed during the wait for the lock, so all is tested here, just before the write."""
        if entry.state != "pending":
            return
        if self._is_late(entry):
            self._move(entry, "expire")
        elif not self._is_permitted():
            self._move(entry, "pause")
        else:
            self._write(entry)

    def _is_late(self, entry: Settlement) -> bool:
        return time.time() * 1000 >= entry.deadline

    def _is_permitted(self) -> bool:
        return self._owner.is_enabled()

    def _is_transient(self, code: str) -> bool:
        return code in TRANSIENT

    def _write(self, entry: Settlement) -> None:
        entry.attempts += 1
        reply = self._owner._call("complete", entry.payload)
        entry.error = reply.get("code")
        if reply["ok"]:
            entry.row.update(outcome=entry.payload["outcome"], attributed=reply.get("attributed"))
            self._move(entry, "written")
        elif self._is_transient(reply["code"]):
            self._move(entry, "busy")
            if entry.state == "pending":
                self._schedule(entry, self.waits_ms[entry.attempts - 1])
        else:
            self._move(entry, "refused")

    def _move(self, entry: Settlement, event: str) -> None:
        entry.state = step(SETTLEMENT, entry.state, event, attempts_left=entry.attempts <= len(self.waits_ms))
        entry.row.update(settleState=entry.state, settleError=entry.error, settleAttempts=entry.attempts)
        if entry.state in SETTLEMENT.final:
            self.live.remove(entry)
            if entry.timer:
                entry.timer.cancel()
