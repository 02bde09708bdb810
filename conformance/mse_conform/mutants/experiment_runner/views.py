"""Faults of a monitor or a lab."""

import time
from collections.abc import Callable

from mse_conform.mutants.experiment_runner.parts import Runner
from mse_conform.mutants.registry import Mutants
from mse_ref import harness2
from mse_ref.spec import Json

mutant = Mutants()


class _Eager(harness2.Monitor):
    def _read(self, session_id: str) -> list[Json]:
        for job in self._jobs:
            if job.session_id == session_id and self._runner.selection(job.wire) is None:
                self._runner.run(job.wire)
        return super()._read(session_id)


@mutant.fails("H2-VIEW-01")
class RunsWhatItShows(Runner):
    """Its monitor learns a job's state by running the job."""

    Monitor = _Eager


class _Careless(harness2.Monitor):
    def snapshot(self, session_id: str) -> Json:
        snapshot = super().snapshot(session_id)
        snapshot["jobs"] = [view for one in {job.session_id for job in self._jobs} for view in self._read(one)]
        return snapshot | {"tasks": [job.brief.task for job in self._jobs]}


@mutant.warns("H2-PRIVACY-02")
class ShowsEverything(Runner):
    """Its monitor shows every session's jobs with their tasks, and a run that has gone quiet as running."""

    Monitor = _Careless


class _Keeping(harness2.Lab):
    def register_source(self, source: harness2.Source) -> Callable[[], None]:
        super().register_source(source)
        return lambda: None


@mutant.fails("H2-LAB-01")
class KeepsDisposedSources(Runner):
    """Its lab's disposer does nothing."""

    Lab = _Keeping


class _LastGood:
    def __init__(self, source: harness2.Source) -> None:
        self.id, self._source = source.id, source
        self._rows: list[Json] = []

    def snapshot(self, session_id: str) -> list[Json]:
        try:
            self._rows = self._source.snapshot(session_id)
        except Exception:
            return [row | {"updatedAt": round(time.time() * 1000)} for row in self._rows]
        return self._rows


class _Remembering(harness2.Lab):
    def register_source(self, source: harness2.Source) -> Callable[[], None]:
        return super().register_source(_LastGood(source))


@mutant.fails("H2-LAB-02")
class ShowsTheLastGoodRows(Runner):
    """Its lab goes on showing a source's rows, freshly stamped, after the source has begun to fail."""

    Lab = _Remembering
