"""The standard library's clocks and sleep, on the scheduler's time."""

import datetime
import queue
import subprocess
import threading
import time
from typing import Any

from mse_conform.child.scheduler import Scheduler
from mse_conform.child.virtual_threads import milliseconds

_UPTIME_MS = 1_000_000
_SPINS = 5000


def install(scheduler: Scheduler) -> None:
    boot = scheduler.now - _UPTIME_MS

    reads = 0
    last_wait: tuple[int, int] | None = None

    def now() -> int:
        """A loop that only watches the clock would never let it move, so it is made to wait, longer each time."""
        nonlocal reads, last_wait
        reads += 1
        if reads % _SPINS == 0:
            spinning = last_wait is not None and last_wait[0] == scheduler.waits
            span = min(2 * last_wait[1], 100) if last_wait and spinning else 1
            if spinning:
                scheduler.block(span)
            last_wait = scheduler.waits, span
        return scheduler.now

    def monotonic() -> float:
        # Never twice the same, as on a real clock: `subprocess` loops until its deadline is strictly past.
        return (now() - boot) / 1000 + reads * 1e-9

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if seconds:
            scheduler.block(max(1, milliseconds(seconds) or 0))
        else:
            scheduler.give_way()

    replacements = {
        "time": lambda: now() / 1000,
        "time_ns": lambda: now() * 1_000_000,
        "sleep": sleep,
        **dict.fromkeys(("monotonic", "perf_counter"), monotonic),
        **dict.fromkeys(("monotonic_ns", "perf_counter_ns"), lambda: (now() - boot) * 1_000_000),
    }
    vars(time).update(replacements)
    vars(threading)["_time"] = vars(queue)["time"] = monotonic
    vars(subprocess)["_time"] = monotonic
    vars(datetime)["datetime"] = _DateTime


class _AnyDateTime(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, _DateTime.__base__ or ()) if cls is _DateTime else super().__instancecheck__(value)


class _DateTime(datetime.datetime, metaclass=_AnyDateTime):
    """The built-in class reads the system's clock directly."""

    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(time.time(), tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now(datetime.UTC).replace(tzinfo=None)
