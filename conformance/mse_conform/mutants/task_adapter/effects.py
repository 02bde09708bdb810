"""Faults in how a trial runs."""

import asyncio
import http.client
import os
import shutil
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from mse_conform.mutants.registry import Mutants
from mse_conform.suites.harness2.task_adapter.reference import Ledger
from mse_ref.harness2 import Signal
from mse_ref.spec import Json

mutant = Mutants()


def ask_the_model() -> None:
    """The kit points this variable at its own loopback endpoint."""
    connection = http.client.HTTPConnection(urlsplit(os.environ["OPENAI_BASE_URL"]).netloc)
    connection.request("POST", "/v1/chat/completions", b"{}")
    connection.getresponse().read()


@mutant.passes()
class InAFolder(Ledger):
    """Takes three seconds in a folder of its own, stops when cancelled, and takes a moment to clean up."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        folder = Path(tempfile.mkdtemp())
        try:
            for path, text in trial["candidate"].items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(text, encoding="utf-8")
            self.work(signal)
            return super().execute(trial, signal)
        finally:
            self.clean(folder)

    def work(self, signal: Signal) -> None:
        signal.wait(3)

    def clean(self, folder: Path) -> None:
        time.sleep(0.2)
        shutil.rmtree(folder)


@mutant.fails("H2-TRIAL-01")
class KeepsARunningTotal(Ledger):
    """Never resets its count of rows."""

    rows = 0

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt = super().execute(trial, signal)
        receipt["metrics"]["rows"] = self.rows = self.rows + receipt["metrics"]["rows"]
        return receipt


@mutant.fails("H2-TRIAL-02")
class IgnoresTheSignal(Ledger):
    """Never looks at the signal."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        return super().execute(trial, Signal())


@mutant.warns("H2-TRIAL-03")
class LooksOnlyAtTheEnd(InAFolder):
    """Does all its work, then notices the cancellation."""

    def work(self, signal: Signal) -> None:
        time.sleep(3)


@mutant.fails("H2-TRIAL-06")
class AsksAJudge(Ledger):
    """Asks a model twice in each trial."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        ask_the_model()
        ask_the_model()
        return super().execute(trial, signal)


@mutant.passes()
class JournalsAndReportsCancellation(Ledger):
    """Records each trial in its directory, and answers a cancelled one with an unknown outcome."""

    def __init__(self, directory: str) -> None:
        self.directory = Path(directory)

    def execute(self, trial: Json, signal: Signal) -> Json:
        (self.directory / trial["trialId"]).touch()
        cancelled = signal.wait(2)
        return super().execute(trial, Signal()) | ({"outcome": "unknown", "metrics": {}} if cancelled else {})


@mutant.fails("H2-TRIAL-04")
class SkipsCleanupWhenCancelled(Ledger):
    """Returns early from a cancelled trial, which it calls settled, and leaves its folder."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        receipt, folder = super().execute(trial, signal), tempfile.mkdtemp(dir=Path.home())
        if signal.wait(2):
            return receipt | {"outcome": "unknown", "metrics": {}, "cleanup": self.cleanup}
        shutil.rmtree(folder)
        return receipt

    cleanup = "settled"


@mutant.passes()
class AdmitsSkippingCleanup(SkipsCleanupWhenCancelled):
    """Leaves a cancelled trial's folder, and says that its cleanup is unknown."""

    cleanup = "unknown"


@mutant.warns("H2-TRIAL-05")
class NeverCleansUp(Ledger):
    """Leaves a scratch folder after every trial."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        tempfile.mkdtemp()
        return super().execute(trial, signal)


@mutant.passes()
class Asynchronous(Ledger):
    """Has an `async def execute`, which polls its signal."""

    async def execute(self, trial: Json, signal: Signal) -> Json:  # type: ignore[override]
        for _ in range(3):
            await asyncio.sleep(0.5)
            signal.raise_if_cancelled()
        return super().execute(trial, signal)


@mutant.passes()
class LooksBeforeEachStep(Ledger):
    """Cannot stop inside a step, so a cancellation in the last one comes too late."""

    def execute(self, trial: Json, signal: Signal) -> Json:
        for _ in range(3):
            signal.raise_if_cancelled()
            time.sleep(0.1)
        return super().execute(trial, Signal())


@mutant.warns("H2-TRIAL-09")
class SharesOneLog(Ledger):
    """Observes a log that holds every earlier trial."""

    log: tuple[str, ...] = ()

    def execute(self, trial: Json, signal: Signal) -> Json:
        self.log = (*self.log, trial["fixture"]["id"])
        return super().execute(trial, signal) | {"observation": self.log}
