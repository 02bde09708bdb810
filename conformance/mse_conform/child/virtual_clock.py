"""The standard library's clocks and sleep, on the scheduler's time."""

import queue
import threading
import time

from mse_conform.child.scheduler import Scheduler
from mse_conform.child.virtual_threads import milliseconds

_UPTIME_MS = 1_000_000


def install(scheduler: Scheduler) -> None:
    boot = scheduler.now - _UPTIME_MS

    def monotonic() -> float:
        return (scheduler.now - boot) / 1000

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if seconds:
            scheduler.block(max(1, milliseconds(seconds) or 0))
        else:
            scheduler.give_way()

    replacements = {
        "time": lambda: scheduler.now / 1000,
        "time_ns": lambda: scheduler.now * 1_000_000,
        "sleep": sleep,
        **dict.fromkeys(("monotonic", "perf_counter"), monotonic),
        **dict.fromkeys(("monotonic_ns", "perf_counter_ns"), lambda: (scheduler.now - boot) * 1_000_000),
    }
    vars(time).update(replacements)
    vars(threading)["_time"] = vars(queue)["time"] = monotonic
