"""An older installation's data in the import form, with the neighbours' matching records."""

from mse_conform.suites.evolution import cast
from mse_conform.suites.evolution.model.terms import OWNER, SCOPES
from mse_conform.suites.evolution.stage import Stage
from mse_ref.spec import Json

_RULE = "rule-11111111-1111-4111-8111-111111111111"
_FAILURES = 5


def old_data(stage: Stage, schema: int) -> tuple[Json, list[Json]]:
    """Failures in `old`, an active rule for `kept`, a self-report, a settled card and an approved one that waits.

    Also gives the failures' receipts.
    """
    then, ledger = stage.link.now - 1000, stage.ledger
    scoped = {"scope": SCOPES["a"]} if schema >= 2 else {}
    episodes, receipts = [], []
    for number in range(_FAILURES):
        task = ledger.task("a", "old", "outcome", None, then + number)
        ledger.judge(task, "F", genuine=schema >= 9)
        receipts.append(receipt := ledger.receipt(task))
        vote = {"source": "evaluation", "learningEligible": True, "evidenceRef": receipt["triggerOutcomeId"]}
        revision = {key: value for key, value in receipt["projection"].items() if key != "evidenceOutcomeId"}
        episodes.append(_episode(number, task.at) | scoped | vote | ({"task": revision} if schema >= 9 else {}))
    episodes.append(_episode(_FAILURES, then) | scoped | {"source": "foreground"})
    rule = {"id": _RULE, "situation": "kept", "guidance": cast.guidance("old"), "status": "active", "adoptedAt": then}
    adoption = {"operation": "adopt", "updatedAt": then, **scoped}
    proposals = [
        {"id": "old-1", "situation": "kept", "status": "approved", "ruleId": _RULE, "policyProposalId": "card-settled"},
        {"id": "old-2", "situation": "old", "status": "pending", "policyProposalId": "card-waiting"},
    ]
    for proposal in proposals:
        asked = {"requester": "agent:primary", "principal": OWNER, "action": "evolution.adopt", "notAfter": then + 9999}
        shown = {"resource": {"kind": "evolution", "id": f"situation:{proposal['situation']}"}, "summary": "Adopt"}
        stage.policy.add(proposal["policyProposalId"], {**asked, **shown, "diff": "{}"}).decision = "approved"
    document = {
        "version": 1,
        "schema": schema,
        "episodes": episodes,
        "rules": [rule | scoped | {"baselineFailures": 3, "baselineTotal": 5, "generation": 1, "approvedBy": OWNER}],
        "proposals": [proposal | adoption for proposal in proposals],
        "watermarks": [{**scoped, "watermark": _FAILURES}] if schema >= 12 else [],
    }
    return document, receipts


def _episode(number: int, at: int) -> Json:
    return {"id": f"episode-old-{number}", "situation": "old", "outcome": "failed", "detail": "Old.", "occurredAt": at}
