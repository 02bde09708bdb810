"""The import form, and what each schema version does to it."""

import json

import pytest

from mse_ref.evolution import EvolutionError, read_legacy
from mse_ref.evolution.migration import migrate
from mse_ref.spec import InputError

SCOPE = {"workspace": "/ws/alpha", "preset": "primary"}
RULE = "rule-11111111-1111-4111-8111-111111111111"


def old_data(schema):
    """Five failures that vote, a self-report, a rule, a settled proposal and a pending one."""
    told = {"scope": SCOPE, "situation": "weekly", "outcome": "failed", "detail": "Old."}
    task = {"subjectKind": "goal-outcome", "version": 2, "digest": "a" * 64, "disposition": "upsert"}
    vote = told | {"source": "evaluation", "learningEligible": True}
    votes = [
        vote | {"id": n, "occurredAt": int(n), "evidenceRef": n, "task": task | {"subjectRef": n}} for n in "12345"
    ]
    rule = {"id": RULE, "scope": SCOPE, "situation": "daily", "guidance": "Check.", "status": "active", "adoptedAt": 1}
    proposal = {"scope": SCOPE, "operation": "adopt", "situation": "daily", "updatedAt": 1}
    retracted = task | {"subjectRef": "6", "disposition": "retract"}
    return {
        "version": 1,
        "schema": schema,
        "episodes": [*votes, told | {"id": "self", "source": "foreground", "occurredAt": 9, "ruleId": RULE}],
        "rules": [rule | {"baselineFailures": 3, "baselineTotal": 5}],
        "proposals": [
            proposal | {"id": "p1", "status": "approved", "ruleId": RULE, "policyProposalId": "settled"},
            proposal | {"id": "p2", "status": "pending", "policyProposalId": "waiting"},
        ],
        "exposures": [{"sessionId": "old", "scope": SCOPE, "ruleId": RULE, "exposedAt": 2}],
        "retractions": [{"scope": SCOPE, "situation": "weekly", "task": retracted}],
        "watermarks": [{"scope": SCOPE, "watermark": 6}],
    }


@pytest.mark.parametrize("schema", range(1, 16))
def test_each_schema_keeps_only_what_can_be_proved(open_desk, tmp_path, schema):
    with open_desk(tmp_path, legacy=old_data(schema)) as desk:
        desk.service.reconcile_proposals()
        health, new, resumed = desk.service.health(), desk.agent("new"), desk.agent("old")
        desk.service.session_start(new)
        desk.service.session_start(resumed)
        assert len(desk.rules()) == len(new.context) == (schema >= 2)
        assert len(resumed.context) == (schema == 2)  # Exposures came with schema 3.
        assert len(desk.service.candidates(new)) == (schema >= 9)
    assert health["legacyQuarantinedEpisodes"] == (6 if schema < 5 else 5 if schema < 9 else 0)
    assert health["operationalEpisodes"] == (schema >= 5)
    assert health["retractedTaskLearningProjections"] == (schema >= 9)
    assert health["pendingProposals"] == health["taskLearningProjectionIntegrityErrors"] == 0
    assert {receipt["policyProposalId"]: receipt["applicationStatus"] for receipt in desk.receipts()} == {
        "settled": "applied",
        "waiting": "expired" if schema == 1 else "conflicted",
    }


def test_a_rule_id_from_before_scopes_becomes_a_claim():
    episode = migrate(old_data(1))["episodes"][-1]
    assert (episode.get("ruleId"), episode["claimedRuleId"], episode["scopeKey"]) == (None, RULE, "legacy:v1")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda data: data.update(schema=16), "schema-too-new"),
        (lambda data: data["rules"].append(data["rules"][0]), "invalid-input: rules.1"),
        (lambda data: data["episodes"][1].pop("task"), "invalid-input: episodes.1"),
        (lambda data: data["episodes"][1]["task"].update(subjectRef="1"), "invalid-input: episodes.1"),
        (lambda data: data["retractions"][0]["task"].update(subjectRef="1", version=3), "still votes"),
        (lambda data: data["exposures"][0].update(ruleId="rule-x"), "exposures.0"),
    ],
)
def test_data_that_does_not_hold_together_is_refused_whole(open_desk, tmp_path, change, said):
    change(data := old_data(15))
    with pytest.raises(EvolutionError, match=said):
        open_desk(tmp_path, legacy=data)
    with open_desk(tmp_path) as desk:
        assert not any(desk.service.health().values())


def test_an_import_may_be_repeated_but_not_replaced(open_desk, tmp_path):
    for _ in range(2):
        with open_desk(tmp_path, legacy=old_data(15)) as desk:
            assert desk.service.health()["qualityEligibleEpisodes"] == 5
    with pytest.raises(EvolutionError, match="only into an empty database"):
        open_desk(tmp_path, legacy=old_data(14))


def test_a_file_is_read_as_it_is_saved_and_a_mistake_has_its_line(tmp_path):
    file, text = tmp_path / "old.json", json.dumps(old_data(15), indent=1)
    file.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert read_legacy(file) == old_data(15)
    file.write_text(text.replace('"rules"', '"rulez"'))
    line = text[: text.index('"rules"')].count("\n") + 1
    with pytest.raises(InputError, match=f"old.json:{line}.*did you mean 'rules'"):
        read_legacy(file)
