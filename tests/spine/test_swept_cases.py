"""Cases made by rule reach the faults that lie on one rare path, and spare the path beside it."""

from contextlib import closing
from pathlib import Path

import pytest

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.play import play
from mse_conform.suites import suite_for

FAULTS = Path(__file__).parents[1] / "faults" / "conditional.py"
SWEPT = {
    "ReflectsRegisteredMethodsIntoTheDefault": ("core", "origins/reflected", "origins/reflected-registered"),
    "TimesOnlyTrainingTrials": ("experiment-runner", "failing-calls/trial/1/late", "failing-calls/trial/last/late"),
    "FillsInAMissingGeneration": ("evolution", "incomplete/ruleId", "incomplete/guidanceVersion"),
    "AuthorizesAnOperationOnce": ("evolution", "gated/tool/review", "gated/host/review"),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", SWEPT)
def test_a_fault_on_one_path_fails_only_that_case(fault):
    role, *names = SWEPT[fault]
    suite = suite_for(role)
    with closing(attach(suite, Target("python", (f"{FAULTS}:{fault}",)))) as subject:
        cases = {case.name: case for case in suite.enumerate("default", subject.greet().capabilities)}
        outcomes = [play(suite, subject, cases[name], suite.requirements) for name in names]
    assert [outcome.error for outcome in outcomes] == [None, None]
    levels = [{suite.requirements[name].level for name in outcome.broken} for outcome in outcomes]
    assert ["MUST" in each for each in levels] == [False, True]
