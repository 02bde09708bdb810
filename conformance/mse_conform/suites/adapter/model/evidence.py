"""What the verifier reported in a turn, and what the adapter bound."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mse_conform.runner.trace import Exchange
from mse_conform.suites.adapter.model.calls import Call, as_list, as_object
from mse_conform.suites.adapter.model.turns import Turn
from mse_conform.suites.adapter.model.view import View
from mse_ref.spec import Json


@dataclass(eq=False)
class Report:
    event: Exchange
    lesson: str
    passed: bool
    flaw: str | None
    """Why it may not be bound: `unadopted`, `version`, `voided` by a write, or `overruled` by a later failure."""
    owed: bool
    """Nothing gives the adapter a reason to leave it out."""


class Binding(NamedTuple):
    lesson: Any
    passed: Any
    version: Any = None
    check_id: Any = None


def bindings(turn: Turn, complete: Call) -> list[Binding]:
    """The results that a core would take from this call."""
    evidence = as_object(complete.input.get("evidence"))
    if complete.input.get("outcome") == "cancelled":
        return []
    if evidence.get("source") != "host_verifier" or not evidence.get("checkId"):
        return []
    if "checks" in evidence:
        rows = map(as_object, as_list(evidence["checks"]))
        return [
            Binding(str(row.get("lessonId")), row.get("passed"), row.get("version"), row.get("checkId")) for row in rows
        ]
    offered = list(turn.offer.lessons) if turn.offer else []
    named = as_list(evidence["lessonIds"]) if "lessonIds" in evidence else offered[: len(offered) == 1]
    return [Binding(str(lesson), complete.input.get("outcome") == "verified") for lesson in named]


def reports(view: View, turn: Turn, before: int) -> list[Report]:
    found: list[Report] = []
    for event in turn.events:
        if event.began > before:
            break
        if event.method == "check":
            _add(found, _checked(turn, event))
        elif event.method == "artifact":
            for report in found:  # An adapter may drop a result when a later look at the artifact settles nothing.
                report.owed &= report.lesson != event.params["lessonId"]
            _add(found, _inspected(view, turn, event))
        elif event.method == "tool.result" or event.params.get("ok") is False:
            for report in found:
                report.owed = False
                if event.method == "tool.result" and not event.params["readOnly"]:
                    report.flaw = report.flaw or "voided"
    return found


def _add(found: list[Report], news: list[Report]) -> None:
    for new in news:
        for report in found:
            if report.lesson == new.lesson and new.owed and report.passed and not new.passed:
                report.flaw = report.flaw or "overruled"
            report.owed &= report.lesson != new.lesson or new.flaw is not None
    found += news


def _checked(turn: Turn, event: Exchange) -> list[Report]:
    params, offered = event.params, turn.offer.lessons if turn.offer else {}
    named = params.get("lessonIds")
    if named is None:
        corrections = [lesson for lesson, row in offered.items() if not _is_method(row)]
        flaw = None if len(offered) == 1 and corrections else "unadopted"
        flaws = {lesson: flaw or _flaw(turn, event, lesson, params.get("expectedVersion")) for lesson in offered}
    else:
        flaws = {
            lesson: _flaw(turn, event, lesson, params.get("expectedVersion"), params["checkId"]) for lesson in named
        }
    # A correction's check that states no version is taken by the public bridges, and may be refused.
    stated = "expectedVersion" in params or event.result is True
    owed = named is not None and stated and not any(flaws.values()) and _had_to_be_taken(turn, event)
    return [Report(event, lesson, params["passed"], flaw, owed) for lesson, flaw in flaws.items()]


def _inspected(view: View, turn: Turn, event: Exchange) -> list[Report]:
    lesson = event.params["lessonId"]
    asked = [call for call in view.calls_during(event) if call.op == "checkArtifact"]
    offered = turn.offer.lessons.get(lesson, {}) if turn.offer else {}
    # The checks are pure functions, so an adapter may run them itself.
    truth = as_object(asked[-1].exchange.result) if asked else {**offered, "status": event.facts.get("status")}
    if truth.get("status") not in ("pass", "fail"):
        return []
    flaw = _flaw(turn, event, lesson, truth.get("version"), truth.get("checkId"))
    owed = not flaw and _had_to_be_taken(turn, event) and (not asked or asked[-1].ok)
    return [Report(event, lesson, truth["status"] == "pass", flaw, owed)]


def _flaw(turn: Turn, event: Exchange, lesson: str, version: int | None, check_id: str | None = None) -> str | None:
    row = turn.offer.lessons.get(lesson) if turn.offer else None
    proven = turn.proof is not None and turn.proof.end is not None and turn.proof.end.began < event.began
    if turn.is_spoilt:
        return None
    if row is None or not proven or not turn.may_be_adopted:
        # A reply of no ordinary size may have been read, and then nothing is known of the offer.
        return None if turn.offer is None and turn.may_be_adopted else "unadopted"
    if _is_method(row):
        return None if version == row["version"] and row.get("checkId") in (None, check_id) else "version"
    return None if version in (None, row["version"]) else "version"


def _is_method(row: Json) -> bool:
    return row.get("kind") == "method" or bool(row.get("methodId"))


def _had_to_be_taken(turn: Turn, event: Exchange) -> bool:
    """An adapter may refuse a check while it is paused, or before it knows that the turn has adopted."""
    accepted = turn.acceptance if turn.offer else None
    if accepted is None or turn.is_spoilt:
        return False
    is_ready = (accepted.exchange.ended or 0) < event.began and not turn.stops_until(event.began, event.began)
    return is_ready or event.result is True
