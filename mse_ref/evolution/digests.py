"""Digests, keys and ids. Each hashes compact JSON with its keys in the order written here."""

from typing import Any

from mse_ref.base.js_json import sha256_hex, stringify
from mse_ref.evolution.contract import NAMES
from mse_ref.spec import Json


def digest(value: Any) -> str:
    return sha256_hex(stringify(value))


def task_digest(receipt: Json) -> str:
    task = receipt["projection"]
    return digest(
        [
            NAMES["task_digest_tag"],
            receipt["scopeKey"],
            task["subjectKind"],
            task["subjectRef"],
            task["disposition"],
            receipt["situation"],
            _component(receipt.get("execution")),
            _component(receipt.get("objective")),
            task.get("evidenceOutcomeId"),
        ]
    )


def _component(part: Json | None) -> list[Any] | None:
    if part is None:
        return None
    source, evaluator = part["source"], part["evaluator"]
    cited = [[item["kind"], item["ref"], item.get("digest")] for item in part["evidence"]]
    origin = [part["outcomeId"], part["status"], source["kind"], source["id"]]
    return [*origin, cited, part["occurredAt"], evaluator["id"], evaluator["version"]]


def analyst_key(scope_key: str, situation: str, evidence_digest: str, total: int) -> str:
    return "evolution-analyst:" + digest([scope_key, situation, evidence_digest, total, NAMES["analyst_contract"]])


def analyst_rule_id(key: str) -> str:
    return rule_id(digest([NAMES["analyst_rule_tag"], key]))


def rule_id(seed: str) -> str:
    """The seed's hash in the shape of a version 5 UUID."""
    digits = sha256_hex(NAMES["rule_id_prefix"] + seed)
    variant = "89ab"[int(digits[16], 16) % 4]
    return f"rule-{digits[:8]}-{digits[8:12]}-5{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:32]}"


def undo_key(scope_key: str, principal: str, operation_id: str) -> str:
    return "evolution-owner-undo:" + digest([NAMES["undo_key_tag"], scope_key, principal, operation_id])


def receipt_digest(receipt: Json) -> str:
    return digest([NAMES["receipt_digest_tag"], {"schemaVersion": 1, **receipt}])
