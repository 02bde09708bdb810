"""Registration, admission and the rows of sources."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.experiment_runner import jobs
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import (
    fate,
    fields,
    is_number,
    items,
    limit,
    misfit,
    raised,
    returned,
    shown,
    text_of,
)
from mse_ref.spec import Json

checks = Checks()


@checks("H2-LAB-01")
def a_disposer_removes_its_entry(view: View) -> Iterator[Observation]:
    for event, lab in view.labs.items():
        if event.method == "lab.register" and not lab.refusal(event):
            told = f"registering a sound {event.params['kind']} {fate(event)}"
            yield expect(fields(event.result).get("disposer"), at=event, otherwise=told)
        for row in _external(event):
            source = str(row.get("source"))
            yield expect(
                ("source", source) not in lab.disposed,
                at=event,
                otherwise=f"the disposed source {shown(source)} is still shown",
            )
    for attempt in view.attempts:
        if attempt.run in view.labs and ("adapter", attempt.job.get("adapter")) in view.labs[attempt.run].disposed:
            yield expect(not attempt.trials, at=attempt.run, otherwise="a disposed adapter was used")


@checks("H2-LAB-02")
def an_outdated_row_is_not_current(view: View) -> Iterator[Observation]:
    for look in view.labs:
        for row in _external(look):
            if row.get("status") != "running" or row.get("stale"):
                continue
            notes = [
                note for note in _rows_set(view, look) if note.params["id"] == row.get("source", note.params["id"])
            ]
            recent = notes[sum(note.at < look.at - limit("stale_after_ms") for note in notes[1:]) :]
            said = [
                given for note in recent for given in items(note.params["rows"]) if given.get("id") == row.get("id")
            ]
            running = [given for given in said if given.get("status") == "running"]
            yield expect(
                running,
                at=look,
                otherwise=f"{shown(row.get('id'))} is shown as running long after its source stopped saying so",
            )
            times = [given["updatedAt"] for given in running if is_number(given.get("updatedAt"))]
            if times and look.at - max(times) > limit("stale_after_ms"):
                told = f"{shown(row.get('id'))} is outdated, and is shown as running without its own updatedAt"
                yield expect(row.get("updatedAt") in times, at=look, otherwise=told)


@checks("H2-LAB-03")
def rows_are_cut_to_what_is_known(view: View) -> Iterator[Observation]:
    for look, lab in view.labs.items():
        latest = {note.params["id"]: note for note in _rows_set(view, look)}
        for source in sorted(name for kind, name in lab.entries if kind == "source" and look.method == "lab.snapshot"):
            note = latest.get(source)
            if note and look.at - note.at < limit("view_cache_ms"):
                continue
            given = note.params["rows"] if note and look.params["sessionId"] == jobs.SESSION else []
            usable = [_unknown(source)] if misfit("source-rows", given) else given
            wanted = [_aged(_shown(row), look.at) for row in usable]
            rows = [_aged(_essence(row), look.at) for row in _external(look) if row.get("source") == source]
            differing = next((pair for pair in zip(rows, wanted, strict=False) if pair[0] != pair[1]), None)
            told = (
                f"{text_of(differing[0])}, not {text_of(differing[1])}"
                if differing
                else f"{len(rows)} rows, not {len(wanted)}"
            )
            yield expect(rows == wanted, at=look, otherwise=f"the source {shown(source)} is shown with {told}")


@checks("H2-LAB-04")
def the_lab_refuses_what_the_public_lab_does(view: View) -> Iterator[Observation]:
    worked = {attempt.run for attempt in view.attempts if attempt.work or attempt.result}
    for event, lab in view.labs.items():
        if code := lab.refusal(event):
            refused = event.answered and event not in worked if event.method == "lab.run" else raised(event)
            yield expect(refused, at=event, otherwise=f"this is refused as {code} by the public lab")
        elif event.method != "lab.run":
            yield expect(returned(event), at=event, otherwise=f"{event.method} {fate(event)}")


@checks("H2-LAB-05")
def a_quiet_row_is_unknown(view: View) -> Iterator[Observation]:
    for look in view.labs:
        for row in _external(look):
            if _is_quiet(row, look.at):
                told = f"the row {shown(row.get('id'))} has gone quiet, and is shown as running"
                yield expect(row.get("status") != "running", at=look, otherwise=told)


def _external(look: Exchange) -> list[Json]:
    return [fields(row) for row in items(fields(look.result).get("external"))]


def _rows_set(view: View, look: Exchange) -> list[Exchange]:
    return [note for note in view.trace.named("rows") if note.began < look.began]


def _unknown(source: str) -> Json:
    return {"id": source, "status": "unknown", "phase": "settled"}


def _essence(row: Json) -> Json:
    result = {name: fields(row, "result").get(name) for name in ("eligible", "evidenceCount")}
    return {name: row.get(name) for name in ("id", "status", "phase", "updatedAt")} | result


def _shown(given: Json) -> Json:
    row = _essence(given)
    kinds = {"updatedAt": is_number(row["updatedAt"]), "eligible": isinstance(row["eligible"], bool)}
    kinds["evidenceCount"] = not misfit("common#/$defs/count", row["evidenceCount"])
    return row | {name: None for name, right in kinds.items() if not right}


def _is_quiet(row: Json, now: int) -> bool:
    updated = row.get("updatedAt")
    return not is_number(updated) or now - row["updatedAt"] > limit("stale_after_ms")


def _aged(row: Json, now: int) -> Json:
    return row | {"status": "unknown"} if row["status"] == "running" and _is_quiet(row, now) else row
