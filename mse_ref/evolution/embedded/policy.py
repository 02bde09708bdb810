"""A Policy: a set of granted actions, and a ledger of cards that only their principal decides."""

import json
from collections.abc import Collection

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import random_id
from mse_ref.base.js_json import sha256_hex
from mse_ref.evolution.contract import NAMES, EvolutionError, present, require
from mse_ref.evolution.database import IN_MEMORY, Database, Layout
from mse_ref.spec import Json

_LAYOUT = Layout(
    int.from_bytes(b"MSEp"),
    1,
    """CREATE TABLE cards (
        key TEXT PRIMARY KEY, id TEXT NOT NULL UNIQUE, request TEXT NOT NULL, expires_at INTEGER NOT NULL,
        status TEXT NOT NULL, decided_by TEXT
    )""",
)


class EmbeddedPolicy:
    """Everything but `rollback` is granted by default. It never sees the rules."""

    def __init__(
        self,
        path: str = IN_MEMORY,
        *,
        grants: Collection[str] = ("append", "inspect", "propose", "snapshot"),
        clock: Clock = system_clock,
    ) -> None:
        self._db, self._grants, self._clock = Database(path, _LAYOUT), frozenset(grants), clock

    def authorize(self, request: Json) -> Json:
        return {"allowed": request["action"] in self._grants}

    def recover_or_create_proposal(self, request: Json) -> Json:
        require("ports#/$defs/policy.recoverOrCreateProposal/$defs/params", request)
        key, deadline, asked = request["idempotencyKey"], request["notAfter"], json.dumps(request, sort_keys=True)
        with self._db.writing():
            status = "pending" if self._clock() < deadline else "abandoned"
            sql = "INSERT OR IGNORE INTO cards VALUES (?, ?, ?, ?, ?, NULL)"
            self._db.rows(sql, key, f"card-{random_id()}", asked, deadline, status)
            row = self._db.rows("SELECT * FROM cards WHERE key = ?", key)[0]
            if row["status"] != "abandoned" and row["request"] != asked:
                raise EvolutionError("idempotency-conflict", "the key belongs to another card")
            return self.get_proposal(row["id"]) or {"status": "abandoned"}

    def get_proposal(self, proposal_id: str) -> Json | None:
        with self._db.writing():
            sql = """UPDATE cards SET status = 'expired', decided_by = ?
                     WHERE id = ? AND status = 'pending' AND expires_at <= ?"""
            self._db.rows(sql, NAMES["expiry_actor"], proposal_id, self._clock())
            row = self._db.row("SELECT * FROM cards WHERE id = ? AND status != 'abandoned'", proposal_id)
        if row is None:
            return None
        request = json.loads(row["request"])
        return present(
            proposalId=row["id"],
            **{key: request[key] for key in ("requester", "principal", "action", "resource", "summary", "diff")},
            diffHash=sha256_hex(request["diff"]),
            status=row["status"],
            expiresAt=row["expires_at"],
            version=1 if row["status"] == "pending" else 2,
            decidedBy=row["decided_by"],
        )

    def pending(self) -> list[Json]:
        """The cards that wait for their owner, oldest first, each with its diff."""
        waiting = self._db.rows("SELECT id FROM cards WHERE status = 'pending' ORDER BY rowid")
        cards = [self.get_proposal(row["id"]) for row in waiting]
        return [card for card in cards if card and card["status"] == "pending"]

    def decide(self, proposal_id: str, principal: str, *, approve: bool) -> Json:
        """The card afterwards. One that is already decided or expired stays as it is."""
        with self._db.writing():
            if (card := self.get_proposal(proposal_id)) is None:
                raise EvolutionError("not-found", f"there is no card {proposal_id}")
            if card["principal"] != principal:
                raise EvolutionError("forbidden", "only the card's principal decides it")
            sql = "UPDATE cards SET status = ?, decided_by = ? WHERE id = ? AND status = 'pending'"
            self._db.rows(sql, "approved" if approve else "rejected", principal, proposal_id)
            return self.get_proposal(proposal_id) or card

    def close(self) -> None:
        self._db.close()
