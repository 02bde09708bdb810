"""Holding a subject's lock until one of its own threads wants it, so that a race is scheduled and not hoped for."""

from typing import Any

from mse_conform.child.binding import Json
from mse_conform.child.virtual_threads import Lock, milliseconds

_PATIENCE_MS = 50_000
_ACQUIRE_SECONDS = 5


def is_reentrant(lock: Any) -> bool:
    """With any other, an event on the holding thread would deadlock, through no fault of the subject's."""
    taken = 0
    try:
        while taken < 2 and lock.acquire(timeout=0.01):
            taken += 1
        for _ in range(taken):
            lock.release()
    except (AttributeError, TypeError):
        return False
    return taken == 2


class LockHolder:
    def hold(self, lock: Any) -> Json:
        if not lock.acquire(timeout=_ACQUIRE_SECONDS):
            return {"contended": False, "held": False}
        self._lock, scheduler = lock, Lock.scheduler
        holder = scheduler.current
        result: Json = {"contended": False}

        def notice(wanted: Lock, timeout: float) -> None:
            if wanted.owner is holder and scheduler.current is not holder:
                result.update(contended=True, patienceMs=milliseconds(None if timeout < 0 else timeout))
                scheduler.wake(holder)

        Lock.on_contention = notice
        try:
            scheduler.block(_PATIENCE_MS)
        finally:
            Lock.on_contention = None
        return result

    def release(self) -> None:
        self._lock.release()
