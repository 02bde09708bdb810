"""A stored proposal."""

import json
from dataclasses import dataclass

from mse_ref.spec import Json


@dataclass(frozen=True)
class Proposal:
    id: str
    idempotency_key: str
    scope_key: str
    situation: str
    operation: str
    rule_id: str | None
    status: str
    version: int
    updated_at: int
    turn: int = 0
    """Its place in the reconcile queue. A time would tie within one millisecond."""
    awaits_card: bool = False
    card_id: str | None = None
    conflict: str | None = None
    mutation: str | None = None
    mutation_hash: str | None = None
    intent: str | None = None
    """The exact request to Policy, deadline included, which every retry repeats."""
    ttl_ms: int | None = None
    expectation: str | None = None

    @property
    def pending(self) -> bool:
        return self.status == "pending"


def stored(column: str | None) -> Json:
    """A JSON column. A damaged one reads as empty, which no card matches."""
    try:
        value = json.loads(column or "{}")
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
