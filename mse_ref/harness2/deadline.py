"""Calling a port that may never return."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from mse_ref.base.clock import Clock
from mse_ref.harness2.contract import limit
from mse_ref.harness2.hashing import copied
from mse_ref.harness2.ports import Signal
from mse_ref.spec import Json


class Interrupted(Exception):
    """The caller cancelled, or the time ran out."""


class Deadline:
    """The caller's signal and the end of a run's time."""

    def __init__(self, signal: Signal, clock: Clock, wall_ms: int) -> None:
        self._signal, self._clock = signal, clock
        self._end = clock() + wall_ms

    def check(self) -> None:
        if self._signal.cancelled:
            raise Interrupted("the run was cancelled")
        if self._clock() >= self._end:
            raise Interrupted("budget.wallMs ran out")

    def call(
        self,
        port: Callable[[Json, Signal], Any],
        request: Json,
        heartbeat: Callable[[], None] = lambda: None,
        trial_ms: int | None = None,
    ) -> Any:
        """The port gets a thread, a signal and a copy of its own. If it is late, it is cancelled and left behind."""
        end = self._end if trial_ms is None else min(self._end, self._clock() + trial_ms)
        next_beat = self._clock() + limit("heartbeat_ms")
        wake, port_signal, argument = threading.Event(), Signal(), copied(request)
        answer: Future[Any] = Future()

        def work() -> None:
            try:
                answer.set_result(port(argument, port_signal))
            except BaseException as error:
                answer.set_exception(error)
            wake.set()

        threading.Thread(target=work, name="harness2-port", daemon=True).start()
        try:
            with self._signal.notifying(wake.set):
                while True:
                    woken = wake.wait(max(0, min(end, next_beat) - self._clock()) / 1000)
                    self.check()
                    if self._clock() >= end:
                        raise Interrupted("budget.trialMs ran out")
                    if woken:
                        return answer.result()
                    if self._clock() >= next_beat:
                        heartbeat()
                        next_beat = self._clock() + limit("heartbeat_ms")
        finally:
            if not answer.done():
                port_signal.cancel()
