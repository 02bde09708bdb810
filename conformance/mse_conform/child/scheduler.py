"""Runs the subject's threads one at a time, on a clock that only the kit moves.

Each thread is a task, and only the task that holds the baton runs. It passes the baton on when it blocks. When no
task can run, the one that blocked last calls `on_idle`, which talks to the kit until something can. So a case
repeats exactly, and "nothing more will happen" is known, not guessed from a pause.
"""

import heapq
from _thread import allocate_lock, start_new_thread
from collections import deque
from collections.abc import Callable


class Task:
    def __init__(self) -> None:
        self.gate = allocate_lock()
        self.gate.acquire()
        self.waiting: int | None = None
        """Names the present wait, so that the timer of an earlier one does nothing."""
        self.timed_out = False
        self.interruptions: list[Callable[[], None]] = []


class Scheduler:
    def __init__(self, now: int) -> None:
        self.now = now
        self.current = Task()
        self.runnable: deque[Task] = deque()
        self.on_idle: Callable[[], None] = lambda: None
        self.before_idle: Callable[[], None] = lambda: None
        """Wakes the tasks that wait for something other than a lock or the clock."""
        self._timers: list[tuple[int, int, Task]] = []
        self.waits = 0
        """How often any task has blocked."""

    def block(self, milliseconds: int | None = None) -> bool:
        """Wait to be woken. False means that the time ran out first."""
        task = self.current
        self.waits += 1
        task.waiting, task.timed_out = self.waits, False
        if milliseconds is not None:
            heapq.heappush(self._timers, (self.now + milliseconds, task.waiting, task))
        self._switch(task)
        while task.interruptions:
            task.interruptions.pop()()
        return not task.timed_out

    def interrupt(self, task: Task, handler: Callable[[], None]) -> None:
        """Have a task run the handler where it waits, as a signal would."""
        task.interruptions.append(handler)
        self.wake(task)

    def wake(self, task: Task) -> None:
        if task.waiting is not None:
            task.waiting = None
            self.runnable.append(task)

    def give_way(self) -> None:
        self.runnable.append(self.current)
        self._switch(self.current)

    def admit(self) -> Task:
        """A task for a thread about to start. The thread waits at its gate before it does anything."""
        task = Task()
        self.runnable.append(task)
        return task

    def spawn(self, work: Callable[[], None]) -> None:
        """Start a task without blocking, which `on_idle` must not do."""
        task = self.admit()

        def run() -> None:
            task.gate.acquire()
            try:
                work()
            finally:
                self.retire()

        start_new_thread(run, ())

    def retire(self) -> None:
        self._switch(None)

    def next_wake(self) -> int | None:
        while self._timers and self._timers[0][2].waiting != self._timers[0][1]:
            heapq.heappop(self._timers)
        return self._timers[0][0] if self._timers else None

    def move_to(self, now: int) -> None:
        self.now = max(self.now, now)
        while (due := self.next_wake()) is not None and due <= self.now:
            task = heapq.heappop(self._timers)[2]
            task.timed_out = True
            self.wake(task)

    def _switch(self, task: Task | None) -> None:
        while not self.runnable:
            self.before_idle()
            if not self.runnable:
                self.on_idle()
        self.current = following = self.runnable.popleft()
        if following is not task:
            following.gate.release()
            if task is not None:
                task.gate.acquire()
