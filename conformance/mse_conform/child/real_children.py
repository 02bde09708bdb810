"""When the virtual clock must stand still for a real child process, so that a slow machine changes no verdict."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

_real_clock = time.monotonic
_START_SECONDS = 2
"""For a child that nobody waits for. One that lives longer is taken for a server."""
_ANSWER_SECONDS = 10
"""For a server that has been written to. It may owe no answer."""


@dataclass
class _Child:
    process: Any
    number: int
    until: float
    is_awaited: bool = False
    calls: int = 0

    @property
    def is_at_work(self) -> bool:
        """One that has had all its input is waited for until it ends, or until the kit's watchdog ends the run."""
        has_all_input = self.process.stdin is not None and self.process.stdin.closed and self.process.stdout
        until = math.inf if self.is_awaited or has_all_input else self.until
        return not self.calls and _real_clock() < until


class RealChildren:
    VARIABLE = "MSE_CONFORM_CHILD"
    """Holds a child's number, by which it or a descendant says who is calling."""

    def __init__(self, has_ended: Callable[[int], bool]) -> None:
        self._has_ended = has_ended
        self._children: dict[int, _Child] = {}
        self.started = 0

    def add(self, process: Any) -> None:
        self._children[process.pid] = _Child(process, self.started, _real_clock() + _START_SECONDS)
        self.started += 1

    def is_any_at_work(self) -> bool:
        self._children = {pid: child for pid, child in self._children.items() if not self._has_ended(pid)}
        return any(child.is_at_work for child in self._children.values())

    def signalled(self, pid: int) -> None:
        """Dying takes real time too."""
        if child := self._children.get(pid):
            child.calls, child.until = 0, _real_clock() + _START_SECONDS

    def wrote(self, descriptor: int) -> None:
        for child in self._children.values():
            if _is(child.process.stdin, descriptor) and child.process.stdout:
                child.until = _real_clock() + _ANSWER_SECONDS

    def read(self, descriptor: int) -> None:
        for child in self._children.values():
            if _is(child.process.stdout, descriptor) and child.process.stdin:
                child.until = 0

    @contextmanager
    def awaiting(self, pid: int) -> Iterator[None]:
        child = self._children.get(pid) or _Child(None, -1, 0)
        child.is_awaited = True
        try:
            yield
        finally:
            child.is_awaited = False

    @contextmanager
    def calling(self, number: str) -> Iterator[None]:
        """A child has called this process, so the clock is not held for it until it has its answer."""
        children = [_Child(None, -1, 0), *self._children.values()]
        child = next((each for each in children if str(each.number) == number), children[-1])
        child.calls += 1
        try:
            yield
        finally:
            child.calls, child.until = max(0, child.calls - 1), _real_clock() + _START_SECONDS


def _is(stream: Any, descriptor: int) -> bool:
    return stream is not None and not stream.closed and stream.fileno() == descriptor
