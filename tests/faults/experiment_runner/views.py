"""Faults of a monitor or a lab."""

from collections.abc import Callable
from typing import Any

from mse_conform.mutants.experiment_runner.parts import Runner
from mse_conform.mutants.registry import Mutants
from mse_ref import harness2
from mse_ref.spec import Json

mutant = Mutants()


class _Copying(harness2.Lab):
    def snapshot(self, session_id: str) -> Json:
        snapshot = super().snapshot(session_id)
        for row in snapshot["external"]:
            source: Any = self._sources[row["source"]][0]
            if row["status"] == "completed":
                row.update(next(given for given in source.snapshot(session_id) if given["id"] == row["id"]))
        return snapshot


@mutant.fails("H2-VERDICT-04")
class CopiesASourcesAdopted(Runner):
    """Its lab spreads a source's row over its own fields."""

    Lab = _Copying


class _Forgetful(harness2.Lab):
    def register_adapter(self, adapter: harness2.TaskAdapter) -> Callable[[], None]:
        vars(adapter).pop("memory", None)
        return super().register_adapter(adapter)


@mutant.fails("H2-LESSON-01")
class IgnoresTheAdaptersMemory(Runner):
    """Its lab runs a job without the memory port that the job's adapter brought."""

    Lab = _Forgetful
