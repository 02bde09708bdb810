"""A runner whose faults lie between the reference and its ports."""

from types import SimpleNamespace
from typing import Any

from mse_ref import harness2
from mse_ref.harness2 import ExperimentRunner, MemoryPort, Model, Signal, TaskAdapter
from mse_ref.harness2.folder import JobFolder
from mse_ref.harness2.job import parse_job
from mse_ref.harness2.ports import Files
from mse_ref.spec import Json


class Runner(ExperimentRunner):
    """The reference calls these methods as its ports. A mutant overrides one, or the monitor or lab."""

    Monitor: Any = harness2.Monitor
    Lab: Any = harness2.Lab
    artifact_hash: Any = staticmethod(harness2.artifact_hash)

    def __init__(self, directory: str, model: Model, adapter: TaskAdapter, memory: MemoryPort | None) -> None:
        self.real: Any = SimpleNamespace(model=model, adapter=adapter, memory=memory)
        self.id, self.version, self.isolated = adapter.id, adapter.version, adapter.isolated
        inner_model: Any = SimpleNamespace(id=model.id, generate=self.generate)
        super().__init__(directory, model=inner_model, adapter=self, memory=self if memory else None)

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        self.job = job
        return super().run(job, signal)

    def folder(self, job: Json) -> JobFolder:
        return JobFolder(self._directory, parse_job(job))

    def validate(self, files: Files) -> None:
        self.real.adapter.validate(files)

    def execute(self, trial: Json, signal: Signal) -> Any:
        return self.real.adapter.execute(trial, signal)

    def compare(self, evidence: Json) -> Any:
        return self.real.adapter.compare(evidence)

    def generate(self, request: Json, signal: Signal) -> Any:
        return self.real.model.generate(request, signal)

    def recall(self, query: Json, signal: Signal) -> Any:
        return self.real.memory.recall(query, signal)

    def remember(self, record: Json, signal: Signal) -> None:
        self.real.memory.remember(record, signal)


def binding_of(trial: Json) -> Json:
    """The four fields that bind a receipt to this trial."""
    case, files = trial["fixture"], trial["candidate"]
    names = {"trialId": trial["trialId"], "candidateHash": harness2.artifact_hash(files)}
    return names | {"caseId": case["id"], "environmentId": case["environmentId"]}
