"""Faults between a decision and its receipt."""

from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Owner
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.digests import digest
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.proposal import Proposal, stored
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.requests import Draft, Requests
from mse_ref.evolution.settlement import Settlement
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-SETTLE-01")
class SkipsDecider(Altered):
    """Does not check the decider of the card."""

    class Changed(Cards):
        def defect(self, expectation: Json, card: Json | None) -> str | None:
            reason = super().defect(expectation, card)
            return None if reason == "decision-actor-mismatch" else reason


@mutant.fails("EV-SETTLE-02")
class TrustsTheStoredHash(Altered):
    """Does not render the change again."""

    class Changed(Settlement):
        def is_intact(self, proposal: Proposal) -> bool:
            mutation = stored(proposal.mutation)
            whole = "evidence" in mutation and mutation["op"] == proposal.operation
            return digest(mutation) == proposal.mutation_hash if whole else super().is_intact(proposal)


@mutant.fails("EV-SETTLE-03")
class DamagedRowsStayPending(Altered):
    """Skips a damaged proposal instead of ending it."""

    class Changed(Settlement):
        def settle(self, proposal: Proposal) -> None:
            if self.is_intact(proposal):
                super().settle(proposal)


@mutant.fails("EV-SETTLE-04")
class AppliesRevisedEvidence(Altered):
    """Ignores the fence's refusal when it settles."""

    class Changed(Settlement):
        def conclude(self, proposal: Proposal, card: Json | None, refusal: str | None) -> None:
            super().conclude(proposal, card, None)


@mutant.fails("EV-SETTLE-05")
class ReceiptsOnlyForRules(Altered):
    """Writes no receipt for a rejection, an expiry or a conflict."""

    class Changed(Outbox):
        def queue(self, proposal: Proposal) -> None:
            if proposal.status == "approved":
                super().queue(proposal)


@mutant.fails("EV-SETTLE-06")
class ReceiptLostOnFailure(Altered):
    """Marks a receipt as published whatever Delivery says."""

    class Changed(Outbox):
        def mark(self, proposal_id: str, event: str, error: str | None = None) -> None:
            super().mark(proposal_id, "publish")


@mutant.fails("EV-SETTLE-07")
class ConflictShownAsApplied(Altered):
    """Shows a conflict as applied."""

    class Changed(Outbox):
        def receipt(self, proposal: Proposal) -> Json:
            return super().receipt(
                replace(proposal, status="approved") if proposal.status == "conflicted" else proposal
            )


@mutant.fails("EV-SETTLE-08")
class AnySinkWillDo(Altered):
    """Checks neither generation nor owner."""

    class Changed(Outbox):
        def check(self, registration: Json) -> None:
            pass


@mutant.fails("EV-SETTLE-09")
class LoserOfARaceFails(Altered):
    """Refuses instead of reading the winner."""

    class Changed(Requests):
        def store_fenced(self, scope: Scope, draft: Draft, owner: Owner, ttl_ms: int) -> tuple[Proposal, bool]:
            unseen = self.proposals.keyed(draft.key) is None
            proposal, replayed = super().store_fenced(scope, draft, owner, ttl_ms)
            if unseen and replayed:
                raise EvolutionError("invalid-state", "UNIQUE constraint failed")
            return proposal, replayed


@mutant.fails("EV-SETTLE-10")
class ForgetsProposalsAtRestart(Altered):
    """Keeps its queue in memory."""

    class Changed(Proposals):
        def due(self, limit: int) -> list[Proposal]:
            return [proposal for proposal in super().due(limit) if proposal.id in vars(self)]

        def intend(self, key: str, mutation: Json, requester: str, owner: Owner, ttl_ms: int) -> Proposal:
            proposal = super().intend(key, mutation, requester, owner, ttl_ms)
            vars(self)[proposal.id] = True
            return proposal


@mutant.warns("EV-IMPL-07")
class AnOutageIsAConflict(Altered):
    """Takes a Policy that does not answer for one that has lost the card."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            try:
                return super().read_card(proposal)
            except EvolutionError:
                return None
