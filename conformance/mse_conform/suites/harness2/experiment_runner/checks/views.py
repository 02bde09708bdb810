"""What a monitor or lab shows of the jobs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.experiment_runner.model.attempt import MODEL, RECALL, REMEMBER, TRIAL, Attempt
from mse_conform.suites.harness2.experiment_runner.model.view import View, identity
from mse_conform.suites.harness2.reading import fate, fields, is_number, items, limit, misfit, returned, shown
from mse_ref.spec import Json, load

checks = Checks()

_TOKEN_COUNTS = ("inputTokens", "outputTokens", "cachedTokens")


@checks("H2-VIEW-01")
def a_snapshot_does_nothing(view: View) -> Iterator[Observation]:
    calls = view.trace.named(TRIAL, MODEL, RECALL, REMEMBER)
    for look in view.looks:
        made = next((call for call in calls if look.began < call.began < (look.ended or float("inf"))), None)
        yield expect(not made, at=made or look, otherwise="taking a snapshot led to this call")
        touched = look.facts.get("touched") if look.ended_at == look.at else None
        yield expect(not touched, at=look, otherwise=f"taking a snapshot changed {shown(touched)}")


@checks("H2-VIEW-02")
def a_session_sees_its_own_jobs(view: View) -> Iterator[Observation]:
    for look in view.looks:
        problem = misfit("snapshot", look.result) if returned(look) else f"snapshot {fate(look)}"
        yield expect(not problem, at=look, otherwise=problem)
        listed = sorted(str(fields(job).get("id")) for job in items(fields(look.result).get("jobs")))
        own = sorted(job["id"] for job in _configured(view, look))
        yield expect(listed == own, at=look, otherwise=f"the session's jobs are {shown(own)}, not {shown(listed)}")


@checks("H2-VIEW-03")
def a_job_is_shown_as_it_is(view: View) -> Iterator[Observation]:
    for look, job, shown_job, attempt in _settled_views(view):
        for name, allowed in _expected(view, look, job, attempt).items():
            value = shown_job.get(name)
            yield expect(
                value in allowed,
                at=look,
                otherwise=f"{shown(job['id'])} has the {name} {shown(value)}, not {shown(allowed[0])}",
            )


@checks("H2-VIEW-04")
def a_quiet_run_is_unknown(view: View) -> Iterator[Observation]:
    for look, job, shown_job, attempt in _settled_views(view):
        status, updated = shown_job.get("status"), shown_job.get("updatedAt", 0)
        cached = any(
            0 <= look.at - other.at < limit("view_cache_ms") for other in view.looks if other.began < look.began
        )
        if attempt is None or cached or status not in ("running", "unknown") or not is_number(updated):
            continue
        if attempt.is_live(look):
            age = look.at - updated
            yield expect(
                age < limit("heartbeat_ms"),
                at=look,
                otherwise=f"the live run {shown(job['id'])} was last heard {age} ms ago",
            )
        elif attempt.death and (age := look.at - min(updated, attempt.death.at)) > limit("stale_after_ms"):
            stale = status == "unknown" and shown_job.get("stale") is True
            yield expect(
                stale, at=look, otherwise=f"{shown(job['id'])} has been quiet for {age} ms, and is shown as {status}"
            )


def _configured(view: View, look: Exchange) -> list[Json]:
    configured = view.labs[look].jobs if look in view.labs else look.params["jobs"]
    return [job for job in configured if job["sessionId"] == look.params["sessionId"]]


def _settled_views(view: View) -> Iterator[tuple[Exchange, Json, Json, Attempt | None]]:
    """The job views that no cache can excuse, each with the attempt that it must show."""
    changes = view.trace.named("run", "lab.run", "damage", TRIAL, MODEL, REMEMBER)
    for look in view.looks:
        times = (
            time
            for change in changes
            for place, time in ((change.began, change.at), (change.ended, change.ended_at))
            if place and place < look.began
        )
        if any(look.at - (time or 0) < limit("view_cache_ms") for time in times):
            continue
        listed = {str(fields(job).get("id")): fields(job) for job in items(fields(look.result).get("jobs"))}
        for job in _configured(view, look):
            own = [
                one for one in view.attempts if one.key == (job["sessionId"], job["id"]) and one.run.began < look.began
            ]
            worked = next((one for one in own if one.work), None)
            untouched = not worked and all(view.objection(one) for one in own)
            shown_job = listed.get(job["id"])
            if shown_job is None or _lacks_its_adapter(view, look, job, shown_job):
                continue
            if worked in view.fresh or untouched:
                yield look, job, shown_job, worked


def _lacks_its_adapter(view: View, look: Exchange, job: Json, shown_job: Json) -> bool:
    """Without the adapter's version a lab cannot tell whether a journal is this job's, and may say so."""
    unregistered = look in view.labs and ("adapter", job["adapter"]) not in view.labs[look].entries
    return unregistered and shown_job.get("status") == "unknown"


def _expected(view: View, look: Exchange, job: Json, attempt: Attempt | None) -> dict[str, list[Any]]:
    """The values that each field may have."""
    if attempt is None:
        return {"status": ["not-started"], "result": [None]}
    start = next(start for start in reversed(view.trace.named("start")) if start.began < look.began)
    if damage := view.between("damage", attempt, look):
        return {"status": ["unknown"]} if [note.params["how"] for note in damage] == ["cut short"] else {}
    if (job, identity(start)) != (attempt.job, identity(attempt.start)):
        return {"status": ["unknown"], "result": [None]}
    if attempt.death and attempt.death.began < look.began:
        return (
            {"status": ["running", "unknown", *["completed"] * bool(attempt.gate)]} if not view.fresh[attempt] else {}
        )
    calls = [call for call in attempt.effects if call.began < look.began]
    counts = Counter(call.method for call in calls)
    expected: dict[str, list[Any]] = {"trials": [counts[TRIAL]], "modelCalls": [counts[MODEL]]}
    obstacle = view.fresh[attempt]
    if not obstacle:
        expected["usage"] = [
            _usage([call for call in calls if call.method == MODEL and (call.ended or look.began) < look.began])
        ]
    if attempt.is_live(look):
        phase = attempt.phase_of(calls[-1]) if calls else "preparing"
        return expected | {"status": ["running"], "phase": [phase, *["propose"] * (phase == "compose")]}
    if attempt.result:
        memory = "stored" if attempt.start.params["memory"] else "disabled"
        return expected | {"status": ["completed"], "phase": ["settled"], "memory": [memory]}
    machine = load("harness2").machine("status")
    ends = [machine.target("running", code) for code in obstacle.codes] if obstacle else []
    return expected | {"status": ends or ["failed", "blocked", "cancelled"], "phase": ["settled"]}


def _usage(calls: list[Exchange]) -> Json:
    reports = [fields(call.result, "usage") for call in calls]
    known = [
        {name: usage[name] for name in usage if not misfit("common#/$defs/count", usage[name])} for usage in reports
    ]
    totals = {
        name: sum(usage[name] for usage in known) if known and all(name in usage for usage in known) else None
        for name in _TOKEN_COUNTS
    }
    samples = sum(usage.keys() >= set(_TOKEN_COUNTS[:2]) for usage in known)
    return totals | {"returnedCalls": len(calls), "usageSamples": samples}
