"""A finding's lines hold what the reader needs to see the fault."""

from contextlib import closing

import pytest

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target, target_of
from mse_conform.runner.case import Case
from mse_conform.runner.narration import tell
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Status
from mse_conform.runner.run import report_of
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for
from tests.faults import every_mutant

SUITE = suite_for("adapter")
TARGETS = {mutant.name: mutant.target for mutant in every_mutant("adapter")}


def story(*steps, **setup):
    with closing(attach(SUITE, Target("reference"))) as subject:
        return tell(subject.play(Case("case", steps, setup)), None, SUITE.narrate)


def test_a_blocked_hook_shows_the_call_that_it_waits_for(judge):
    report = judge(TARGETS["block-on-core"], {"do": "fault", "op": "prepare", "kind": "stall"}, {"do": "turn"})
    (finding,) = (finding for finding in report.findings if finding.requirement == "MSE-HOST-03")
    assert [(line.text, line.detail) for line in finding.lines[1:]] == [("prepare", "no reply")]


@pytest.mark.parametrize(
    ("offer", "said"),
    [
        ("plain", "bytes"),
        ("empty", "but no context"),
        ("no-lessons", "but no lessons"),
        ("no-receipt", "but no receipt"),
        ("not-text", "but the context is no text"),
    ],
)
def test_a_spoilt_offer_says_what_it_lacks(offer, said):
    assert story({"do": "turn", "offer": offer})[1].detail.endswith(said)


def test_events_name_their_session_and_a_shared_turn_id():
    texts = [line.text for line in story({"do": "turn"}, {"do": "turn", "session": "b"}, sharedTurnIds=True)]
    assert texts[2].endswith("in session b, with the turn id of another session's turn")
    assert {"turn completed", "turn completed in session b"} <= set(texts)


def test_what_fail_fast_left_unplayed_is_not_blamed_on_the_subject():
    report = report_of(SUITE, TARGETS["does-nothing"], Options(profile="quick", fail_fast=True, shrink=False))
    reasons = {result.reason for result in report.requirements if result.status is Status.NOT_EXERCISED}
    assert reasons == {"the run stopped at its first failure"}


def test_a_stray_word_beside_a_subject_is_quoted():
    with pytest.raises(Trouble, match=r"'r\.html' was read as the start of a command"):
        target_of(command=["r.html"], hermes="plugin")
