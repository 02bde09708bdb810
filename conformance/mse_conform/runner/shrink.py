"""Cutting a failing case down to the fewest steps that still show the same symptom.

This works on concrete steps and not inside Hypothesis, so written, enumerated and generated cases shrink alike.
"""

from collections.abc import Callable
from dataclasses import replace

from mse_conform.runner.breach import EXPECTED
from mse_conform.runner.case import Case
from mse_conform.runner.play import play
from mse_conform.runner.report import Finding
from mse_conform.runner.suite import Subject, Suite
from mse_ref.spec import Json

_MOST_TRIES = 80
_MOST_STEPS = 2000
"""In all tries together, so that a long case costs no more than a short one."""


def shrink(suite: Suite, subject: Subject, finding: Finding, last_step: int = 0) -> Finding:
    """`last_step` is the one in which the breach showed."""
    best, tries, steps = finding, _MOST_TRIES, _MOST_STEPS
    tried: dict[str, bool] = {}

    def still_breaks(case: Case) -> bool:
        nonlocal best, tries, steps
        if (key := repr(case)) not in tried and tries > 0 and steps > 0:
            outcome = play(suite, subject, case, {finding.requirement})
            tries, steps = 0 if outcome.hung else tries - 1, steps - len(case.steps)
            again = [breach.finding for breach in outcome.breaches if breach.finding.cause == finding.cause]
            best, tried[key] = next(iter(again), best), bool(again)
        return tried.get(key, False)

    if finding.case is None or finding.cause == EXPECTED:  # That holds only after the very steps before it.
        return finding
    whole = replace(finding.case, steps=tuple(_without(step, "expect") for step in finding.case.steps))
    cut = replace(whole, steps=whole.steps[: last_step or None])
    if case := next(filter(still_breaks, (cut, whole)), None):
        case = fewer_steps(_lower_counts(case, still_breaks), still_breaks)
        if (plainer := _fewer_fields(suite, case, still_breaks)) != case:
            fewer_steps(plainer, still_breaks)
    return best


def fewer_steps(case: Case, still_breaks: Callable[[Case], bool]) -> Case:
    width = max(1, len(case.steps) // 2)
    while True:
        before = len(case.steps)
        for end in range(before, 0, -width):
            steps = case.steps[: max(0, end - width)] + case.steps[end:]
            if steps and still_breaks(shorter := replace(case, steps=steps)):
                case = shorter
        if width == 1 and len(case.steps) == before:
            return case
        width = max(1, min(width, len(case.steps)) // 2)


def _lower_counts(case: Case, still_breaks: Callable[[Case], bool]) -> Case:
    """A field named `count` says how often its step repeats something."""
    for index, step in enumerate(case.steps):
        too_few, enough = 0, step.get("count", 1)
        while enough - too_few > 1:
            count = (too_few + enough) // 2
            fewer = replace(case, steps=(*case.steps[:index], {**step, "count": count}, *case.steps[index + 1 :]))
            case, too_few, enough = (fewer, too_few, count) if still_breaks(fewer) else (case, count, enough)
    return case


def _fewer_fields(suite: Suite, case: Case, still_breaks: Callable[[Case], bool]) -> Case:
    def optional(part: str, value: Json, key: str) -> bool:
        return suite.spec.schemas.is_valid(f"{suite.role}.case#/$defs/{part}", _without(_without(value, "do"), key))

    for key in case.setup:
        plainer = replace(case, setup=_without(case.setup, key))
        if optional("setup", case.setup, key) and still_breaks(plainer):
            case = plainer
    for index, original in enumerate(case.steps):
        for key in _without(original, "do"):
            step = case.steps[index]
            plainer = replace(case, steps=(*case.steps[:index], _without(step, key), *case.steps[index + 1 :]))
            if optional(f"steps/$defs/{step['do']}", step, key) and still_breaks(plainer):
                case = plainer
    return case


def _without(fields: Json, key: str) -> Json:
    return {name: value for name, value in fields.items() if name != key}
