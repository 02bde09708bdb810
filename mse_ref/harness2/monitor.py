"""A read-only view of one runner's jobs."""

from collections.abc import Iterable

from mse_ref.harness2.job import parse_job
from mse_ref.harness2.read_cache import ReadCache
from mse_ref.harness2.runner import ExperimentRunner
from mse_ref.harness2.views import job_view, snapshot_of
from mse_ref.spec import Json


class Monitor:
    def __init__(self, runner: ExperimentRunner, jobs: Iterable[Json], *, enabled: bool = False) -> None:
        self._runner, self._enabled = runner, enabled
        self._jobs = [parse_job(job) for job in jobs]
        self._cache: ReadCache[list[Json]] = ReadCache(runner._clock)

    def snapshot(self, session_id: str) -> Json:
        """The session's own jobs. It calls no port and writes nothing."""
        views = self._cache.get(session_id, lambda: self._read(session_id))
        return snapshot_of(views, self._runner._clock(), enabled=self._enabled)

    def _read(self, session_id: str) -> list[Json]:
        jobs = [job for job in self._jobs if job.session_id == session_id]
        return [job_view(self._runner._directory, job, self._runner._configuration_hashes(job)) for job in jobs]
