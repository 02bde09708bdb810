"""Spec mutation: the reference reads a changed copy of the specs, and the suites judge it by the true ones."""

import json
import re
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.mutants.spec_facts import Change, Fact, changed_copy
from mse_conform.mutants.workers import in_order
from mse_conform.runner.case import Case
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.plan import Options
from mse_conform.runner.play import judged
from mse_conform.runner.report import Report, Status, Verdict
from mse_conform.runner.run import run
from mse_conform.runner.suite import Subject, Suite
from mse_conform.runner.trace import Kind, Trace
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for
from mse_ref.spec import Json

_CRASH = re.compile(r'"(exception|spec_mismatch|internal_error)"|cannot take \S+ in state \w+')
_MOST_CRASHES = 5


class Outcome(StrEnum):
    SEEN = "seen"
    CRASHED = "crashed"  # The changed reference broke down, and no check found a wrong answer.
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
    return in_order(partial(fate_of, rehearsals=rehearsals, recheck=recheck), facts, jobs)


def fate_of(fact: Fact, rehearsals: Sequence[Rehearsal], recheck: bool) -> FactFate:
    if fact.unobservable and not recheck:
        return FactFate(fact.name, Outcome.EXPLAINED, fact.unobservable)
    crashes: dict[str, str] = {}
    # The likely cases of every change come first, since most facts fall to one of them.
    for likely, change in product((True, False), fact.changes):
        if change.about in crashes:  # The cases that reach the fact have crashed, and the others do not reach it.
            continue
        with closing(_effects(change, fact.clue, rehearsals, likely)) as effects:
            for outcome, said in effects:
                if outcome is Outcome.SEEN:
                    return FactFate(fact.name, Outcome.STALE if fact.unobservable else outcome, said)
                crashes.setdefault(change.about, said)
    if fact.unobservable:
        return FactFate(fact.name, Outcome.EXPLAINED, fact.unobservable)
    if crashes:
        return FactFate(fact.name, Outcome.CRASHED, next(iter(crashes.values())))
    return FactFate(fact.name, Outcome.SURVIVED, f"tried: {', '.join(change.about for change in fact.changes)}")


def _effects(
    change: Change, clue: str, rehearsals: Sequence[Rehearsal], likely: bool
) -> Generator[tuple[Outcome, str], None, None]:
    """Each case that the change spoils, until too many have crashed."""
    with tempfile.TemporaryDirectory(prefix="mse-conform-") as folder:
        root = changed_copy(suite_for(rehearsals[0].role).spec, change, Path(folder))
        target = Target("reference", environment=(("MSE_SPEC_DIR", str(root)),))
        for rehearsal in rehearsals:
            suite = suite_for(rehearsal.role)
            cases = [case for case, marks in rehearsal.cases if (clue in marks or clue in case.name) is likely]
            with closing(attach(suite, target)) as changed, closing(attach(suite, Target("reference"))) as sound:
                effects = (_effect(suite, changed, sound, case, rehearsal.scope) for case in cases)
                for outcome, said in islice(filter(None, effects), _MOST_CRASHES):
                    yield outcome, f"{change.about}: {said}"


def _effect(
    suite: Suite, changed: Subject, sound: Subject, case: Case, scope: frozenset[str]
) -> tuple[Outcome, str] | None:
    broke_down = f"the {suite.role} reference broke down in {case.name}"
    try:
        trace = changed.play(case)
    except Trouble as trouble:
        return Outcome.CRASHED, f"{broke_down} ({str(trouble).splitlines()[0][:120]})"
    if not (broken := judged(suite, case, trace, scope).broken):
        return None
    if (crashes := _crashes(trace)) and len(crashes) > len(_crashes(sound.play(case))):
        return Outcome.CRASHED, f"{broke_down} ({crashes[0]})"
    return Outcome.SEEN, f"{next(iter(broken))} in {case.name}"


def _crashes(trace: Trace) -> list[str]:
    """Checks object to these too, but that shows only that the reference reads the fact."""
    answers = (json.dumps([each.result, each.error]) for each in trace.exchanges if each.kind is not Kind.CALL)
    return [found[0].strip('"') for answer in answers if (found := _CRASH.search(answer))]
