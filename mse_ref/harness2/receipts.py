"""Binding a receipt to its trial, and a gate to its evidence."""

from dataclasses import dataclass
from typing import Any

from mse_ref.harness2.contract import require, require_size
from mse_ref.harness2.hashing import artifact_hash, copied
from mse_ref.harness2.ports import Files
from mse_ref.spec import Json

_RECEIPT_FIELDS = (
    "trialId",
    "candidateHash",
    "caseId",
    "environmentId",
    "cleanup",
    "outcome",
    "metrics",
    "observation",
)


@dataclass(frozen=True)
class Trial:
    """A trial whose receipt was accepted."""

    id: str
    case_id: str
    candidate: Files
    outcome: str
    metrics: dict[str, float | None]
    observation: Any

    def summary(self) -> Json:
        return {"trialId": self.id, "caseId": self.case_id, "outcome": self.outcome, "metrics": dict(self.metrics)}


def bind(request: Json, reply: object) -> Trial:
    """Raises ValueError unless `reply` is a settled receipt for exactly this request."""
    receipt = _known_fields(reply, _RECEIPT_FIELDS, "the receipt")
    require("receipt", receipt, "the receipt")
    expected = {
        "trialId": request["trialId"],
        "candidateHash": artifact_hash(request["candidate"]),
        "caseId": request["fixture"]["id"],
        "environmentId": request["fixture"]["environmentId"],
    }
    for name, value in expected.items():
        if receipt[name] != value:
            raise ValueError(f"the receipt's {name} is {receipt[name]!r:.80}, and the trial's is {value!r}")
    observation = receipt.get("observation")
    require_size("observation_bytes_max", observation, "the observation")
    return Trial(
        receipt["trialId"], receipt["caseId"], request["candidate"], receipt["outcome"], receipt["metrics"], observation
    )


def read_gate(reply: object, evidence: Json) -> Json:
    gate = _known_fields(reply, ("eligible", "reason"), "the gate")
    require("gate", gate, "the gate")
    if gate["eligible"] and not all_succeeded(evidence):
        raise ValueError("the gate says eligible, but a compared trial did not succeed")
    return {**gate, "adopted": False}


def pairs(evidence: Json) -> list[tuple[Json, Json]]:
    return [(pair["baseline"], pair["candidate"]) for pair in (evidence["train"], *evidence["holdout"])]


def all_succeeded(evidence: Json) -> bool:
    return all(trial["outcome"] == "success" for pair in pairs(evidence) for trial in pair)


def _known_fields(reply: object, names: tuple[str, ...], what: str) -> Json:
    if not isinstance(reply, dict):
        raise ValueError(f"{what} is a {type(reply).__name__}, not an object")
    return copied({name: reply[name] for name in names if name in reply})
