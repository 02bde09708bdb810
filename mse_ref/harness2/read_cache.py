"""Keeping a view's reads for a moment, so that a page that polls costs little."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from mse_ref.base.clock import Clock
from mse_ref.harness2.contract import limit

T = TypeVar("T")


class ReadCache(Generic[T]):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._entries: dict[str, tuple[int, T]] = {}
        self._lock = threading.Lock()

    def get(self, session_id: str, read: Callable[[], T]) -> T:
        now = self._clock()
        entry = self._entries.get(session_id)
        if entry is not None and 0 <= now - entry[0] < limit("view_cache_ms"):
            return entry[1]
        value = read()
        with self._lock:
            self._entries.pop(session_id, None)
            self._entries[session_id] = (now, value)
            if len(self._entries) > limit("cached_reads_max"):
                del self._entries[next(iter(self._entries))]
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
