"""Faults in what a runner accepts from its ports, and in what it gives them."""

from contextlib import suppress
from typing import Any

from mse_conform.mutants.experiment_runner.parts import Runner, binding_of
from mse_conform.mutants.experiment_runner.ports import Trusting, pythons_hash
from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import Signal
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


def failed(trial: Json) -> Json:
    return binding_of(trial) | {"cleanup": "settled", "outcome": "failed", "metrics": {}}


@mutant.fails("H2-BLOCK-01")
class TrustsTheTrialId(Trusting):
    """Never compares trialId."""

    field = "trialId"


@mutant.fails("H2-BLOCK-02")
class SearchesForSettled(Runner):
    """Takes any `cleanup` that holds the word, such as "unsettled"."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        receipt = super().execute(trial, signal)
        return receipt | {"cleanup": "settled"} if receipt and "settled" in str(receipt.get("cleanup")) else receipt


@mutant.fails("H2-BLOCK-02")
class AnErrorIsAFailedTrial(Runner):
    """Counts a trial that raised as failed, and goes on."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        with suppress(Exception):
            return super().execute(trial, signal)
        return failed(trial)


@mutant.fails("H2-VERDICT-02")
class OneHoldoutCase(Runner):
    """Gives compare the first holdout case alone."""

    def compare(self, evidence: Json) -> Any:
        return super().compare(evidence | {"holdout": evidence["holdout"][:1]})


@mutant.fails("H2-VERDICT-04")
class UpdatesTheBaseline(Runner):
    """Writes the winning files into the host's job."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        result = super().run(job, signal)
        job["baseline"].update((self.selection(job) or {})["artifacts"])
        return result


@mutant.fails("H2-RUN-01")
class ExpectsPythonsHash(Runner):
    """Compares candidateHash with a hash of json.dumps, which escapes text outside ASCII."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        expected, receipt = pythons_hash(trial["candidate"]), super().execute(trial, signal)
        return receipt if receipt["candidateHash"] == expected else None


@blind.fails("H2-BLOCK-01")
class TrustsHoldoutHashes(Runner):
    """Checks candidateHash during the search, and not on holdout trials."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        bound, held_out = binding_of(trial), trial["fixture"]["id"] != self.job["train"]["id"]
        receipt = super().execute(trial, signal)
        return receipt | {"candidateHash": bound["candidateHash"]} if held_out and receipt else receipt


@blind.fails("H2-BLOCK-01")
class ChecksOnlyWhatIsThere(Runner):
    """Compares a binding only when the receipt has it."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        bound, receipt = binding_of(trial), super().execute(trial, signal)
        return receipt and bound | receipt


@blind.fails("H2-BLOCK-02")
class ExcusesFailedTrials(Runner):
    """Demands a settled cleanup only of a trial that succeeded."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        receipt = super().execute(trial, signal)
        return receipt | {"cleanup": "settled"} if receipt and receipt.get("outcome") != "success" else receipt


@blind.fails("H2-VERDICT-01")
class TruthyGate(Runner):
    """Takes any truthy `eligible` for a pass."""

    def compare(self, evidence: Json) -> Any:
        gate = super().compare(evidence)
        return gate and gate | {"eligible": bool(gate.get("eligible"))}
