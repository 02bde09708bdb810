"""Hermes runs each turn on a thread of its own. `register` and a session's last hooks run on the main one."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


class TurnThread:
    def __init__(self, name: str | None) -> None:
        self._name = name
        self._tasks: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] | None = None

    def run(self, work: Callable[[], Any]) -> Any:
        if self._tasks is None:
            self._tasks = queue.SimpleQueue()
            threading.Thread(target=_serve, args=(self._tasks.get,), name=self._name, daemon=True).start()
        outcome: Future[Any] = Future()
        self._tasks.put((work, outcome))
        return outcome.result()

    def end(self) -> None:
        tasks, self._tasks = self._tasks, None
        if tasks:
            tasks.put(None)


def _serve(take: Callable[[], tuple[Callable[[], Any], Future[Any]] | None]) -> None:
    for work, outcome in iter(take, None):
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)
