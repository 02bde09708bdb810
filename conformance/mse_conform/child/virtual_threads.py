"""Locks and threads that wait on the scheduler. Events, conditions, timers and queues are built on these."""

import atexit
import functools
import math
import queue
import threading
from collections import deque
from collections.abc import Callable
from typing import Any, ClassVar

from mse_conform.child.scheduler import Scheduler, Task

_EXIT_SECONDS = 5


def milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else max(0, math.ceil(seconds * 1000 - 1e-6))


class Lock:
    scheduler: ClassVar[Scheduler]
    on_contention: ClassVar[Callable[["Lock", float], None] | None] = None
    """Told of each lock that is wanted while held, and for how many seconds; less than 0 is for ever."""

    def __init__(self) -> None:
        self._held = False
        self.owner: Task | None = None
        self._waiters: deque[Task] = deque()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not self._held:
            self._held, self.owner = True, self.scheduler.current
            return True
        if Lock.on_contention:
            Lock.on_contention(self, timeout if blocking else 0)
        if not blocking or timeout == 0:
            return False
        task = self.scheduler.current
        self._waiters.append(task)
        try:
            self.scheduler.block(None if timeout < 0 else milliseconds(timeout))
        finally:
            if is_in_vain := task in self._waiters:
                self._waiters.remove(task)
        return not is_in_vain

    def release(self) -> None:
        if not self._held:
            raise RuntimeError("release unlocked lock")
        if self._waiters:  # Handed over while still held, so waiters are served in order.
            self.owner = self._waiters.popleft()
            self.scheduler.wake(self.owner)
        else:
            self._held = False

    def locked(self) -> bool:
        return self._held

    def _at_fork_reinit(self) -> None:
        self._held = False
        self._waiters.clear()

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self.release()


def end_interpreter() -> None:
    """What Python does as it ends."""
    for callback in reversed(getattr(threading, "_threading_atexits", [])):
        threading.Thread(target=callback).start()
    for thread in threading.enumerate()[1:]:
        if not thread.daemon and thread is not threading.current_thread():
            thread.join(_EXIT_SECONDS)
    atexit._run_exitfuncs()


def install(scheduler: Scheduler) -> Callable[[], None]:
    """Threads do not survive a fork, so those started at import wait until the returned function is called."""
    module: Any = threading
    Lock.scheduler = scheduler
    module.Lock = module._allocate_lock = Lock
    module._CRLock = None
    vars(functools)["RLock"] = module.RLock  # Until Python 3.12, a cached property holds one while it is computed.
    queue.SimpleQueue = queue._PySimpleQueue  # type: ignore[misc, attr-defined]
    real_start, real_bootstrap = module.Thread.start, module.Thread._bootstrap
    deferred: list[threading.Thread] | None = []

    def start(thread: Any) -> None:
        if deferred is not None:
            deferred.append(thread)
        elif thread._started.is_set():
            raise RuntimeError("threads can only be started once")
        else:
            thread._task, thread._ended = scheduler.admit(), threading.Event()
            real_start(thread)

    def bootstrap(thread: Any) -> None:
        thread._task.gate.acquire()
        try:
            real_bootstrap(thread)
        finally:
            thread._ended.set()
            scheduler.retire()

    def join(thread: Any, timeout: float | None = None) -> None:
        if not thread._started.is_set():
            raise RuntimeError("cannot join thread before it is started")
        if thread is threading.current_thread():
            raise RuntimeError("cannot join current thread")
        getattr(thread, "_ended", threading.Event()).wait(timeout)

    def is_alive(thread: Any) -> bool:
        return bool(thread._started.is_set()) and not (hasattr(thread, "_ended") and thread._ended.is_set())

    def start_deferred() -> None:
        nonlocal deferred
        waiting, deferred = deferred or [], None
        for thread in waiting:
            thread.start()

    module.Thread.start, module.Thread._bootstrap = start, bootstrap
    module.Thread.join, module.Thread.is_alive = join, is_alive
    return start_deferred
