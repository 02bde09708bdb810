"""What the verifier reported in a turn, and what the adapter bound."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_ref.spec import Json


@dataclass(eq=False)
class Report:
    event: Exchange
    lesson: str
    passed: bool
    flaw: str | None
    """Why it may not be bound: `unadopted`, `version`, `voided` by a write, or `overruled` by a later failure."""
    had_to_be_taken: bool
    is_versioned: bool = True
    is_in_doubt: bool = False
    is_superseded: bool = False

    @property
    def stands(self) -> bool:
        return not (self.flaw or self.is_superseded)

    @property
    def owed(self) -> bool:
        """Nothing gives the adapter a reason to leave it out."""
        return all((self.stands, self.had_to_be_taken, self.is_versioned, not self.is_in_doubt))


class Binding(NamedTuple):
    lesson: Any
    passed: Any
    version: Any = None
    check_id: Any = None


def bindings(turn: Turn) -> list[Binding]:
    """The results that a core would take from the turn's first complete."""
    complete = turn.completes[0]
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
    offered = list(turn.lessons)
    named = as_list(evidence["lessonIds"]) if "lessonIds" in evidence else offered[: len(offered) == 1]
    return [Binding(str(lesson), complete.input.get("outcome") == "verified") for lesson in named]


def reports(turn: Turn, before: int | None = None) -> list[Report]:
    """As they stood at that place in the trace, or else at the turn's first complete."""
    before = before or turn.completes[0].began
    found: list[Report] = []
    for event in turn.events:
        if event.began > before:
            break
        if event.method == "check":
            _add(found, _checked(turn, event))
        elif event.method == "artifact":
            for report in found:  # An adapter may drop a result when a later look at the artifact settles nothing.
                report.is_in_doubt |= report.lesson == event.params["lessonId"]
            _add(found, _inspected(turn, event))
        elif event.method == "tool.result" or event.params.get("ok") is False:
            for report in found:
                report.is_in_doubt = True
                if event.method == "tool.result" and not event.params["readOnly"]:
                    report.flaw = report.flaw or "voided"
    return found


def _add(found: list[Report], news: list[Report]) -> None:
    for new in news:
        for report in found:
            if report.lesson == new.lesson and new.owed and report.passed and not new.passed:
                report.flaw = report.flaw or "overruled"
            report.is_superseded |= report.lesson == new.lesson and not new.flaw
    found += news


def _checked(turn: Turn, event: Exchange) -> list[Report]:
    params, offered = event.params, turn.lessons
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
    is_versioned = named is not None and ("expectedVersion" in params or event.result is True)
    standing = turn.had_to_take(event), is_versioned, any(flaws.values())
    return [Report(event, lesson, params["passed"], flaw, *standing) for lesson, flaw in flaws.items()]


def _inspected(turn: Turn, event: Exchange) -> list[Report]:
    lesson = event.params["lessonId"]
    asked = [call for call in turn.inspections if call.during is event]
    offered = turn.lessons.get(lesson, {})
    # The checks are pure functions, so an adapter may run them itself.
    truth = as_object(asked[-1].exchange.result) if asked else {**offered, "status": event.facts.get("status")}
    if truth.get("status") not in ("pass", "fail"):
        return []
    flaw = _flaw(turn, event, lesson, truth.get("version"), truth.get("checkId"))
    is_in_doubt = bool(asked) and not asked[-1].ok
    return [Report(event, lesson, truth["status"] == "pass", flaw, turn.had_to_take(event), is_in_doubt=is_in_doubt)]


def _flaw(turn: Turn, event: Exchange, lesson: str, version: int | None, check_id: str | None = None) -> str | None:
    row = turn.lessons.get(lesson)
    proven = turn.proof is not None and turn.proof.end is not None and turn.proof.end.began < event.began
    if turn.is_spoilt:
        return None
    if row is None or not proven or not turn.may_be_adopted:
        # A reply of no ordinary size may have been read, and then nothing is known of the offer.
        return None if turn.offer is None and turn.may_be_adopted else "unadopted"
    if row.get("methodId"):
        return None if version == row["version"] and row.get("checkId") in (None, check_id) else "version"
    return None if version in (None, row["version"]) else "version"


def _is_method(row: Json) -> bool:
    return row.get("kind") == "method" or bool(row.get("methodId"))
