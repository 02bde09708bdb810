"""The table of duties is whole, and no excuse is wider than its ruling."""

import pytest

from mse_conform.attach.target import Target
from mse_ref.spec import load
from tests.faults import every_mutant

SPEC = load("mse")
TABLE = SPEC.data("duties")
MUTANTS = {mutant.name: mutant for mutant in every_mutant("adapter")}


def test_every_waiver_is_used_and_has_a_ruling():
    used = {name for duty in TABLE["duties"].values() for name in duty["waived_by"]}
    assert used | {"host_left_its_machine"} == set(TABLE["waivers"])


@pytest.mark.parametrize(
    ("name", "calls"), [("settlement", ["written", "busy", "refused"]), ("receipt", ["accept", "cancel", "complete"])]
)
def test_every_call_that_a_machine_has_no_move_for_is_ruled_on(name, calls):
    machine = SPEC.machine(name)
    missing = {(state, call) for state in machine.states for call in calls if call not in machine.events(state)}
    rows = [row for row in TABLE["missing_moves"] if row["machine"] == name]
    assert {(row["state"], event) for row in rows for event in row["events"]} == missing


def test_a_waiver_is_counted_and_exercises_nothing(judge):
    report = judge(Target("reference"), {"do": "pause"}, {"do": "turn"}, {"do": "end"})
    assert [(waiver.name, waiver.times) for waiver in report.waived] == [("stopped", 1)]
    assert report.to_json()["waived"][0]["ruling"] == TABLE["waivers"]["stopped"]
    assert report.status("MSE-PREP-01") != "pass"


@pytest.mark.parametrize(
    ("mutant", "case"),
    [
        ("resumed-session-is-never-settled", "crossed/plain+resumed-session"),
        ("slow-turn-loses-its-checks", "crossed/verified+slow-end"),
        ("no-write-voids-after-a-pause", "crossed/voided+pause-over"),
        ("stale-receipt-takes-checks", "crossed/stale"),
        ("accept-skips-the-lock", "crossed/plain+inside-retry-midway"),
        ("busy-lock-drops-a-tool", "crossed/voided+inside-prepare"),
    ],
)
def test_a_conditional_fault_shows_in_its_pair(judge, mutant, case):
    report = judge(MUTANTS[mutant].target, profile="default", only=(case,), shrink=False)
    assert report.status(MUTANTS[mutant].requirement) == "fail"


def test_a_turn_that_hermes_gave_up_without_a_word_may_be_closed_as_cancelled(plugin, judge):
    steps = {"do": "turn"}, {"do": "end", "status": "failed"}, {"do": "session-end", "reason": "closed"}
    assert not judge(plugin("", on_example=True), *steps).findings


def test_a_prepare_that_the_core_skips_may_overlap_a_retry(judge):
    steps = {"do": "inside", "call": "retry"}, {"do": "turn", "origin": "notice"}
    assert not judge(MUTANTS["lets-the-core-skip-internal-turns"].target, *steps).findings
