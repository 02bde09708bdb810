"""Cutting a failing case down to the fewest steps that still break the same requirement.

This works on concrete steps and not inside Hypothesis, so written, enumerated and generated cases shrink alike.
"""

from collections.abc import Callable
from dataclasses import replace

from mse_conform.runner.case import Case
from mse_conform.runner.play import play
from mse_conform.runner.report import Finding
from mse_conform.runner.suite import Subject, Suite
from mse_ref.spec import Json

_MOST_TRIES = 150


def shrink(suite: Suite, subject: Subject, finding: Finding) -> Finding:
    best, tries = finding, _MOST_TRIES

    def still_breaks(case: Case) -> bool:
        nonlocal best, tries
        if (tries := tries - 1) < 0:
            return False
        outcome = play(suite, subject, case, {finding.requirement})
        tries = 0 if outcome.hung else tries
        best = outcome.broken.get(finding.requirement, best)
        return bool(outcome.broken)

    if finding.case is None:
        return finding
    # An expectation holds only after the very steps that it was written for.
    case = replace(finding.case, steps=tuple(_without(step, "expect") for step in finding.case.steps))
    if still_breaks(case):
        case = fewer_steps(_lower_counts(case, still_breaks), still_breaks)
        fewer_steps(_fewer_fields(suite, case, still_breaks), still_breaks)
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
