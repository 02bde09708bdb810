"""Who plays the batches: this process, or several. Outcomes come back in the plan's order either way."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from multiprocessing.synchronize import Barrier, Event
from multiprocessing.util import Finalize
from types import ModuleType
from typing import TypeVar

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.breach import Breach, Origin
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.lines import SourceFile, together
from mse_conform.runner.masking import Masker
from mse_conform.runner.plan import GENERATED, Batch
from mse_conform.runner.play import play
from mse_conform.runner.report import Finding
from mse_conform.runner.shrink import shrink
from mse_conform.runner.suite import Greeting, Subject, Suite
from mse_conform.runner.trouble import Trouble

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_PROCESSORS = 16
_SAMPLE_SECONDS = 0.3
_WORTH_SECONDS = 3
"""Workers take about a second to start, so a run with less than this to go is faster without them."""
_TASKS_AHEAD_PER_JOB = 16
_GATHERING_SECONDS = 60
_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT)
_WHOLE = slice(None)


class Alone:
    """One subject. Whatever comes out of here is masked, and has the host's own fix."""

    def __init__(self, suite: Suite, subject: Subject, target: Target) -> None:
        self.suite, self.subject, self.target = suite, subject, target
        self._masker = Masker(target.secrets)

    def play(
        self, batches: Sequence[Batch], scope: frozenset[str], part: slice = _WHOLE
    ) -> Generator[CaseJudged, None, None]:
        for batch in batches:
            for case in batch.cases()[part]:
                outcome = play(self.suite, self.subject, case, scope)
                for breach in outcome.breaches:
                    breach.finding = self._presented(breach.finding)
                fixed = Origin.GENERATED if case.name.startswith(GENERATED) else Origin.ENUMERATED
                yield replace(outcome, batch=batch.number, origin=Origin.WRITTEN if batch.written else fixed)

    def lines(self) -> list[SourceFile]:
        return list(getattr(self.subject, "lines", list)())

    def shrunk(self, breach: Breach) -> Finding:
        return shrink(self.suite, self.subject, breach.finding, breach.step)

    def repeated(self, ways: Sequence[Finding]) -> Finding | None:
        """The first of these that shows again in a fresh process, as it shows there."""
        for found in ways:
            assert found.case
            outcome = play(self.suite, self.subject, found.case, {found.requirement}, afresh=True)
            for again in (self._presented(each.finding) for each in outcome.breaches):
                if again.cause == ways[-1].cause:
                    return again
        return None

    def _presented(self, found: Finding) -> Finding:
        if found.fix == self.suite.requirements[found.requirement].fix:
            found = replace(found, fix=(self.greeting.fixes or {}).get(found.requirement, found.fix))
        return self._masker.finding(found)

    @cached_property
    def greeting(self) -> Greeting:
        return self.subject.greet()


class Crew:
    """This process, and workers once they are up. Each has a subject of its own, which lasts until `close`."""

    def __init__(self, alone: Alone, jobs: int | None) -> None:
        self._alone = alone
        self._jobs = jobs or (1 if alone.target.live else processors())
        self._is_optional = jobs is None
        self._pool: ProcessPoolExecutor | None = None
        self._greeted: list[Future[None]] = []
        self._has_shared = False
        if jobs and jobs > 1:  # They had better load while the plan is made.
            self._hire()

    def play(self, batches: Sequence[Batch], scope: frozenset[str]) -> Generator[CaseJudged, None, None]:
        left, began, played, cases = deque(batches), time.monotonic(), 0, sum(batch.size for batch in batches)
        while left and not self._is_up:
            for outcome in self._alone.play([left.popleft()], scope):
                played += 1
                yield outcome
            spent = time.monotonic() - began
            is_long = spent > _SAMPLE_SECONDS and spent * (cases - played) > _WORTH_SECONDS * played
            if is_long and self._jobs > 1 and not self._pool:
                self._hire()
        if self._pool and left:
            self._has_shared = True
            yield from self._share(self._pool, list(left), scope)

    def map(self, work: Callable[[Alone, _Item], _Result], items: Sequence[_Item]) -> list[_Result]:
        if self._pool and self._is_up and len(items) > 1:
            return [_result(future) for future in [self._pool.submit(_do, work, item) for item in items]]
        return [work(self._alone, item) for item in items]

    def lines(self) -> tuple[SourceFile, ...]:
        """Of all that has been played, here and in each worker."""
        asked = [self._pool.submit(_lines) for _ in range(self._jobs)] if self._pool and self._has_shared else []
        return together(file for files in (self._alone.lines(), *map(_result, asked)) for file in files)

    def close(self) -> None:
        if self._pool:
            self._enough.set()
            self._pool.shutdown(cancel_futures=True)

    @property
    def _is_up(self) -> bool:
        """Workers that nobody asked for are used only if they could attach: some subjects cannot run twice at once."""
        greeted = (future.done() and not future.exception() for future in self._greeted)
        return bool(self._pool) and (not self._is_optional or all(greeted))

    def _hire(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._enough, self._all_asked = context.Event(), context.Barrier(self._jobs)
        arguments = (self._alone.suite, self._alone.target, self._enough, self._all_asked)
        self._pool = ProcessPoolExecutor(self._jobs, context, _start_worker, arguments)
        # A worker would run the caller's script again, and needs nothing of it.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self._greeted = [self._pool.submit(_greet) for _ in range(self._jobs)]
        finally:
            sys.modules["__main__"] = main

    def _share(
        self, pool: ProcessPoolExecutor, batches: Sequence[Batch], scope: frozenset[str]
    ) -> Iterator[CaseJudged]:
        running: deque[Future[list[CaseJudged]]] = deque()
        try:
            for batch, part in self._tasks(batches):
                running.append(pool.submit(_play, batch, scope, part))
                if len(running) > _TASKS_AHEAD_PER_JOB * self._jobs:
                    yield from _result(running.popleft())
            while running:
                yield from _result(running.popleft())
        finally:
            self._enough.set()

    def _tasks(self, batches: Sequence[Batch]) -> Iterator[tuple[Batch, slice]]:
        """The last batches are cut up, so that all workers finish together. A cut batch is generated once a piece."""
        whole = max(0, len(batches) - self._jobs + 1)
        yield from ((batch, _WHOLE) for batch in batches[:whole])
        for batch in batches[whole:]:
            width = -(-batch.size // self._jobs)
            yield from ((batch, slice(start, start + width)) for start in range(0, batch.size, width))


def processors() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1)
    return min(len(usable), _MOST_PROCESSORS)


def _result(future: Future[_Result]) -> _Result:
    try:
        return future.result()
    except BrokenProcessPool:
        raise Trouble("a worker process was killed; the machine may be short of memory for so many --jobs") from None


class _Worker:
    def __init__(self, suite: Suite, target: Target, enough: Event, all_asked: Barrier) -> None:
        self.suite, self.target, self.enough, self.all_asked = suite, target, enough, all_asked
        self._alone: Alone | None = None

    @property
    def alone(self) -> Alone:
        if self._alone is None:
            self._alone = Alone(self.suite, attach(self.suite, self.target), self.target)
            _ = self._alone.greeting
        return self._alone

    def lines(self) -> list[SourceFile]:
        return self._alone.lines() if self._alone else []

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


def _start_worker(suite: Suite, target: Target, enough: Event, all_asked: Barrier) -> None:
    global _worker
    _worker = _Worker(suite, target, enough, all_asked)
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


def _lines() -> list[SourceFile]:
    """A worker that waits here cannot take the question that is meant for another."""
    with suppress(threading.BrokenBarrierError):
        _worker.all_asked.wait(_GATHERING_SECONDS)
    return _worker.lines()


def _greet() -> None:
    _ = _worker.alone


def _do(work: Callable[[Alone, _Item], _Result], item: _Item) -> _Result:
    return work(_worker.alone, item)
