"""Stored proposals: the intent that is written first, the card that is attached to it, and its end."""

from dataclasses import dataclass
from typing import Any

from mse_ref.base.js_json import stringify
from mse_ref.evolution.access import Owner
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.contract import SPEC, after, present
from mse_ref.evolution.digests import digest
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.part import Part
from mse_ref.evolution.ports import asking
from mse_ref.evolution.proposal import Proposal, stored
from mse_ref.evolution.rules import Rules
from mse_ref.spec import Json


@dataclass(eq=False)
class Proposals(Part):
    cards: Cards
    rules: Rules
    outbox: Outbox

    def get(self, proposal_id: str) -> Proposal:
        return Proposal(**self.db.rows("SELECT * FROM proposals WHERE id = ?", proposal_id)[0])

    def keyed(self, key: str) -> Proposal | None:
        row = self.db.row("SELECT * FROM proposals WHERE idempotency_key = ?", key)
        return None if row is None else Proposal(**row)

    def due(self, limit: int) -> list[Proposal]:
        sql = "SELECT * FROM proposals WHERE status = 'pending' OR awaits_card ORDER BY turn LIMIT ?"
        return [Proposal(**row) for row in self.db.rows(sql, limit)]

    def intend(self, key: str, mutation: Json, requester: str, owner: Owner, ttl_ms: int) -> Proposal:
        about, now = mutation.get("input", mutation), self.now()
        addressed = present(idempotencyKey=key, requester=requester, principal=owner.principal, dispatch=owner.route)
        proposal = Proposal(
            f"evolution-proposal-{self.shared.ids()}",
            key,
            about["scopeKey"],
            about["situation"],
            mutation["op"],
            mutation["ruleId"],
            SPEC.machine("proposal").initial,
            version=1,
            updated_at=now,
            turn=self._last_turn() + 1,
            awaits_card=True,
            mutation=stringify(mutation),
            mutation_hash=digest(mutation),
            intent=stringify({**addressed, **self.cards.render(mutation), "notAfter": now + ttl_ms}),
            ttl_ms=ttl_ms,
        )
        self.db.insert("proposals", **vars(proposal))
        return proposal

    def ask_policy(self, intent: Json) -> Json:
        with asking("Policy"):
            return dict(self.shared.policy.recover_or_create_proposal(intent))

    def attach(self, proposal: Proposal) -> Proposal:
        """Have Policy find or make the card. An outdated intent asks too: its card may exist and need a receipt."""
        if not proposal.awaits_card:
            return proposal
        intent = stored(proposal.intent)
        try:
            expectation = self.cards.expectation(intent, None)
        except (KeyError, AttributeError):
            card, reason = {}, "invalid-expectation"
        else:
            card = self.ask_policy(intent)
            expectation["proposalId"] = card.get("proposalId")
            abandoned = card.get("status") == "abandoned"
            reason = "abandoned" if abandoned else self.cards.difference(expectation, card) or ""
        with self.db.writing():
            proposal = self.get(proposal.id)
            if not proposal.awaits_card:
                return proposal
            attached = {} if reason else {"card_id": card["proposalId"], "expectation": stringify(expectation)}
            proposal = self._update(proposal, awaits_card=False, **attached)
            if not proposal.pending:
                self.outbox.queue(proposal)
            elif reason:
                return self.end(proposal, "conflict", reason)
            return proposal

    def end(self, proposal: Proposal, event: str, conflict: str | None = None) -> Proposal:
        """Give it its final status and its receipt, inside the caller's write transaction."""
        status = after("proposal", proposal.status, event)
        conflict = conflict and SPEC.codes["conflict"][conflict].name
        ended = self._update(
            proposal, status=status, version=proposal.version + 1, updated_at=self.now(), conflict=conflict
        )
        self.outbox.queue(ended)
        return ended

    def outdate(self, scope_key: str, situation: str) -> None:
        sql = """SELECT * FROM proposals
                 WHERE status = 'pending' AND scope_key = ? AND situation = ? AND operation != 'owner-undo'"""
        for row in self.db.rows(sql, scope_key, situation):
            self.end(Proposal(**row), "conflict", "evidence-changed")

    def requeue(self, proposals: list[Proposal]) -> None:
        with self.db.writing():
            for turn, proposal in enumerate(proposals, self._last_turn() + 1):
                self._update(proposal, turn=turn)

    def describe(self, proposal: Proposal, *, replayed: bool) -> Json:
        applied = proposal.status == "approved"
        rule = self.rules.get(proposal.scope_key, proposal.rule_id) if applied else None
        return present(
            proposalId=proposal.id,
            status=proposal.status,
            version=proposal.version,
            replayed=replayed,
            policyProposalId=proposal.card_id or "",
            rule=rule and rule.to_json(),
            conflict=proposal.conflict,
        )

    def _last_turn(self) -> int:
        return int(self.db.value("SELECT max(turn) FROM proposals") or 0)

    def _update(self, proposal: Proposal, **columns: Any) -> Proposal:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.db.rows(f"UPDATE proposals SET {changes} WHERE id = ?", *columns.values(), proposal.id)
        return self.get(proposal.id)
