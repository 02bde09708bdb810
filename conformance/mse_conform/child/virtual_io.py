"""Waits on pipes and sockets that pass the baton, and whose timeouts run on the scheduler's clock."""

import io
import os
import select
import selectors
import time
from collections.abc import Callable
from typing import Any, TypeVar

from mse_conform.child.scheduler import Scheduler, Task
from mse_conform.child.virtual_threads import milliseconds

_Ready = TypeVar("_Ready")
_real_poll, _real_sleep, _real_read, _real_write = select.poll, time.sleep, os.read, os.write


class Waits:
    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self.expects_more: Callable[[], bool] = lambda: False
        """Whether something outside this process is still at work, so that real time must pass."""
        self.on_read: Callable[[int], None] = lambda descriptor: None
        self.on_write: Callable[[int], None] = lambda descriptor: None
        self._waiting: dict[Task, Callable[[], object]] = {}
        scheduler.before_idle = self._wake_the_ready

    def until(self, ready: Callable[[], _Ready], seconds: float | None = None) -> _Ready:
        """What `ready` returns, once that is true or the time is up."""
        task, span = self.scheduler.current, milliseconds(seconds)
        end = None if span is None else self.scheduler.now + span
        while not (found := ready()) and (end is None or self.scheduler.now < end):
            self._waiting[task] = ready
            try:
                self.scheduler.block(None if end is None else end - self.scheduler.now)
            finally:
                del self._waiting[task]
        return found

    def readable(self, descriptor: int) -> None:
        if os.get_blocking(descriptor):
            self.polled(descriptor, select.POLLIN)

    def writable(self, descriptor: int) -> None:
        self.polled(descriptor, select.POLLOUT)

    def polled(self, descriptor: int, event: int, seconds: float | None = None) -> bool:
        poll = _real_poll()
        poll.register(descriptor, event)
        return bool(self.until(lambda: poll.poll(0), seconds))

    def _wake_the_ready(self) -> None:
        while True:
            busy = self.expects_more()  # Asked first: what ends just after it is still seen below.
            for task, ready in list(self._waiting.items()):
                if _is_ready(ready):
                    self.scheduler.wake(task)
            if self.scheduler.runnable or not busy:
                return
            _real_sleep(0.001)


def _is_ready(ready: Callable[[], object]) -> bool:
    try:
        return bool(ready())
    except (OSError, ValueError):  # The waiting task meets the error itself.
        return True


class Pipe(io.FileIO):
    """A built-in file reads in C, which would keep the baton."""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            return self.readall()
        return os.read(self.fileno(), size)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: os.read(self.fileno(), 2**16), b""))

    def readinto(self, buffer: Any) -> int:
        content = os.read(self.fileno(), len(buffer))
        buffer[: len(content)] = content
        return len(content)

    def write(self, content: Any) -> int:
        return os.write(self.fileno(), content)


def install(scheduler: Scheduler) -> Waits:
    waits = Waits(scheduler)
    real_select = select.select

    def read(descriptor: int, size: int) -> bytes:
        waits.readable(descriptor)
        waits.on_read(descriptor)
        return _real_read(descriptor, size)

    def write(descriptor: int, content: bytes) -> int:
        written, view = 0, memoryview(content).cast("B")
        waits.on_write(descriptor)
        if not os.get_blocking(descriptor):
            return _real_write(descriptor, view)
        while written < len(view):  # A larger piece could block although the pipe has room.
            waits.writable(descriptor)
            written += _real_write(descriptor, view[written : written + select.PIPE_BUF])
        return written

    def select_(reading: Any, writing: Any, failing: Any, timeout: float | None = None) -> Any:
        waits.until(lambda: any(real_select(reading, writing, failing, 0)), timeout)
        return real_select(reading, writing, failing, 0)

    class Poll:
        def __init__(self) -> None:
            self._poll = _real_poll()
            self.register, self.unregister, self.modify = self._poll.register, self._poll.unregister, self._poll.modify

        def poll(self, timeout: float | None = None) -> Any:
            return waits.until(lambda: self._poll.poll(0), None if timeout is None or timeout < 0 else timeout / 1000)

    def waiting(real: Callable[[Any, float], Any]) -> Callable[..., Any]:
        return lambda selector, timeout=None: waits.until(lambda: real(selector, 0), timeout)

    kinds = [getattr(selectors, f"{name}Selector", None) for name in ("Select", "Poll", "Epoll", "Kqueue")]
    for kind in filter(None, kinds):
        kind.select = waiting(kind.select)
    vars(os).update(read=read, write=write)
    vars(select).update(select=select_, poll=Poll)
    return waits
