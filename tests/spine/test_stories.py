"""The stories of the core, the experiment runner and the evolution service keep their results, however disturbed.

So no disturbance takes the point out of a story. The adapter's have a test of their own.
"""

from contextlib import closing
from pathlib import Path

import pytest

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case, cases_as_yaml, read_cases
from mse_conform.runner.play import judged, play
from mse_conform.runner.suite import Range
from mse_conform.runner.trace import Kind
from mse_conform.suites import suite_for

FAULTS = Path(__file__).parents[1] / "faults" / "conditional.py"


def lesson_a(case, trace):
    step = next(number for number, step in enumerate(case.steps, 1) if step.get("as") == "a")
    name = next(each.result["id"] for each in trace.named("record") if each.step == step)
    rows = [row for each in trace.named("list") for row in each.result["lessons"] if row["id"] == name]
    return {"lesson": rows[-1] if rows else None}


def active_rules(case, trace):
    listed = [each.result for each in trace.named("listRules") if each.facts["scope"] == "a"]
    return {"active": sum(rule["status"] == "active" for rule in listed[-1])}


STATE_AT_THE_END = {"core": lesson_a, "experiment-runner": lambda case, trace: {}, "evolution": active_rules}


def last_answer(case, trace):
    event = next(each for each in trace.exchanges if each.kind is Kind.EVENT and each.step == len(case.steps))
    return event.error or (event.result if isinstance(event.result, dict) else {})


def holds(found, wanted):
    if isinstance(wanted, dict) and isinstance(found, dict):
        return all(name in found and holds(found[name], value) for name, value in wanted.items())
    return found == wanted


@pytest.mark.slow
@pytest.mark.parametrize("role", STATE_AT_THE_END)
def test_the_reference_passes_every_pair_with_the_storys_result(role):
    suite, wrong = suite_for(role), []
    stories = suite.spec.data(f"stories/{role}")["stories"]
    with closing(attach(suite, Target("reference"))) as subject:
        for each in suite.crossing(subject.greet().capabilities, Range()).plays("default"):
            case = Case.of(each.name, each.steps)
            trace = subject.play(case)
            result = last_answer(case, trace) | STATE_AT_THE_END[role](case, trace)
            wanted, broken = stories[each.story.name]["result"], judged(suite, case, trace, suite.requirements).broken
            if broken or not holds(result, wanted):
                wrong.append((each.name, list(broken), {name: result.get(name) for name in wanted}))
    assert wrong == []


@pytest.mark.parametrize("role", STATE_AT_THE_END)
def test_every_crossed_case_can_be_saved_and_read_back(role, tmp_path):
    suite, file = suite_for(role), tmp_path / "cases.yaml"
    cases = list(suite.crossing(frozenset(suite.capabilities), Range()).cases("quick"))
    file.write_text(cases_as_yaml(role, cases), encoding="utf-8")
    assert [case.steps for case in read_cases(file, suite.spec, role)] == [case.steps for case in cases] != []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("role", "fault", "story", "disturbance", "requirement"),
    [
        ("core", "AdoptsWhatItRefused", "unadopted", "refused", "CORE-CREDIT-04"),
        ("core", "SweepsIdleSessions", "offered-once", "weeks-later", "CORE-BUDGET-04"),
        ("experiment-runner", "KeepsEarlierFilesEditable", "fixed-file", "another-stops", "H2-FILE-02"),
        ("experiment-runner", "HeedsOnlyTheFirstSignal", "cancelled", "another-completes", "H2-BUDGET-04"),
        ("evolution", "RefundsARefusedProposal", "second-proposal", "refused", "EV-CARD-08"),
        ("evolution", "WelcomesAPreviewAfterProduction", "preview", "beside", "EV-INJECT-02"),
    ],
)
def test_a_conditional_fault_passes_the_story_and_fails_the_pair(role, fault, story, disturbance, requirement):
    suite = suite_for(role)
    with closing(attach(suite, Target("python", (f"{FAULTS}:{fault}",)))) as subject:
        cases = {case.name: case for case in suite.crossing(subject.greet().capabilities, Range()).cases("default")}
        alone, pair = (
            play(suite, subject, cases[f"crossed/{name}"], suite.requirements)
            for name in (story, f"{story}+{disturbance}")
        )
    assert (alone.error, alone.broken) == (None, {})
    assert requirement in pair.broken
