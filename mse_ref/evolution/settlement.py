"""Turning the owner's decisions into rules. Nothing is applied that is not exactly what the card showed."""

import json
from contextlib import AbstractContextManager
from dataclasses import dataclass

from mse_ref.evolution.candidates import Candidates
from mse_ref.evolution.cards import DECISIONS, Cards
from mse_ref.evolution.contract import SPEC, EvolutionError, situation_text
from mse_ref.evolution.digests import digest
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.part import Part
from mse_ref.evolution.ports import asking
from mse_ref.evolution.proposal import Proposal, stored
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.rules import Rules, removal
from mse_ref.evolution.votes import Votes
from mse_ref.spec import Json

_FROZEN_EVIDENCE = {"sampleEpisodeIds", "digest", "total", "window", "scopeWatermark", "taskRevisions"}


@dataclass(eq=False)
class Settlement(Part):
    cards: Cards
    rules: Rules
    outbox: Outbox
    proposals: Proposals
    votes: Votes
    candidates: Candidates

    last_pass_at = 0

    def reconcile(self, limit: int) -> list[Proposal]:
        """One pass. Gives the proposals that it ended."""
        ended, waiting = [], []
        for proposal in self.proposals.due(limit):
            try:
                self.settle(self.proposals.attach(proposal))
            except EvolutionError as error:
                if not error.transient:
                    raise
            current = self.proposals.get(proposal.id)
            if current.pending or current.awaits_card:
                waiting.append(current)
            elif proposal.pending:
                ended.append(current)
        if waiting:
            self.proposals.requeue(waiting)
        self.outbox.flush(limit)
        self.last_pass_at = self.now()
        return ended

    def read_card(self, proposal: Proposal) -> Json | None:
        with asking("Policy"):
            card = self.shared.policy.get_proposal(str(proposal.card_id))
            return None if card is None else dict(card)

    def settle(self, proposal: Proposal) -> None:
        if not proposal.pending:
            return
        card = self.read_card(proposal)
        if card is not None and card.get("status") == "pending":
            return
        with self.locked(proposal) as refusal:
            # Another process may have settled it, or the row may have changed, since it was read.
            current = self.proposals.get(proposal.id)
            if not current.pending or current.mutation != proposal.mutation:
                return
            if refusal is None or refusal in SPEC.codes["conflict"]:  # Any other refusal passes with time.
                self.conclude(current, card, refusal)

    def locked(self, proposal: Proposal) -> AbstractContextManager[str | None]:
        if proposal.operation == "owner-undo" or not self.is_intact(proposal):
            return self.db.writing()
        return self.votes.fenced(Scope(*json.loads(proposal.scope_key)), stored(proposal.mutation)["evidence"])

    def conclude(self, proposal: Proposal, card: Json | None, refusal: str | None) -> None:
        conflict = self.cards.defect(stored(proposal.expectation), card)
        conflict = conflict or (refusal if self.is_intact(proposal) else "mutation-mismatch")
        if card is not None and not conflict and card["status"] == "approved":
            conflict = self.obstacle(stored(proposal.mutation))
            if not conflict:
                self.apply(proposal, card)
        event = "conflict" if conflict or card is None else DECISIONS[card["status"]]
        self.proposals.end(proposal, event, conflict)

    def is_intact(self, proposal: Proposal) -> bool:
        """Whether the stored change is whole, matches its hash, and still renders as the card that was asked for."""
        mutation, expectation = stored(proposal.mutation), stored(proposal.expectation)
        try:
            about = mutation.get("input", mutation)
            again = self.cards.expectation(stored(proposal.intent) | self.cards.render(mutation), proposal.card_id)
            row = (proposal.operation, proposal.rule_id, proposal.scope_key, proposal.situation)
            return (
                row == (mutation["op"], mutation["ruleId"], about["scopeKey"], situation_text(about["situation"]))
                and (proposal.operation == "owner-undo" or set(mutation["evidence"]) == _FROZEN_EVIDENCE)
                and digest(mutation) == proposal.mutation_hash
                and again == expectation
            )
        except (KeyError, TypeError, AttributeError, UnicodeError, EvolutionError):
            return False

    def obstacle(self, mutation: Json) -> str | None:
        """Why the change cannot be made to the rules and votes as they stand in this transaction."""
        about = mutation.get("input", mutation)
        scope_key, situation, operation = about["scopeKey"], about["situation"], mutation["op"]
        rule = self.rules.latest(scope_key, situation)
        if operation == "adopt":
            free = not (rule and rule.active)
            stands = free and mutation["generation"] == self.rules.next_generation(scope_key, situation)
        else:
            current = removal(operation, rule, mutation["reason"]) if rule and rule.active else None
            stands = current is not None and all(mutation[key] == value for key, value in current.items())
        if not stands:
            return "overtaken"
        return None if operation == "owner-undo" else self.stale_evidence(mutation, scope_key, situation)

    def stale_evidence(self, mutation: Json, scope_key: str, situation: str) -> str | None:
        frozen, candidate = mutation["evidence"], self.candidates.of(scope_key, situation)
        if self.votes.watermark(scope_key) != frozen["scopeWatermark"]:
            return "watermark-changed"
        if candidate is None or candidate.window.digest != frozen["digest"]:
            return "evidence-changed"
        baseline = candidate.rule.baseline if candidate.rule else candidate.window.stats
        return None if baseline == mutation["baseline"] else "evidence-changed"

    def apply(self, proposal: Proposal, card: Json) -> None:
        mutation, rules = stored(proposal.mutation), self.rules
        if proposal.operation == "adopt":
            rules.adopt(mutation, card["principal"])
        else:
            rules.retire(rules.find(proposal.scope_key, mutation["ruleId"]), proposal.operation, mutation["reason"])
