"""The host service: it holds adapters, sources and configured jobs, and runs one job at a time."""

import os
import threading
from collections.abc import Callable, Iterable
from functools import partial

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import IdSource, random_id
from mse_ref.harness2.contract import fits, limit
from mse_ref.harness2.errors import Refused
from mse_ref.harness2.job import Job, parse_job
from mse_ref.harness2.ledger import LedgerAdapter
from mse_ref.harness2.ports import Model, Signal, Source, TaskAdapter
from mse_ref.harness2.read_cache import ReadCache
from mse_ref.harness2.runner import ExperimentRunner, check_adapter, former_hashes
from mse_ref.harness2.sources import read_source
from mse_ref.harness2.views import aged, job_view, snapshot_of
from mse_ref.spec import Json

Disposer = Callable[[], None]


class Lab:
    def __init__(
        self,
        directory: str | os.PathLike[str],
        jobs: Iterable[Json] = (),
        *,
        model: Model | None = None,
        enabled: bool = False,
        clock: Clock = system_clock,
        ids: IdSource = random_id,
    ) -> None:
        """A lab that is not enabled runs nothing, and still shows what has run."""
        if enabled and model is None:
            raise Refused("disabled", "a lab cannot be enabled without a model")
        self._directory, self._model, self._enabled, self._clock, self._ids = directory, model, enabled, clock, ids
        self._jobs = _configure(jobs)
        self._adapters: dict[str, TaskAdapter] = {}
        self._sources: dict[str, tuple[Source, ReadCache[list[Json]]]] = {}
        self._views: ReadCache[list[Json]] = ReadCache(clock)
        self._changed = threading.Condition()
        self._active: Signal | None = None
        self.register_adapter(LedgerAdapter())

    def register_adapter(self, adapter: TaskAdapter) -> Disposer:
        """The disposer is refused while a job runs. Calling it a second time does nothing."""
        check_adapter(adapter)
        return self._register(self._adapters, adapter.id, adapter, needs_rest=True)

    def register_source(self, source: Source) -> Disposer:
        source_id = getattr(source, "id", None)
        if not (isinstance(source_id, str) and fits("common#/$defs/id", source_id)):
            raise Refused("invalid-registration", f"{source_id!r:.120} is not a valid id for a source")
        if not callable(getattr(source, "snapshot", None)):
            raise Refused("invalid-registration", "the source has no snapshot method")
        return self._register(self._sources, source_id, (source, ReadCache(self._clock)), needs_rest=False)

    def run(self, session_id: str, job_id: str, signal: Signal | None = None) -> Json:
        """Run a job that is configured for this session. The result comes as views show it, without the reason."""
        own = Signal()
        with self._changed:
            job, runner = self._admit(session_id, job_id)
            self._active = own
        try:
            with (signal or Signal()).notifying(own.cancel):
                result = runner.run(job.wire, own)
        finally:
            with self._changed:
                self._active = None
                self._views.clear()
                self._changed.notify_all()
        result["gate"].pop("reason", None)
        return result

    def snapshot(self, session_id: str) -> Json:
        jobs = [job for job in self._jobs.values() if job.session_id == session_id]
        views = self._views.get(session_id, lambda: [self._view(job) for job in jobs])
        rows = [
            row
            for source, cache in list(self._sources.values())
            for row in cache.get(session_id, partial(read_source, source, session_id))
        ]
        now = self._clock()
        return snapshot_of(views, now, enabled=self._enabled) | {"external": [aged(row, now) for row in rows]}

    def close(self) -> None:
        """Cancel the running job, wait until its journal is settled, and run nothing more."""
        with self._changed:
            self._enabled = False
            if self._active is not None:
                self._active.cancel()
            self._changed.wait_for(lambda: self._active is None)

    def _admit(self, session_id: str, job_id: str) -> tuple[Job, ExperimentRunner]:
        if not self._enabled or self._model is None:
            raise Refused("disabled", "this lab is not enabled")
        if (job := self._jobs.get((session_id, job_id))) is None:
            raise Refused("unknown-job", f"no job {job_id!r:.120} is configured for this session")
        if (adapter := self._adapters.get(job.adapter)) is None:
            raise Refused("unknown-adapter", f"the adapter {job.adapter} is not registered")
        if self._active is not None:
            raise Refused("busy", "this lab is running a job")
        runner = ExperimentRunner(self._directory, model=self._model, adapter=adapter, clock=self._clock, ids=self._ids)
        return job, runner

    def _view(self, job: Job) -> Json:
        adapter, model = self._adapters.get(job.adapter), self._model
        if adapter is None or model is None:
            return job_view(self._directory, job, [])
        current = job.configuration_hash(model.id, adapter.version)
        return job_view(self._directory, job, [current, *former_hashes(job, model, adapter)])

    def _register(self, table: Json, name: str, entry: object, *, needs_rest: bool) -> Disposer:
        with self._changed:
            if name in table:
                raise Refused("invalid-registration", f"the id {name} is taken")
            table[name] = entry
        disposed = False

        def dispose() -> None:
            nonlocal disposed
            with self._changed:
                if disposed:
                    return
                if needs_rest and self._active is not None:
                    raise Refused("busy", "an adapter cannot be removed while a job runs")
                del table[name]
                disposed = True

        return dispose


def _configure(wires: Iterable[Json]) -> dict[tuple[str, str], Job]:
    jobs: dict[tuple[str, str], Job] = {}
    for job in map(parse_job, wires):
        if (job.session_id, job.id) in jobs:
            raise Refused("invalid-job", f"the job {job.id} is configured twice for one session")
        if len(jobs) == limit("lab_jobs_max"):
            raise Refused("invalid-job", f"a lab holds at most {limit('lab_jobs_max')} jobs")
        jobs[job.session_id, job.id] = job
    return jobs
