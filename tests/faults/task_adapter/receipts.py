"""Faults in what an adapter declares, accepts and returns."""

import json
import os
import unicodedata

from mse_conform.mutants.registry import Mutants
from mse_conform.mutants.task_adapter.receipts import Amending, sha256
from mse_conform.suites.harness2.task_adapter.reference import Ledger
from mse_ref.harness2 import Signal, artifact_hash
from mse_ref.harness2.ports import Files
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("H2-TASK-04")
class ValidatesOnlyInExecute(Ledger):
    """Accepts anything, and raises once the trial has begun. Its sample lists nothing to reject."""

    def sample(self) -> Json:
        return {**super().sample(), "conformance": {}}

    def validate(self, files: Files) -> None:
        pass

    def execute(self, trial: Json, signal: Signal) -> Json:
        return Ledger().execute(trial, signal)


@mutant.fails("H2-RECEIPT-01")
class CleanupPending(Amending):
    """Never confirms its cleanup."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"cleanup": "pending"}


@mutant.fails("H2-RECEIPT-02")
class CachesReceipts(Amending):
    """Answers a repeated candidate and case with the earlier receipt."""

    def __init__(self) -> None:
        self.seen: dict[str, Json] = {}

    def amend(self, trial: Json, receipt: Json) -> Json:
        return self.seen.setdefault(artifact_hash([trial["candidate"], trial["fixture"]]), receipt)


@mutant.fails("H2-RECEIPT-03")
class HashKeepsKeyOrder(Amending):
    """Hashes the files in the order given."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"candidateHash": sha256(json.dumps(trial["candidate"], ensure_ascii=False, separators=(",", ":")))}


@mutant.fails("H2-RECEIPT-03")
class HashNormalises(Amending):
    """Puts the text in NFC before it hashes."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        files = {path: unicodedata.normalize("NFC", text) for path, text in trial["candidate"].items()}
        return {"candidateHash": artifact_hash(files)}


@mutant.fails("H2-RECEIPT-04")
class BooleanMetric(Amending):
    """Reports a yes or no as a boolean."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"metrics": receipt["metrics"] | {"exact": not receipt["metrics"]["absoluteError"]}}


@mutant.fails("H2-RECEIPT-06")
class ObservesItsKeys(Amending):
    """Puts its model settings, key included, into the observation."""

    def amend(self, trial: Json, receipt: Json) -> Json:
        return {"observation": {name: value for name, value in os.environ.items() if name == "OPENAI_API_KEY"}}
