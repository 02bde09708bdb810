"""Rare orders of events in which a right adapter must not be blamed."""

from mse_conform.attach.target import Target

BUSY = {"do": "fault", "op": "complete"}


def harmless(name):
    return Target("python", (f"mse_conform.mutants.adapter.harmless:{name}",))


def test_a_receipt_that_is_offered_again_belongs_to_the_new_turn(judge):
    again = {"do": "turn", "recall": "method", "reuse": "turn"}
    report = judge(harmless("HasNoTimers"), BUSY, {"do": "turn", "recall": "both"}, {"do": "session-end"}, again)
    assert not report.findings
    assert {row.id: row.status for row in report.requirements}["MSE-ADOPT-01"] == "pass"


def test_a_reflection_that_waits_for_the_lock_is_no_retry(judge):
    steps = [{"do": "turn"}, {"do": "request"}, {"do": "check"}, BUSY, {"do": "end"}, {"do": "race"}, {"do": "race"}]
    assert not judge(harmless("ReflectsLater"), *steps).findings
