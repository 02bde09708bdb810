"""A job, checked in full before anything runs."""

from dataclasses import dataclass

from mse_ref.harness2.contract import constant, limit, require, require_size
from mse_ref.harness2.errors import Refused
from mse_ref.harness2.hashing import artifact_hash, copied
from mse_ref.harness2.ports import Files
from mse_ref.spec import Json


@dataclass(frozen=True)
class Budget:
    model_calls: int
    trials: int
    wall_ms: int
    trial_ms: int
    context_bytes: int


@dataclass(frozen=True)
class Brief:
    """The part of a job that the search may know. It has no holdout case and no session."""

    domain: str
    task: str
    baseline: Files
    editable: tuple[str, ...]
    train: Json
    mode: str
    k: int


@dataclass(frozen=True)
class Job:
    id: str
    session_id: str
    adapter: str
    brief: Brief
    holdout: tuple[Json, ...]
    budget: Budget
    lessons: tuple[Json, ...]
    wire: Json

    def configuration_hash(self, model_id: str, adapter_version: str) -> str:
        adapter = {"id": self.adapter, "version": adapter_version}
        upstream = constant("upstream_revision")
        return artifact_hash({"job": self.wire, "model": model_id, "adapter": adapter, "upstream": upstream})


_BUDGET_FIELDS = ("modelCalls", "trials", "wallMs", "trialMs", "contextBytes")


def parse_job(value: Json) -> Job:
    try:
        require_size("job_bytes_max", value, "the job")
        wire = copied(value)
        require("job", wire, "the job")
        require_size("files_bytes_max", wire["baseline"], "the baseline")
        _check_between_fields(wire)
    except ValueError as error:
        raise Refused("invalid-job", str(error)) from None
    editable = tuple(wire["editable"])
    brief = Brief(wire["domain"], wire["task"], wire["baseline"], editable, wire["train"], wire["mode"], int(wire["k"]))
    budget = Budget(*(int(wire["budget"][name]) for name in _BUDGET_FIELDS))
    lessons = tuple(wire.get("lessons", ()))
    return Job(wire["id"], wire["sessionId"], wire["adapter"], brief, tuple(wire["holdout"]), budget, lessons, wire)


def public_budget(job: Job) -> Json:
    """The five known fields, since a host may keep anything beside them."""
    return {name: job.wire["budget"][name] for name in _BUDGET_FIELDS}


def _check_between_fields(job: Json) -> None:
    if absent := [path for path in job["editable"] if path not in job["baseline"]]:
        raise ValueError(f"the editable file {absent[0]} is not in the baseline")
    cases = [job["train"], *job["holdout"]]
    if len({case["id"] for case in cases}) < len(cases):
        raise ValueError("two cases have the same id")
    if len({case["environmentId"] for case in cases}) > 1:
        raise ValueError("the cases do not share one environmentId")
    if len({artifact_hash({**case, "id": None}) for case in cases}) < len(cases):
        raise ValueError("two cases differ in nothing but their id, so one of them is not held out")
    needed = limit("trials_per_step") * job["k"] + limit("trials_per_holdout_case") * len(job["holdout"])
    if job["budget"]["trials"] < needed:
        raise ValueError(f"budget.trials is {job['budget']['trials']}, and this job needs {needed}")
