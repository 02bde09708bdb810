"""The embedded ports, and the example that runs on them."""

import runpy

import pytest

from mse_conform.data import EXAMPLES
from mse_ref.evolution import EvolutionError


@pytest.mark.parametrize(
    ("answers", "receipts", "blocks"),
    [
        ("yy", ["adopt: applied", "retire: applied"], 0),
        ("yn", ["adopt: applied", "retire: rejected"], 1),
        ("n", ["adopt: rejected"], 0),
    ],
)
def test_the_example_does_as_the_owner_says(monkeypatch, capsys, answers, receipts, blocks):
    monkeypatch.setattr("builtins.input", lambda _, typed=iter(answers): next(typed))  # noqa: B008
    runpy.run_path(str(EXAMPLES / "evolution" / "loop.py"))
    lines = capsys.readouterr().out.splitlines()
    assert [line for line in lines if line.startswith(("adopt:", "retire:"))] == receipts
    assert ("<learned_guidance>" in lines) == (answers[0] == "y")
    assert lines[-1] == f"The next run is shown {blocks} blocks of guidance."


def test_only_the_principal_decides_and_only_before_the_deadline(desk):
    desk.judge("FFFFF")
    card = desk.propose()["policyProposalId"]
    with pytest.raises(EvolutionError, match="forbidden"):
        desk.policy.decide(card, "model", approve=True)
    desk.clock.advance(900_000)
    assert desk.policy.decide(card, "owner", approve=True)["status"] == "expired"
    assert ([row["status"] for row in desk.service.reconcile_proposals()], desk.rules()) == (["expired"], [])


def test_an_outcome_that_the_service_has_not_seen_stops_an_approved_card(desk):
    desk.judge("FFFFF")
    desk.propose()
    desk.approve()
    desk.evaluation.record(desk.scope, "weekly", "achieved")
    assert [row["conflict"] for row in desk.service.reconcile_proposals()] == ["watermark-changed"]


def test_a_receipt_waits_for_delivery_to_come_back(desk):
    desk.judge("FFFFF")
    desk.delivery.disconnect()
    rule = desk.adopt()
    assert desk.receipts() == []
    desk.delivery.connect(desk.service)
    assert [desk.service.reconcile_application_presentations() for _ in range(2)] == [1, 0]
    assert [receipt["ruleId"] for receipt in desk.receipts()] == [rule["id"]]


def test_a_run_goes_on_without_its_recorder_and_a_cancelled_one_is_not_recorded(desk):
    def cancel(agent):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        desk.automations.run(desk.service, desk.scope, "report", cancel)
    assert desk.service.health()["operationalEpisodes"] == 0
    desk.service.close()
    assert desk.automations.run(desk.service, desk.scope, "report", id)["status"] == "succeeded"
