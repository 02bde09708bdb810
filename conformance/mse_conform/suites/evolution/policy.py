"""The kit as Policy: a ledger of cards, which can be told to misreport one."""

from dataclasses import dataclass

from mse_conform.suites.evolution.model.terms import NAMES, sha256
from mse_ref.spec import Json

_LIES = {"resource": {"kind": "evolution", "id": "situation:another"}, "version": 3, "status": "withdrawn"}


@dataclass
class Card:
    id: str
    request: Json
    decision: str | None = None
    lie: str | None = None

    def status(self, now: int) -> str:
        return self.decision or ("expired" if now >= self.request["notAfter"] else "pending")

    def honestly(self, now: int) -> Json:
        status, asked = self.status(now), self.request
        card = {key: asked[key] for key in ("requester", "principal", "action", "resource", "summary")}
        card |= {"proposalId": self.id, "diffHash": sha256(asked["diff"]), "expiresAt": asked["notAfter"]}
        if status == "pending":
            return card | {"status": status, "version": 1}
        decider = NAMES["expiry_actor"] if status == "expired" else asked["principal"]
        return card | {"status": status, "version": 2, "decidedBy": decider}

    def as_told(self, now: int) -> Json | None:
        card = self.honestly(now)
        if self.lie in (None, "missing"):
            return None if self.lie else card
        true = card[str(self.lie)]
        false = _LIES.get(str(self.lie)) or (true + 1 if isinstance(true, int) else sha256(true))
        return card | {str(self.lie): false}


class Policy:
    def __init__(self) -> None:
        self.cards: dict[str, Card] = {}
        self._keys: dict[str, Card | None] = {}

    def recover_or_create(self, request: Json, now: int) -> Card | None:
        """None once the key is closed. A retry that differs gets the first card back."""
        key = request["idempotencyKey"]
        if key not in self._keys:
            self._keys[key] = self.add(f"card-{len(self.cards) + 1}", request) if now < request["notAfter"] else None
        return self._keys[key]

    def add(self, card_id: str, request: Json) -> Card:
        return self.cards.setdefault(card_id, Card(card_id, request))

    def open_cards(self, now: int) -> list[Card]:
        return [card for card in self.cards.values() if card.status(now) == "pending"]
