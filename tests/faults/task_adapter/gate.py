"""Faults in `compare`."""

import math

from mse_conform.mutants.registry import Mutants
from mse_conform.suites.harness2.task_adapter.reference import Ledger
from mse_ref.harness2 import Signal
from mse_ref.harness2.receipts import pairs
from mse_ref.spec import Json

mutant = Mutants()


def _trials(evidence: Json) -> list[Json]:
    return [trial for pair in pairs(evidence) for trial in pair]


@mutant.fails("H2-GATE-01")
class EligibleAsANumber(Ledger):
    """Returns 1 and 0."""

    def compare(self, evidence: Json) -> Json:
        gate = super().compare(evidence)
        return gate | {"eligible": int(gate["eligible"])}


@mutant.warns("H2-GATE-04")
class NullWouldBeZero(Ledger):
    """Would read an unknown error as none, and always knows the error."""

    def compare(self, evidence: Json) -> Json:
        for trial in _trials(evidence):
            trial["metrics"]["absoluteError"] = trial["metrics"]["absoluteError"] or 0
        return super().compare(evidence)


class MayNotMeasure(Ledger):
    """Cannot tell the error of one rule."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt = super().execute(trial, signal)
        if receipt["observation"]["include"] == "absolute":
            receipt["metrics"]["absoluteError"] = None
        return receipt


@mutant.fails("H2-GATE-03")
class NullIsZero(MayNotMeasure, NullWouldBeZero):
    """Reads an unknown error as none."""


@mutant.fails("H2-GATE-03")
class IgnoresOutcomes(Ledger):
    """Trusts the metrics of a trial that failed. Its sample names no improved edit."""

    def sample(self) -> Json:
        return {**super().sample(), "conformance": {}}

    def compare(self, evidence: Json) -> Json:
        for trial in _trials(evidence):
            trial["outcome"] = "success"
        return super().compare(evidence)


@mutant.fails("H2-GATE-03")
class FirstHoldoutOnly(Ledger):
    """Looks at the first holdout case alone."""

    def compare(self, evidence: Json) -> Json:
        return super().compare({**evidence, "holdout": evidence["holdout"][:1]})


class HigherIsBetter(MayNotMeasure):
    """Reports a score, which a null that is read as 0 can beat."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt = super().execute(trial, signal)
        error = receipt["metrics"]["absoluteError"]
        return receipt | {"metrics": {"score": None if error is None else 1 / (1 + error)}}

    def baseline_score(self, trial: Json) -> float:
        return float(trial["metrics"]["score"]) if trial["outcome"] == "success" else math.inf

    def compare(self, evidence: Json) -> Json:
        better = all(
            new["outcome"] == "success" and (new["metrics"]["score"] or 0) > self.baseline_score(old)
            for old, new in pairs(evidence)
        )
        return {"eligible": better, "reason": "better" if better else "no-better"}


@mutant.fails("H2-GATE-03")
class BeatsAnUnmeasuredBaseline(HigherIsBetter):
    """Reads the baseline's null score as 0."""

    def baseline_score(self, trial: Json) -> float:
        return (trial["metrics"]["score"] or 0) if trial["outcome"] == "success" else math.inf


@mutant.fails("H2-GATE-03")
class GuardsTheWrongMetric(NullIsZero):
    """Looks for null in the count of rows, and reads an unknown error as none."""

    def compare(self, evidence: Json) -> Json:
        if any(trial["metrics"]["rows"] is None for trial in _trials(evidence)):
            return {"eligible": False, "reason": "unknown-evidence"}
        return super().compare(evidence)
