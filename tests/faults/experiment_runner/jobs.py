"""Faults in budgets, replay and memory."""

import shutil
from contextlib import suppress
from typing import Any

from mse_conform.mutants.experiment_runner.jobs import Rebudgeting, Restarting
from mse_conform.mutants.experiment_runner.parts import Runner
from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import Refused, Signal, Stopped
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("H2-BUDGET-01")
class HoldoutIsFree(Rebudgeting):
    """Does not count the holdout trials."""

    def extra(self, job: Json) -> dict[str, int]:
        return {"trials": 2 * len(job["holdout"])}


@mutant.fails("H2-REPLAY-01")
class UnreadableIsAbsent(Restarting):
    """Takes a journal that it cannot parse for no journal."""

    def restarts(self, job: Json) -> bool:
        with suppress(ValueError):
            self.folder(job).read("journal")
            return False
        return True


@mutant.fails("H2-RUN-01")
class NeedsMemory(Runner):
    """Takes the optional memory port for granted."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        self._memory = self
        return super().run(job, signal)


@blind.fails("H2-REPLAY-01")
class RestartsACancelledJob(Runner):
    """Sees no harm in a job that was cancelled, and forgets it."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        try:
            return super().run(job, signal)
        except Stopped as stopped:
            if stopped.status == "cancelled":
                shutil.rmtree(self.folder(job).path)
            raise


@blind.fails("H2-REPLAY-03")
class IdentityWithoutHoldout(Runner):
    """Leaves the holdout cases out of a job's identity."""

    def _configuration_hash(self, job: Any) -> str:
        return str(self.artifact_hash([{**job.wire, "holdout": None}, self._model.id, self.version]))


@blind.fails("H2-LESSON-03")
class RemembersOnlySuccess(Runner):
    """Writes memory only for an eligible run."""

    def remember(self, record: Json, signal: Signal) -> None:
        if record["result"]["gate"]["eligible"]:
            super().remember(record, signal)


@blind.fails("H2-REPLAY-01")
class FinishesTheMemoryWrite(Runner):
    """Finds a run that died while remembering, writes memory again and calls the job completed."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        with suppress(Refused, ValueError):
            journal = self.folder(job).read("journal")
            if journal and journal["result"] and journal["memory"] == "pending":
                result: Json = journal["result"]
                self.remember({"sessionId": job["sessionId"], "result": result, "experience": None}, Signal())
                return result
        return super().run(job, signal)
