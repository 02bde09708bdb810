"""The protocol's write interlock, for turns that each have a bridge of their own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from mse_ref.bridge.facts import BOUNDS


class Interlock:
    """Turns may call the core side by side, but a retried settlement does so alone."""

    def __init__(self) -> None:
        self._changed, self._one_retry = threading.Condition(), threading.Lock()
        self._calls = 0
        self._retrying: int | None = None

    @contextmanager
    def beside_others(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: self._retrying in (None, threading.get_ident()))
            self._calls += 1
        try:
            yield
        finally:
            with self._changed:
                self._calls -= 1
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._one_retry:
            try:
                with self._changed:
                    # It waits for a gap first, and holds new calls back only if none comes.
                    self._changed.wait_for(lambda: not self._calls, BOUNDS["lock_wait_ms"] / 1000)
                    self._retrying = threading.get_ident()
                    self._changed.wait_for(lambda: not self._calls)
                yield
            finally:
                with self._changed:
                    self._retrying = None
                    self._changed.notify_all()
