"""What may be shown of a job: known fields of its journal, and no text."""

import os

from mse_ref.harness2.calls import TOKEN_COUNTS
from mse_ref.harness2.contract import after, constant, initial, limit
from mse_ref.harness2.folder import JobFolder
from mse_ref.harness2.hashing import copied
from mse_ref.harness2.job import Job, public_budget
from mse_ref.spec import Json

_JOURNAL_FIELDS = ("status", "phase", "startedAt", "updatedAt", "endedAt", "modelCalls", "trials", "memory")
_CALL_FIELDS = ("id", "kind", "phase", "startedAt", "endedAt", "caseId", "group", "role", "metrics")


def snapshot_of(views: list[Json], now: int, *, enabled: bool) -> Json:
    jobs = [aged(view, now) for view in views]
    return {"schema": constant("tag"), "sampledAt": now, "enabled": enabled, "scope": constant("scope"), "jobs": jobs}


def aged(view: Json, now: int) -> Json:
    """A copy of a job view or source row. One that claims to be running but has gone quiet becomes unknown."""
    view = copied(view)
    updated = view["updatedAt"]
    if view["status"] == "running" and (updated is None or now - updated > limit("stale_after_ms")):
        view.update(status=after("status", "running", "go-stale"), stale=True)
    return view


def job_view(directory: str | os.PathLike[str], job: Job, configuration_hashes: list[str]) -> Json:
    """Without a configuration hash to compare, the journal is shown as the history that it is."""
    view = {"id": job.id, "adapter": job.adapter, "mode": job.brief.mode, "k": job.brief.k}
    try:
        journal = JobFolder(directory, job).read("journal")
    except ValueError:
        return view | unknown_view()
    if journal is None:
        return view | {"status": initial("status"), "phase": initial("phase"), "updatedAt": None, "result": None}
    if configuration_hashes and journal["configurationHash"] not in configuration_hashes:
        return view | unknown_view()
    if result := journal["result"]:
        result["gate"].pop("reason", None)
    return {
        **view,
        **{name: journal[name] for name in _JOURNAL_FIELDS},
        "stale": False,
        "budget": public_budget(job),
        "usage": _usage(journal["calls"]),
        "timeline": [{name: call.get(name) for name in _CALL_FIELDS} for call in journal["calls"]],
        "result": result,
    }


def unknown_view() -> Json:
    status = after("status", initial("status"), "find-foreign-journal")
    return {"status": status, "phase": "settled", "updatedAt": None, "result": None}


def _usage(calls: list[Json]) -> Json:
    """A total with one unknown part is unknown."""
    usages = [call.get("usage", {}) for call in calls if call["kind"] == "model" and call["endedAt"] is not None]
    counts = {name: [usage.get(name) for usage in usages] for name in TOKEN_COUNTS}
    samples = sum(None not in (usage.get("inputTokens"), usage.get("outputTokens")) for usage in usages)
    totals = {name: sum(parts) if parts and None not in parts else None for name, parts in counts.items()}
    return {**totals, "returnedCalls": len(usages), "usageSamples": samples}
