"""A source shows its engine as it is, and does nothing to it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.reading import fields, is_number, items, limit, repeats_in, shown
from mse_conform.suites.harness2.source.model import OUTDATED, View
from mse_ref.spec import load

checks = Checks()


@checks("H2-SOURCE-04")
def reading_starts_nothing(view: View) -> Iterator[Observation]:
    for read in (*view.trace.named("start"), *view.reads):
        effects = read.facts["effects"]
        yield expect("model" not in effects, at=read, otherwise="reading the source made a model request")
        yield expect("engine.run" not in effects, at=read, otherwise="the source started a job")


@checks("H2-SOURCE-04")
def reading_changes_no_job(view: View) -> Iterator[Observation]:
    for lives in repeats_in(view.reads):
        changes = [next((pair for pair in pairwise(life) if _differ(*pair)), None) for life in lives]
        earlier, later = changes[0] or lives[0][:2]
        told = f"with nothing else going on, {shown(_states(earlier))} became {shown(_states(later))}"
        yield expect(not all(changes), at=later, otherwise=told)


@checks("H2-SOURCE-05")
def reading_has_no_effect_outside(view: View) -> Iterator[Observation]:
    for read in view.reads:
        effects, written = read.facts["effects"], read.facts["written"]
        yield expect("connection" not in effects, at=read, otherwise="reading the source opened a connection")
        yield expect("process" not in effects, at=read, otherwise="reading the source started a process")
        yield expect(not written, at=read, otherwise=f"reading the source wrote {shown(written)}")


@checks("H2-SOURCE-07")
def rows_follow_the_engine(view: View) -> Iterator[Observation]:
    statuses = load("harness2").machine("status").states
    for read, row in view.rows:
        states, status, updated = view.behind(read, row), row.get("status"), row.get("updatedAt")
        if states and isinstance(status, str) and status in statuses and status != "unknown":
            current = any(job["status"] == status for job in states)
            told = f"{row['id']} is shown as {status}, and is {states[-1]['status']}"
            once = any(job["status"] == status for job in view.history(read, row["id"]))
            yield expect(current, at=read, otherwise=told, cause=OUTDATED if once else "a row has a status of its own")
            heard = max(job["updatedAt"] or 0 for job in states)
            if current and status == "running" and is_number(updated) and read.at - heard > limit("stale_after_ms"):
                told = f"{row['id']} has been quiet for {read.at - heard} ms, and is shown with a newer updatedAt"
                yield expect(row["updatedAt"] <= heard, at=read, otherwise=told)


@checks("H2-SOURCE-08")
def eligibility_is_the_engines(view: View) -> Iterator[Observation]:
    for read, row in view.rows:
        verdicts = [bool(fields(job, "result").get("eligible")) for job in view.behind(read, row)]
        eligible = fields(row, "result").get("eligible")
        if verdicts and eligible is not None:
            told = f"{row['id']} is shown with eligible {shown(eligible)}, against the engine"
            past = (fields(job, "result").get("eligible") for job in view.history(read, row["id"]))
            cause = OUTDATED if eligible in past else "a row has a verdict of its own"
            yield expect(bool(eligible) in verdicts, at=read, otherwise=told, cause=cause)


@checks("H2-SOURCE-11")
def updated_at_is_the_jobs_own(view: View) -> Iterator[Observation]:
    finished = load("harness2").machine("status").final - {"unknown"}
    first: dict[str, Exchange] = {}
    for read, row in view.rows:
        name, updated = shown(row.get("id")), row.get("updatedAt")
        if row.get("status") == "running":
            yield expect(is_number(updated), at=read, otherwise=f"the running row {name} has no numeric updatedAt")
        elif str(row.get("status")) in finished and updated == read.at:
            earlier = first.setdefault(name, read)
            between = (
                state for state in view.trace.named("start", "engine") if earlier.began < state.began < read.began
            )
            ticks = earlier.at < read.at and not any(between)
            yield expect(not ticks, at=read, otherwise=f"the finished row {name} is stamped with the time of each read")
        else:
            yield expect(True, at=read, otherwise="")


def _states(read: Exchange) -> list[list[Any]]:
    rows = [row for row in map(fields, items(read.result)) if row.get("status") != "unknown"]
    return sorted(([row.get(name) for name in ("id", "status", "phase")] for row in rows), key=str)


def _differ(earlier: Exchange, later: Exchange) -> bool:
    return earlier.at == later.at and bool(_states(earlier)) and _states(earlier) != _states(later)
