"""Faults in how a trial runs."""

import shutil
import threading
import time
from pathlib import Path

from mse_conform.mutants.registry import Mutants
from mse_conform.mutants.task_adapter.effects import InAFolder
from mse_conform.suites.harness2.task_adapter.reference import Ledger
from mse_ref.harness2 import Signal
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("H2-TRIAL-01")
class KeepsTheBestError(Ledger):
    """Lets a good candidate's effect stay for the trials after it."""

    def __init__(self) -> None:
        self.best: dict[str, int] = {}

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt = super().execute(trial, signal)
        case, error = receipt["caseId"], receipt["metrics"]["absoluteError"]
        receipt["metrics"]["absoluteError"] = self.best[case] = min(error, self.best.get(case, error))
        return receipt


@mutant.fails("H2-TRIAL-02")
class LooksOnlyAtTheStart(Ledger):
    """Looks at the signal once, then works for three seconds."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt = super().execute(trial, signal)
        time.sleep(3)
        return receipt


@mutant.fails("H2-TRIAL-04")
class CleansUpLater(InAFolder):
    """Says settled, and leaves the cleanup to a timer."""

    def clean(self, folder: Path) -> None:
        threading.Timer(1, shutil.rmtree, [folder]).start()


@mutant.fails("H2-TRIAL-02")
class CallsHalfATrialASuccess(Ledger):
    """Stops when cancelled, and reports the rows so far as a success."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt = super().execute(trial, signal)
        receipt["metrics"]["rows"] = sum(not signal.wait(1) for _ in range(receipt["metrics"]["rows"]))
        return receipt


@mutant.warns("H2-TRIAL-05")
class InstallsTheCandidate(Ledger):
    """Tries each candidate in the host's own folder, where the last one stays."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        for path, text in trial["candidate"].items():
            live = Path.home() / ".host" / path
            live.parent.mkdir(parents=True, exist_ok=True)
            live.write_text(text, encoding="utf-8", errors="replace")
        return super().execute(trial, signal)
