"""Known answers, for the reference and for the suite's own derivations."""

import json
import uuid

import pytest

from mse_conform.fixtures.file import Selection
from mse_conform.fixtures.vectors import vectors
from mse_conform.suites import suite_for
from mse_conform.suites.evolution.model import terms
from mse_ref.evolution import EvolutionError, digests

KEY = "evolution-analyst:a7cc1705ec3696d43f35a00329542750387d20dd51be2cd6f27c4c8b078298c2"
RULE = "rule-377e77e5-cade-555c-8a2b-b572e75e91d4"


def test_the_analysts_key_and_rule_id():
    assert digests.analyst_key('["/ws/alpha","primary"]', "weekly", "a" * 64, 5) == KEY
    assert digests.analyst_rule_id(KEY) == RULE
    assert terms.analyst_identity("a", "weekly", "a" * 64, 5) == (KEY, RULE)


def test_the_receipts_digest():
    ids = {"localProposalId": "L", "policyProposalId": "P", "applicationStatus": "applied", "operation": "adopt"}
    receipt = ids | {
        "terminalAt": 1000,
        "revision": 2,
        "ruleId": RULE,
        "resultingRuleVersion": 1,
        "ruleStatus": "active",
    }
    wanted = "2e282dc6d2dd5a03a79ab6a793b604ecdd3dd688663c1cff22310c1e96b06b9c"
    assert digests.receipt_digest(receipt) == wanted
    assert terms.receipt_digest({"revision": 2, "presentation": receipt}) == wanted


@pytest.mark.parametrize(("results", "kinds"), [("FFSSS", ["adopt"]), ("FSSSS", []), ("FFFF", [])])
def test_adoption_by_the_defaults(desk, results, kinds):
    desk.judge(results)
    assert [found["kind"] for found in desk.service.candidates(desk.agent())] == kinds


@pytest.mark.parametrize(
    ("threshold", "baseline", "results", "candidate", "rollback"),
    [
        (0.4, "FFFFS", "FSSSS", False, False),
        (0.4, "FFFFS", "FFSSS", True, False),
        (0.4, "FFFFS", "FFFFS", True, True),
        (0.8, "FFSSS", "FFFSS", True, False),
        # The description wants a rule to beat its baseline. The public implementation lets this tie stay.
        (0.8, "FFSSS", "FFSSS", True, False),
        (0.8, "FFSSS", "FSSSS", False, False),
    ],
)
def test_retirement_and_rollback(open_desk, tmp_path, threshold, baseline, results, candidate, rollback):
    with open_desk(tmp_path, retireFailureRate=threshold, autonomousRollback=True) as desk:
        desk.judge(baseline)
        request = {"ruleId": desk.adopt()["id"], "expectedVersion": 1}
        desk.judge(results)
        assert [found["kind"] for found in desk.service.candidates(desk.agent())] == ["retire"] * candidate
        if rollback:
            assert desk.service.rollback(desk.agent(), request)["status"] == "retired"
        else:
            with pytest.raises(EvolutionError, match="invalid-state"):
                desk.service.rollback(desk.agent(), request)


def test_the_fixtures_keys_and_ids_are_made_from_their_hashes():
    (fixture,) = vectors(Selection((suite_for("evolution"),), ()))
    made = [vector for vector in json.loads(fixture.content)["vectors"] if "id" in vector]
    assert {vector["name"] for vector in made} == {"analyst key", "rule id", "undo key"}
    for vector in made:
        hashed = terms.sha256(vector["text"])
        assert vector["id"].endswith(str(uuid.UUID(hashed[:32], version=5)) if vector["name"] == "rule id" else hashed)
