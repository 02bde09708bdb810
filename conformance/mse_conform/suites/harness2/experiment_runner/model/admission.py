"""Whether a job may start at all."""

import json
from typing import NamedTuple

from mse_conform.suites.harness2.experiment_runner.jobs import ADAPTER, REJECTED
from mse_conform.suites.harness2.reading import limit, misfit, size_of, text_of
from mse_ref.spec import Json


class Refusal(NamedTuple):
    why: str
    codes: tuple[str, ...]
    """Any of these is a right code for it."""


def flaw_in(job: Json) -> str:
    """Why the job is invalid; empty if it is valid."""
    if problem := misfit("job", job):
        return problem
    cases = [job["train"], *job["holdout"]]
    needed = limit("trials_per_step") * job["k"] + limit("trials_per_holdout_case") * len(job["holdout"])
    contents = {json.dumps(case | {"id": None}, sort_keys=True) for case in cases}
    flaws = {
        "it is over job_bytes_max": size_of(job) > limit("job_bytes_max"),
        "its baseline is over files_bytes_max": size_of(job["baseline"]) > limit("files_bytes_max"),
        "an editable file is not in its baseline": not set(job["editable"]) <= set(job["baseline"]),
        "two of its cases share an id": len({case["id"] for case in cases}) < len(cases),
        "its cases do not share an environment": len({case["environmentId"] for case in cases}) > 1,
        "two of its cases differ only in their id": len(contents) < len(cases),
        f"it needs {needed} trials, which its budget does not allow": job["budget"]["trials"] < needed,
    }
    return next((flaw for flaw, present in flaws.items() if present), "")


def objection_to(job: Json, cancelled: bool) -> Refusal | None:
    if flaw := flaw_in(job):
        return Refusal(f"the job is invalid ({flaw})", ("invalid-job",))
    if job["adapter"] != ADAPTER:
        return Refusal("the job names another adapter", ("adapter-mismatch",))
    if REJECTED in text_of(job["baseline"]):
        return Refusal("validate rejects the baseline", ("invalid-baseline",))
    return Refusal("the signal was already cancelled", ("already-cancelled",)) if cancelled else None
