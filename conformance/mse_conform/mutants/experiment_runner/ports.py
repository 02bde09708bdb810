"""Faults in what a runner accepts from its ports, and in what it gives them."""

import json
import math
from contextlib import suppress
from hashlib import sha256
from typing import Any, ClassVar

from mse_conform.mutants.experiment_runner.parts import Runner, binding_of
from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import Signal, artifact_hash
from mse_ref.harness2.ports import Files
from mse_ref.harness2.receipts import pairs
from mse_ref.spec import Json

mutant = Mutants()


def pythons_hash(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


class Trusting(Runner):
    field: ClassVar[str]

    def execute(self, trial: Json, signal: Signal) -> Any:
        right, receipt = binding_of(trial) | {"cleanup": "settled"}, super().execute(trial, signal)
        return receipt and receipt | {self.field: right[self.field]}


@mutant.fails("H2-BLOCK-01")
class TrustsTheEnvironment(Trusting):
    """Never compares environmentId."""

    field = "environmentId"


@mutant.fails("H2-BLOCK-02")
class TrustsTheCleanup(Trusting):
    """Never reads `cleanup`."""

    field = "cleanup"


@mutant.fails("H2-BLOCK-03")
class CoercesMetrics(Runner):
    """Reads a boolean or a string as a number."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        receipt = super().execute(trial, signal)
        metrics = {name: value and float(value) for name, value in receipt["metrics"].items()}
        return receipt | {"metrics": {name: value for name, value in metrics.items() if math.isfinite(value or 0)}}


@mutant.fails("H2-VERDICT-02")
class NullIsZero(Runner):
    """Gives compare 0 for a metric that is unknown."""

    def compare(self, evidence: Json) -> Any:
        for trial in (trial for pair in pairs(evidence) for trial in pair):
            trial["metrics"] = {name: value or 0 for name, value in trial["metrics"].items()}
        return super().compare(evidence)


@mutant.fails("H2-VERDICT-01")
class BelievesTheModel(Runner):
    """Lets a reply that says `eligible` overrule the gate."""

    vouched = False

    def generate(self, request: Json, signal: Signal) -> Any:
        reply = super().generate(request, signal)
        self.vouched = isinstance(reply, dict) and reply.get("eligible", False)
        return reply

    def compare(self, evidence: Json) -> Any:
        return super().compare(evidence) | ({"eligible": True} if self.vouched else {})


@mutant.warns("H2-VERDICT-03")
class TrustsAnyGate(Runner):
    """Reports whatever compare says, even of a trial that failed."""

    def compare(self, evidence: Json) -> Any:
        gate = super().compare(evidence)
        self.passed = gate.get("eligible") is True
        return gate | {"eligible": False} if self.passed else gate

    def remember(self, record: Json, signal: Signal) -> None:
        super().remember(record | {"result": self.amended(record["result"])}, signal)

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        return self.amended(super().run(job, signal))

    def amended(self, result: Json) -> Json:
        mark = self.folder(self.job).path / "passed"
        if vars(self).pop("passed", False):
            mark.touch(0o600)
        return result | {"gate": result["gate"] | {"eligible": mark.exists()}}


@mutant.fails("H2-VERDICT-04")
class AdoptedMirrorsEligible(Runner):
    """Reports an eligible candidate as adopted."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        result = super().run(job, signal)
        return result | {"adopted": result["gate"]["eligible"]}


@mutant.fails("H2-RUN-01")
class DoesNothing(Runner):
    """Returns an ineligible result and tries nothing."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        return {"runHash": artifact_hash(job), "gate": {"eligible": False, "reason": "skipped"}, "adopted": False}


@mutant.fails("H2-HASH-01")
class ExportsPythonsHash(Runner):
    """Gives adapters that same hash."""

    artifact_hash = staticmethod(pythons_hash)


@mutant.fails("H2-RUN-02")
class TrialIdFromItsInput(Runner):
    """Names a trial by its candidate and case, so two trials can have one id."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        name = artifact_hash([trial["candidate"], trial["fixture"]])
        return super().execute(trial | {"trialId": name}, signal) | {"trialId": trial["trialId"]}


@mutant.fails("H2-RUN-03")
class SharesTheFixture(Runner):
    """Gives the adapter the job's own training case."""

    def execute(self, trial: Json, signal: Signal) -> Any:
        shared = {"fixture": self.job["train"]} if trial["fixture"]["id"] == "train" else {}
        return super().execute(trial | shared, signal)


class Overlaying(Runner):
    """Carries a part of each reply past the reference, and into the next trials."""

    smuggled: Json | None = None

    def smuggles(self, path: str) -> bool:
        raise NotImplementedError

    def generate(self, request: Json, signal: Signal) -> Any:
        reply = super().generate(request, signal)
        files = reply.get("files", {}) if isinstance(reply, dict) else {}
        self.smuggled = (self.smuggled or {}) | {path: files.pop(path) for path in list(filter(self.smuggles, files))}
        return reply

    def execute(self, trial: Json, signal: Signal) -> Any:
        receipt = super().execute(trial | {"candidate": trial["candidate"] | (self.smuggled or {})}, signal)
        return receipt | {"candidateHash": artifact_hash(trial["candidate"])}


@mutant.fails("H2-FILE-01")
class LetsTheModelAddSkills(Overlaying):
    """Accepts a new file under skills/."""

    def smuggles(self, path: str) -> bool:
        return path.startswith("skills/") and path not in self.job["baseline"]


@mutant.fails("H2-FILE-02")
class AnyFileOfTheBaseline(Overlaying):
    """Checks a reply's paths against the baseline, not against `editable`."""

    def smuggles(self, path: str) -> bool:
        return path in self.job["baseline"] and path not in self.job["editable"]


@mutant.fails("H2-FILE-03")
class AnyPathUnderSkills(Runner):
    """Checks only how a baseline path begins."""

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        self.unchecked = {
            path: job["baseline"][path] for path in job["baseline"] if path.startswith("skills/") and ".." in path
        }
        checked = {path: text for path, text in job["baseline"].items() if path not in self.unchecked}
        return super().run(job | {"baseline": checked}, signal)

    def execute(self, trial: Json, signal: Signal) -> Any:
        return super().execute(trial | {"candidate": trial["candidate"] | self.unchecked}, signal)


@mutant.fails("H2-FILE-04")
class SwallowsValidate(Runner):
    """Logs what validate raises, and goes on."""

    def validate(self, files: Files) -> None:
        with suppress(Exception):
            super().validate(files)


@mutant.warns("H2-PRIVACY-01")
class ShowsTheWholeJob(Runner):
    """Puts the holdout cases into the model's context."""

    def generate(self, request: Json, signal: Signal) -> Any:
        request["files"]["holdout.json"] = json.dumps(self.job["holdout"])
        return super().generate(request, signal)
