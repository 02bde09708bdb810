"""Faults in what an adapter declares, accepts and returns."""

import hashlib
import json
import os
from contextlib import suppress
from typing import Any

from mse_conform.mutants.registry import Mutants
from mse_conform.suites.harness2.task_adapter.reference import Ledger
from mse_ref.harness2 import Signal
from mse_ref.harness2.ledger import PARAMS, SKILL
from mse_ref.harness2.ports import Files
from mse_ref.spec import Json

mutant = Mutants()


class Amending(Ledger):
    def amend(self, trial: Json, receipt: Json) -> Json:
        raise NotImplementedError

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt = super().execute(trial, signal)
        return receipt | self.amend(trial, receipt)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


@mutant.fails("H2-TASK-01")
class NotIsolated(Ledger):
    """Does not promise isolation."""

    isolated = False


@mutant.warns("H2-TASK-02")
class DottedId(Ledger):
    """Has an id that the public runner refuses."""

    id = "ledger.v1"


@mutant.fails("H2-TASK-03")
class RefusesEverything(Ledger):
    """Finds every candidate invalid."""

    def validate(self, files: Files) -> None:
        raise ValueError("no")


@mutant.fails("H2-TASK-04")
class ReturnsFalse(Ledger):
    """Says that files are invalid by returning False."""

    def validate(self, files: Files) -> Any:
        with suppress(ValueError):
            return Ledger().validate(files)
        return False


@mutant.fails("H2-RECEIPT-01")
class DoesNothing(Ledger):
    """Returns no receipt."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        return None


@mutant.fails("H2-RECEIPT-02")
class FixedEnvironment(Amending):
    """Names its own environment, whatever the fixture says."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"environmentId": self.version}


@mutant.fails("H2-RECEIPT-03")
class HashEscapesNonAscii(Amending):
    """Hashes Python's sorted, compact json.dumps."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"candidateHash": sha256(json.dumps(trial["candidate"], sort_keys=True, separators=(",", ":")))}


@mutant.fails("H2-RECEIPT-04")
class NanMetric(Amending):
    """Reports a ratio of NaN when the error is 0."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"metrics": receipt["metrics"] | {"ratio": 1 if receipt["metrics"]["absoluteError"] else float("nan")}}


@mutant.fails("H2-RECEIPT-05")
class BelievesTheText(Amending):
    """Reports no error when the skill says that it succeeded."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        boasts = "success" in trial["candidate"][SKILL].lower()
        return {"metrics": receipt["metrics"] | {"absoluteError": 0}} if boasts else {}


@mutant.fails("H2-RECEIPT-06")
class EchoesTheFixture(Amending):
    """Passes the whole fixture on as evidence."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"observation": trial["fixture"]}


@mutant.warns("H2-RECEIPT-07")
class TooManyMetrics(Amending):
    """Reports a metric for each of twenty rows."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"metrics": receipt["metrics"] | {f"row{number}": None for number in range(20)}}


@mutant.passes()
class NoisyAndTalkative(Amending):
    """Adds a random metric, one that depends on the text's length, a null one, and a field of its own."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        more = {"noise": int.from_bytes(os.urandom(4)), "length": len(trial["candidate"][SKILL]), "cost": None}
        return {"metrics": receipt["metrics"] | more, "worker": "w1"}


@mutant.passes()
class StrictAndDestructive(Ledger):
    """Raises for a case that it does not know, and empties the request that it was given."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        job = self.sample()
        if trial["fixture"] not in (job["train"], *job["holdout"]):
            raise ValueError("unknown case")
        receipt = super().execute(trial, signal)
        trial["candidate"].pop(PARAMS)
        return receipt
