"""Playing one case on a subject and judging it."""

import math
import os.path
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial

from mse_conform.runner.breach import EXPECTED, Breach, Symptom, wording_of
from mse_conform.runner.case import Case
from mse_conform.runner.checks import Observation
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.judge import judge
from mse_conform.runner.narration import Line, tell
from mse_conform.runner.output import short_digest
from mse_conform.runner.report import Finding, Status
from mse_conform.runner.suite import Subject, Suite
from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.runner.trouble import Hung, LoadFailed, Trouble
from mse_ref.spec import Json, Requirement

_MOST_PLACES = 4
Story = Callable[[Exchange | None], tuple[Line, ...]]


def play(suite: Suite, subject: Subject, case: Case, scope: Collection[str], *, afresh: bool = False) -> CaseJudged:
    """A subject that has no `play_afresh` starts a process for every case as it is."""
    playing: Callable[[Case], Trace] = getattr(subject, "play_afresh", subject.play) if afresh else subject.play
    try:
        return judged(suite, case, playing(case), scope)
    except LoadFailed as failure:
        if suite.load_requirement not in scope:
            return CaseJudged(case, error=str(failure))
        requirement = suite.requirements[str(suite.load_requirement)]
        return CaseJudged(case, breaches=(Breach(finding(requirement, str(failure), case=case)),))
    except Trouble as trouble:
        return CaseJudged(case, error=str(trouble), hung=isinstance(trouble, Hung))


def judged(suite: Suite, case: Case, trace: Trace, scope: Collection[str]) -> CaseJudged:
    judgement = judge(suite, trace, scope, case)
    if suite.load_requirement in scope:
        judgement.exercised[str(suite.load_requirement)] += 1
    breaches = breaches_in(suite, trace, judgement.broken, partial(tell, trace, narrate=suite.narrate), case)
    return CaseJudged(case, judgement.exercised, breaches, frozenset(judgement.marks), judgement.waived)


def breaches_in(
    suite: Suite, trace: Trace, broken: Mapping[str, Iterable[Observation]], story: Story, case: Case | None = None
) -> tuple[Breach, ...]:
    """One for each symptom, the earliest first."""
    breaches: dict[Symptom, Breach] = {}
    moments = _moments(trace) if broken else {}
    everything = [(name, seen) for name, observations in broken.items() for seen in observations]
    for name, seen in sorted(everything, key=lambda cited: cited[1].at.began if cited[1].at else math.inf):
        symptom = _symptom_of(name, seen)
        if symptom not in breaches:
            breaches[symptom] = _breach(suite, trace, symptom, seen, story(seen.at), case)
        if seen.at:
            breach, stack = breaches[symptom], short_digest(repr(seen.at.stack))
            breach.moments.append(moments.get(seen.at, seen.at.began))
            if seen.at.stack and seen.at.kind is Kind.CALL and stack not in breach.stacks:
                breach.stacks.append(stack)
    return tuple(breaches.values())


def _symptom_of(requirement: str, seen: Observation) -> Symptom:
    method = seen.at.method if seen.at else "end"
    return Symptom(requirement, _given(seen, "cause") or f"{method}: {wording_of(seen.otherwise)}")


def finding(requirement: Requirement, message: str, lines: tuple[Line, ...] = (), case: Case | None = None) -> Finding:
    status = Status.FAIL if requirement.level == "MUST" else Status.WARN
    texts = requirement.title, message, requirement.fix
    quoted: Json = {"cause": wording_of(message), "rule": requirement.text, "source": requirement.source}
    return Finding(requirement.id, status, *texts, lines, case, **quoted)


def _given(seen: Observation, part: str) -> str:
    return str((seen.at and seen.at.facts.get(part)) or getattr(seen, part))


def _breach(
    suite: Suite, trace: Trace, symptom: Symptom, seen: Observation, lines: tuple[Line, ...], case: Case | None
) -> Breach:
    found = finding(suite.requirements[symptom.requirement], seen.otherwise, lines, case)
    found = replace(found, cause=symptom.cause, fix=_given(seen, "fix") or found.fix, where=_where(trace, seen.at))
    last = seen.at or next(reversed(trace.exchanges), None)
    place, step = (last.ended or last.began, last.step) if last else (0, 0)
    provoked = any(exchange.began <= place and exchange.is_tampered for exchange in trace.exchanges)
    return Breach(found, _given(seen, "cause") not in ("", EXPECTED), place, step, provoked=provoked)


def _moments(trace: Trace) -> dict[Exchange, int]:
    """For each call that the subject made while it handled an event: that event."""
    moments, event = {}, None
    for exchange in trace.exchanges:
        if exchange.kind is Kind.EVENT:
            event = exchange
        elif exchange.kind is Kind.CALL and event and exchange.began < (event.ended or math.inf):
            moments[exchange] = event.began
    return moments


def _where(trace: Trace, fault: Exchange | None) -> tuple[str, ...]:
    """Lines through which other kinds of call pass too are only the way to the port, and are left out."""
    if fault is None or not fault.stack:
        return ()
    if fault.method == "start":  # The last line of a subject's set-up is seldom the wrong one.
        return ()
    others = {tuple(call.stack) for call in trace.exchanges if call.kind is Kind.CALL and call.method != fault.method}
    shared = max((len(os.path.commonprefix([other, tuple(fault.stack)])) for other in others), default=0)  # noqa: RUF071
    own = fault.stack[shared:] or fault.stack
    places = (re.split(r"(?=:\d+(?: |$))", place, maxsplit=1) for place in own[:_MOST_PLACES])
    return tuple(trace.original(file) + "".join(rest) for file, *rest in places)
