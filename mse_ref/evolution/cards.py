"""The one renderer of approval cards, and the comparison of a card with what was asked."""

from mse_ref.base.js_json import sha256_hex, stringify
from mse_ref.evolution.contract import LIMITS, NAMES, EvolutionError
from mse_ref.evolution.part import Part
from mse_ref.spec import Json

DECISIONS = {"approved": "approve", "rejected": "reject", "expired": "expire"}
_FROZEN = {
    "proposalId": "proposal-id-mismatch",
    "requester": "requester-mismatch",
    "principal": "principal-mismatch",
    "action": "action-mismatch",
    "resource": "resource-mismatch",
    "summary": "summary-mismatch",
    "diffHash": "diff-mismatch",
    "expiresAt": "expiry-mismatch",
}
_DECIDED_VERSION = 2


class Cards(Part):
    def render(self, mutation: Json) -> Json:
        """The action, resource, summary and diff that the owner sees."""
        operation = mutation["op"]
        if operation == "adopt":
            target = f"situation:{mutation['input']['situation']}"
            later = {key: mutation[key] for key in ("baseline", "evidence", "generation")}
            shown = {"op": operation, "ruleId": mutation["ruleId"], **mutation["input"], **later}
        else:
            target, shown = f"rule:{mutation['ruleId']}", mutation
        diff, limit = stringify(shown), LIMITS["diff_bytes_max"]
        if len(diff.encode()) > limit:
            raise EvolutionError("invalid-input", f"the card's diff passes {limit} bytes; lower evaluationWindow")
        return {
            "action": f"evolution.{operation}",
            "resource": {"kind": NAMES["resource_kind"], "id": target},
            "summary": _cut(f"Guidance: {operation} {target}", LIMITS["summary_bytes_max"]),
            "diff": diff,
        }

    def expectation(self, intent: Json, card_id: str | None) -> Json:
        """The card that Policy should hold for the intent."""
        asked = {key: intent[key] for key in ("requester", "principal", "action", "resource", "summary")}
        return {"proposalId": card_id, **asked, "diffHash": sha256_hex(intent["diff"]), "expiresAt": intent["notAfter"]}

    def difference(self, expectation: Json, card: Json | None) -> str | None:
        if not all(expectation.get(field) for field in _FROZEN):
            return "invalid-expectation"
        if card is None:
            return "missing-proposal"
        return next((reason for field, reason in _FROZEN.items() if card.get(field) != expectation[field]), None)

    def defect(self, expectation: Json, card: Json | None) -> str | None:
        """Why the card is not a valid decision on what was asked."""
        if (reason := self.difference(expectation, card)) or card is None:
            return reason
        if card.get("version") != _DECIDED_VERSION:
            return "version-mismatch"
        if card.get("status") not in list(DECISIONS):
            return "not-terminal"
        decider = NAMES["expiry_actor"] if card["status"] == "expired" else expectation["principal"]
        return None if card.get("decidedBy") == decider else "decision-actor-mismatch"


def _cut(summary: str, limit: int) -> str:
    encoded = summary.encode()
    return summary if len(encoded) <= limit else encoded[: limit - 3].decode(errors="ignore") + "..."
