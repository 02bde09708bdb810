"""Faults in `compare`."""

from typing import Any

from mse_conform.mutants.registry import Mutants
from mse_conform.suites.harness2.task_adapter.reference import Ledger
from mse_ref.harness2 import Signal
from mse_ref.harness2.receipts import all_succeeded, pairs
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("H2-GATE-01")
class ReasonInProse(Ledger):
    """Explains itself in a sentence."""

    def compare(self, evidence: Json) -> Json:
        return super().compare(evidence) | {"reason": "The candidate looks better to me."}


@mutant.warns("H2-GATE-02")
class ReasonInCapitals(Ledger):
    """Has codes that the public runner refuses."""

    def compare(self, evidence: Json) -> Json:
        gate = super().compare(evidence)
        return gate | {"reason": gate["reason"].upper()}


@mutant.fails("H2-GATE-03")
class AlwaysEligible(Ledger):
    """Passes everything."""

    def compare(self, evidence: Json) -> Json:
        return {"eligible": True, "reason": "fine"}


@mutant.warns("H2-GATE-04")
class IgnoresTheTrainingCase(Ledger):
    """Judges by the holdout cases alone."""

    def compare(self, evidence: Json) -> Json:
        return super().compare({**evidence, "train": evidence["holdout"][0]})


@mutant.fails("H2-GATE-05")
class AlwaysTriesTheBaseline(Ledger):
    """Binds the receipt to the candidate, and measures the baseline."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        baseline = super().execute({**trial, "candidate": self.sample()["baseline"]}, signal)
        return super().execute(trial, signal) | {"metrics": baseline["metrics"]}


@mutant.passes()
class Threshold(Ledger):
    """Passes any candidate whose error is 0 everywhere, improved or not. Its sample has no hints."""

    def sample(self) -> Any:
        return {key: value for key, value in super().sample().items() if key != "conformance"}

    def compare(self, evidence: Json) -> Json:
        exact = all_succeeded(evidence) and all(new["metrics"]["absoluteError"] == 0 for _, new in pairs(evidence))
        return {"eligible": exact, "reason": "exact" if exact else "inexact"}
