import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Status, Verdict
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

SUITE = suite_for("adapter")
EXAMPLE = Target("hermes", (str(data.EXAMPLES / "hermes_plugin"),))


def unjudged(report):
    return {result.id for result in report.requirements if result.status not in (Status.PASS, Status.UNOBSERVABLE)}


def test_the_reference_bridge_meets_every_requirement_that_applies():
    report = report_of(SUITE, Target("reference"), Options(profile="quick"))
    assert (report.verdict, list(report.findings)) == (Verdict.CONFORMS, [])
    assert unjudged(report) == {
        name for name, row in SUITE.requirements.items() if {"config", "secondTries", "joinedText"} & {*row.needs}
    }


@pytest.mark.slow
def test_the_example_plugin_conforms():
    report = report_of(SUITE, EXAMPLE, Options())
    assert (report.verdict, list(report.findings)) == (Verdict.CONFORMS, [])
    assert {name.split("-")[1] for name in unjudged(report)} == {"TRIAL", "STATUS", "VIEW", "PAUSE"}


@pytest.mark.parametrize(
    "steps",
    [
        # The second turn has the first's ids and outcome, and is not the first's retry.
        [
            {"do": "fault", "op": "complete"},
            {"do": "turn"},
            {"do": "end", "status": "interrupted"},
            {"do": "session-end"},
            {"do": "turn", "reuse": "turn"},
            {"do": "session-end"},
        ],
        # Nothing is known of an offer of no ordinary size, so no check of it is owed.
        [
            {"do": "fault", "op": "prepare", "kind": "huge"},
            {"do": "turn"},
            {"do": "request"},
            {"do": "check", "version": "other"},
        ],
        # What waits for the lock is a reflection, not a retry.
        [
            {"do": "model", "delay": 30000},
            {"do": "turn"},
            {"do": "tool", "failed": True},
            {"do": "end"},
            {"do": "race"},
        ],
    ],
)
def test_corners_raise_no_false_alarm(judge, steps):
    report = judge(Target("reference"), *steps)
    assert (report.verdict, list(report.findings)) == (Verdict.CONFORMS, [])
