"""Spec mutation: the reference reads a changed copy of the specs, and the suites judge it by the true ones."""

import multiprocessing
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.mutants.spec_facts import Fact, changed_copy
from mse_conform.runner.case import Case
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.plan import Options
from mse_conform.runner.play import play
from mse_conform.runner.report import Report, Status, Verdict
from mse_conform.runner.run import run
from mse_conform.runner.suite import Suite
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for
from mse_ref.spec import Json


class Outcome(StrEnum):
    SEEN = "seen"
    EXPLAINED = "explained"
    SURVIVED = "survived"
    STALE = "stale"  # The spec says that the fact cannot be seen, and it was.


@dataclass(frozen=True)
class FactFate:
    fact: str
    outcome: Outcome
    detail: str

    def to_json(self) -> Json:
        return {"fact": self.fact, "outcome": self.outcome, "detail": self.detail}


class Rehearsal(NamedTuple):
    """A role's run on the unchanged reference."""

    role: str
    scope: frozenset[str]
    cases: tuple[tuple[Case, frozenset[str]], ...]
    """Each case with its coverage marks, shortest first."""


def rehearse(suite: Suite, options: Options) -> Rehearsal:
    *events, report = run(suite, Target("reference"), options)
    assert isinstance(report, Report)
    if report.verdict is not Verdict.CONFORMS or report.findings:
        said = [*(finding.requirement for finding in report.findings), *report.errors, report.verdict][0]
        raise Trouble(f"the unchanged {suite.role} reference does not pass ({said}), so a change would prove nothing")
    played = [(event.case, event.marks) for event in events if isinstance(event, CaseJudged)]
    scope = frozenset(result.id for result in report.requirements if result.status is Status.PASS)
    return Rehearsal(suite.role, scope, tuple(sorted(played, key=lambda pair: len(pair[0].steps))))


def hunt_facts(
    facts: Sequence[Fact], rehearsals: Sequence[Rehearsal], *, recheck: bool = False, jobs: int = 1
) -> Iterator[FactFate]:
    """`recheck` also tries the facts that the specs call unobservable."""
    if jobs == 1:
        yield from (fate_of(fact, rehearsals, recheck) for fact in facts)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _remember, (rehearsals,))
    try:
        yield from pool.map(_fate_in_worker, facts, [recheck] * len(facts))
    finally:
        pool.shutdown(cancel_futures=True)


def fate_of(fact: Fact, rehearsals: Sequence[Rehearsal], recheck: bool) -> FactFate:
    sighting = None if fact.unobservable and not recheck else next(_sightings(fact, rehearsals), None)
    if sighting:
        return FactFate(fact.name, Outcome.STALE if fact.unobservable else Outcome.SEEN, sighting)
    if fact.unobservable:
        return FactFate(fact.name, Outcome.EXPLAINED, fact.unobservable)
    return FactFate(fact.name, Outcome.SURVIVED, f"tried: {', '.join(change.about for change in fact.changes)}")


def _sightings(fact: Fact, rehearsals: Sequence[Rehearsal]) -> Iterator[str]:
    """The likely cases of every role and change come first, since most facts fall to one of them."""
    for likely in (True, False):
        for change in fact.changes:
            with tempfile.TemporaryDirectory(prefix="mse-conform-") as folder:
                root = changed_copy(suite_for(rehearsals[0].role).spec, change, Path(folder))
                target = Target("reference", environment=(("MSE_SPEC_DIR", str(root)),))
                said = (_objection(rehearsal, target, fact.clue, likely) for rehearsal in rehearsals)
                objection = next(filter(None, said), None)
            if objection:
                yield f"{change.about}: {objection}"


def _objection(rehearsal: Rehearsal, target: Target, clue: str, likely: bool) -> str | None:
    cases = [case for case, marks in rehearsal.cases if (clue in marks or clue in case.name) is likely]
    if not cases:
        return None
    suite = suite_for(rehearsal.role)
    with closing(attach(suite, target)) as subject:
        for case in cases:
            judged = play(suite, subject, case, rehearsal.scope)
            if judged.broken:
                return f"{next(iter(judged.broken))} in {case.name}"
            if judged.error:
                return f"the {suite.role} reference broke down in {case.name} ({judged.error.splitlines()[0][:120]})"
    return None


_rehearsals: list[Rehearsal] = []


def _remember(rehearsals: Sequence[Rehearsal]) -> None:
    _rehearsals.extend(rehearsals)


def _fate_in_worker(fact: Fact, recheck: bool) -> FactFate:
    return fate_of(fact, _rehearsals, recheck)
