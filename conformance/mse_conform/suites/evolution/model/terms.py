"""The specs' facts, and the few derivations that the kit needs. None of it comes from the reference."""

import hashlib
import json
import unicodedata
import uuid
from typing import Any

from mse_ref.spec import Json, load

SPEC = load("evolution")
LIMITS = SPEC.limits
NAMES: dict[str, str] = SPEC.data("names")["names"]
SCOPES = {
    "a": {"workspace": "/ws/alpha", "preset": "primary"},
    # Each begins as the first does, which finds out a comparison by prefix.
    "b": {"workspace": "/ws/alpha/beta", "preset": "primary"},
    "c": {"workspace": "/ws/alpha", "preset": "primary2"},
}
OUTAGES = ("down", "refused", "lost")
"""The faults that fail a port call, and leave the subject running."""
OWNER, OTHER_OWNER = "principal-one", "principal-two"
TOOLS = {
    "evolution_observe": "recordEpisode",
    "evolution_review": "candidates",
    "evolution_propose": "propose",
    "evolution_adoption_review": "reviewSupervisedGrowthAdoption",
    "evolution_adoption_propose": "proposeSupervisedGrowthAdoption",
    "evolution_undo": "requestOwnerUndo",
    "evolution_rollback": "rollback",
}
HOST_METHODS = {"hostCandidates": "candidates", "hostListRules": "listRules", "hostRollbackOne": "rollback"}


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def digest(value: Any) -> str:
    return sha256(compact(value))


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def scope_key(scope: str) -> str:
    return compact(list(SCOPES[scope].values()))


def with_defaults(settings: Json) -> Json:
    return {name: row.get("default") for name, row in SPEC.schemas.get("settings")["properties"].items()} | settings


def task_digest(receipt: Json) -> str:
    def component(name: str) -> list[Any] | None:
        if (part := receipt.get(name)) is None:
            return None
        cited = [[item["kind"], item["ref"], item.get("digest")] for item in part["evidence"]]
        source, evaluator = part["source"].values(), part["evaluator"].values()
        return [part["outcomeId"], part["status"], *source, cited, part["occurredAt"], *evaluator]

    task = receipt["projection"]
    head = [NAMES["task_digest_tag"], receipt["scopeKey"], task["subjectKind"], task["subjectRef"], task["disposition"]]
    parts = [component("execution"), component("objective")]
    return digest([*head, receipt["situation"], *parts, task.get("evidenceOutcomeId")])


def analyst_identity(scope: str, situation: str, evidence_digest: str, total: int) -> tuple[str, str]:
    """The key of an analyst's proposal, and the id of its rule."""
    parts = [scope_key(scope), situation, evidence_digest, total, NAMES["analyst_contract"]]
    key = f"evolution-analyst:{digest(parts)}"
    digits = sha256(NAMES["rule_id_prefix"] + digest([NAMES["analyst_rule_tag"], key]))
    return key, f"rule-{uuid.UUID(digits[:32], version=5)}"


def receipt_digest(message: Json) -> str:
    fields = {**message["presentation"], "revision": message["revision"]}
    order = ("localProposalId", "policyProposalId", "applicationStatus", "operation", "terminalAt", "revision")
    keys = (*order, "ruleId", "resultingRuleVersion", "ruleStatus")
    hashed = {"schemaVersion": 1} | {key: fields[key] for key in keys if key in fields}
    return digest([NAMES["receipt_digest_tag"], hashed])
