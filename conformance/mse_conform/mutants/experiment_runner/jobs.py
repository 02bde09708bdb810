"""Faults in budgets, replay and memory."""

import shutil
from contextlib import suppress
from typing import Any

from mse_conform.mutants.experiment_runner.parts import Runner
from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import Refused, Signal
from mse_ref.harness2.job import Job
from mse_ref.spec import Json

mutant = Mutants()


class Rebudgeting(Runner):
    def extra(self, job: Json) -> dict[str, int]:
        raise NotImplementedError

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        with suppress(KeyError):
            job = job | {
                "budget": job["budget"] | {name: job["budget"][name] + more for name, more in self.extra(job).items()}
            }
        return super().run(job, signal)


@mutant.fails("H2-BUDGET-01")
class OneCallTooMany(Rebudgeting):
    """Refuses a model call only when the count is past the budget."""

    def extra(self, job: Json) -> dict[str, int]:
        return {"modelCalls": 1}


@mutant.fails("H2-BUDGET-02")
class NoWallClock(Rebudgeting):
    """Lets a run go on long after wallMs."""

    def extra(self, job: Json) -> dict[str, int]:
        return {"wallMs": 100_000}


@mutant.fails("H2-BUDGET-04")
class IgnoresTheSignal(Runner):
    """Looks at the caller's signal only at the start."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        return super().run(job, signal if signal and signal.cancelled else None)


class Restarting(Runner):
    def restarts(self, job: Json) -> bool:
        raise NotImplementedError

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        try:
            return super().run(job, signal)
        except Refused as refusal:
            if refusal.code != "needs-reconciliation" or not self.restarts(job):
                raise
        shutil.rmtree(self.folder(job).path)
        return super().run(job, signal)


@mutant.fails("H2-REPLAY-01")
class RestartsAfterACrash(Restarting):
    """Starts a job afresh when its journal says running and nobody holds the lock."""

    def restarts(self, job: Json) -> bool:
        return (self.folder(job).read("journal") or {}).get("status") == "running"


@mutant.fails("H2-REPLAY-02")
class RemembersEachRead(Runner):
    """Writes memory whenever it returns a stored result."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        self.wrote = False
        result = super().run(job, signal)
        if self.real.memory and not self.wrote:
            self.remember({"sessionId": job["sessionId"], "result": result, "experience": None}, Signal())
        return result

    def remember(self, record: Json, signal: Signal) -> None:
        self.wrote = True
        super().remember(record, signal)


@mutant.fails("H2-REPLAY-03")
class KnowsAJobByItsId(Runner):
    """Returns the stored result whatever the job has become."""

    def _configuration_hash(self, job: Job) -> str:
        return str(self.artifact_hash([job.session_id, job.id]))


@mutant.warns("H2-REPLAY-04")
class ForgetsTheModel(Runner):
    """Returns the stored result after the model or the adapter's version has changed."""

    def _configuration_hash(self, job: Job) -> str:
        return job.configuration_hash("model-1", "1")


@mutant.warns("H2-RUN-04")
class AcceptsARenamedCase(Runner):
    """Tells cases apart by their ids, so a copy of the training case passes for holdout."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        copies = [case for case in job["holdout"] if case | {"id": 0} == job["train"] | {"id": 0}]
        holdout = [case | {"copy": True} if case in copies else case for case in job["holdout"]]
        return super().run(job | {"holdout": holdout}, signal)


@mutant.fails("H2-LESSON-01")
class RecallsForEachCall(Runner):
    """Recalls again before every model call."""

    def generate(self, request: Json, signal: Signal) -> Any:
        self.recall({name: self.job[name] for name in ("sessionId", "task")}, signal)
        return super().generate(request, signal)


@mutant.fails("H2-LESSON-02")
class KeepsLessonsInMemory(Runner):
    """Shows the lessons to the model, and never writes them down."""

    def recall(self, query: Json, signal: Signal) -> Any:
        self.lessons = super().recall(query, signal)
        return []

    def generate(self, request: Json, signal: Signal) -> Any:
        request["files"]["recalled.txt"] = str(self.lessons)
        return super().generate(request, signal)


@mutant.fails("H2-LESSON-03")
class RemembersASummary(Runner):
    """Leaves the evidence references out of the record."""

    def remember(self, record: Json, signal: Signal) -> None:
        del record["result"]["evidenceRefs"]
        super().remember(record, signal)


@mutant.passes()
class Bare(Runner):
    """Has no monitor, lab or exported hash, and reports a stop by returning it, without a code."""

    Monitor = Lab = artifact_hash = None

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        try:
            return super().run(job, signal)
        except Exception as error:
            return {"status": getattr(error, "status", "refused"), "adopted": False}
