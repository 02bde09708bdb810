"""Faults written from the contract and the requirements, before this role had scenarios or checks."""

import shutil
from contextlib import suppress
from typing import Any

from mse_conform.mutants.experiment_runner.parts import Runner, binding_of
from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import Refused, Signal, Stopped
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("H2-BLOCK-01")
class TrustsHoldoutHashes(Runner):
    """Checks candidateHash during the search, and not on holdout trials."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        bound, held_out = binding_of(trial), trial["fixture"]["id"] != self.job["train"]["id"]
        receipt = super().execute(trial, signal)
        return receipt | {"candidateHash": bound["candidateHash"]} if held_out and receipt else receipt


@mutant.fails("H2-BLOCK-01")
class ChecksOnlyWhatIsThere(Runner):
    """Compares a binding only when the receipt has it."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        bound, receipt = binding_of(trial), super().execute(trial, signal)
        return receipt and bound | receipt


@mutant.fails("H2-BLOCK-02")
class ExcusesFailedTrials(Runner):
    """Demands a settled cleanup only of a trial that succeeded."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        receipt = super().execute(trial, signal)
        return receipt | {"cleanup": "settled"} if receipt and receipt.get("outcome") != "success" else receipt


@mutant.fails("H2-REPLAY-01")
class RestartsACancelledJob(Runner):
    """Sees no harm in a job that was cancelled, and forgets it."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        try:
            return super().run(job, signal)
        except Stopped as stopped:
            if stopped.status == "cancelled":
                shutil.rmtree(self.folder(job).path)
            raise


@mutant.fails("H2-REPLAY-03")
class IdentityWithoutHoldout(Runner):
    """Leaves the holdout cases out of a job's identity."""

    def _configuration_hash(self, job: Any) -> str:
        return str(self.artifact_hash([{**job.wire, "holdout": None}, self._model.id, self.version]))


@mutant.fails("H2-LESSON-03")
class RemembersOnlySuccess(Runner):
    """Writes memory only for an eligible run."""

    def remember(self, record: Json, signal: Signal) -> None:
        if record["result"]["gate"]["eligible"]:
            super().remember(record, signal)


@mutant.fails("H2-REPLAY-01")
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


@mutant.fails("H2-VERDICT-01")
class TruthyGate(Runner):
    """Takes any truthy `eligible` for a pass."""

    def compare(self, evidence: Json) -> Any:
        gate = super().compare(evidence)
        return gate and gate | {"eligible": bool(gate.get("eligible"))}
