"""Who plays the batches: this process, or several. Outcomes come back in the plan's order either way."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from multiprocessing.synchronize import Event
from multiprocessing.util import Finalize
from typing import TypeVar

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.plan import Batch
from mse_conform.runner.play import play
from mse_conform.runner.report import Finding
from mse_conform.runner.shrink import shrink
from mse_conform.runner.suite import Subject, Suite
from mse_conform.runner.trouble import Trouble

_Result = TypeVar("_Result")
_TASKS_AHEAD_PER_JOB = 16
_ENDINGS = (signal.SIGINT, signal.SIGTERM)
_WHOLE = slice(None)


class Alone:
    def __init__(self, suite: Suite, subject: Subject) -> None:
        self.suite, self.subject = suite, subject

    def play(
        self, batches: Sequence[Batch], scope: frozenset[str], part: slice = _WHOLE
    ) -> Generator[CaseJudged, None, None]:
        for batch in batches:
            for case in batch.cases()[part]:
                yield replace(play(self.suite, self.subject, case, scope), batch=batch.number, written=batch.written)

    def shrink(self, findings: Sequence[Finding]) -> Iterable[Finding]:
        return (shrink(self.suite, self.subject, finding) for finding in findings)

    def close(self) -> None:
        pass


class Crew:
    """Each worker has a subject of its own, which lasts until `close`."""

    def __init__(self, suite: Suite, target: Target, jobs: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._jobs, self._enough = jobs, context.Event()
        self._pool = ProcessPoolExecutor(jobs, context, _start_worker, (suite, target, self._enough))
        for _ in range(jobs):  # Workers start on demand, and had better load while the plan is made.
            self._pool.submit(int)

    def play(self, batches: Sequence[Batch], scope: frozenset[str]) -> Generator[CaseJudged, None, None]:
        running: deque[Future[list[CaseJudged]]] = deque()
        try:
            for batch, part in self._tasks(batches):
                running.append(self._pool.submit(_play, batch, scope, part))
                if len(running) > _TASKS_AHEAD_PER_JOB * self._jobs:
                    yield from _result(running.popleft())
            while running:
                yield from _result(running.popleft())
        finally:
            self._enough.set()

    def shrink(self, findings: Sequence[Finding]) -> Iterable[Finding]:
        return map(_result, [self._pool.submit(_shrink, finding) for finding in findings])

    def close(self) -> None:
        self._enough.set()
        self._pool.shutdown(cancel_futures=True)

    def _tasks(self, batches: Sequence[Batch]) -> Iterator[tuple[Batch, slice]]:
        """The last batches are cut up, so that all workers finish together. A cut batch is generated once a piece."""
        whole = max(0, len(batches) - self._jobs + 1)
        yield from ((batch, _WHOLE) for batch in batches[:whole])
        for batch in batches[whole:]:
            width = -(-batch.size // self._jobs)
            yield from ((batch, slice(start, start + width)) for start in range(0, batch.size, width))


def _result(future: Future[_Result]) -> _Result:
    try:
        return future.result()
    except BrokenProcessPool:
        raise Trouble("a worker process was killed; the machine may be short of memory for so many --jobs") from None


class _Worker:
    def __init__(self, suite: Suite, target: Target, enough: Event) -> None:
        self.suite, self.target, self.enough = suite, target, enough
        self._alone: Alone | None = None

    @property
    def alone(self) -> Alone:
        if self._alone is None:
            self._alone = Alone(self.suite, attach(self.suite, self.target))
            self._alone.subject.greet()
        return self._alone

    def close(self) -> None:
        if self._alone:
            self._alone.subject.close()

    def leave(self, *_: object) -> None:
        for number in _ENDINGS:  # A second signal would cut the clean-up short.
            signal.signal(number, signal.SIG_IGN)
        try:
            self.close()
        finally:
            os._exit(2)


_worker: _Worker


def _start_worker(suite: Suite, target: Target, enough: Event) -> None:
    global _worker
    _worker = _Worker(suite, target, enough)
    Finalize(None, _worker.close, exitpriority=0)
    for number in _ENDINGS:
        signal.signal(number, _worker.leave)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _play(batch: Batch, scope: frozenset[str], part: slice) -> list[CaseJudged]:
    outcomes: list[CaseJudged] = []
    playing = _worker.alone.play([batch], scope, part)
    while not _worker.enough.is_set() and (outcome := next(playing, None)):
        outcomes.append(outcome)
        if outcome.hung:  # The run ends at this case.
            break
    return outcomes


def _shrink(finding: Finding) -> Finding:
    return shrink(_worker.suite, _worker.alone.subject, finding)
