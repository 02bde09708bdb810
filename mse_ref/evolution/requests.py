"""Asking the owner: to adopt guidance, to retire a rule on its record, or to undo an approval."""

from dataclasses import dataclass

from mse_ref.evolution import digests
from mse_ref.evolution.access import Access, Owner
from mse_ref.evolution.candidates import Candidates, Window
from mse_ref.evolution.contract import LIMITS, EvolutionError, identity_text, situation_text, text
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.part import Part
from mse_ref.evolution.proposal import Proposal, stored
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.rules import Rule, Rules, removal, rule_id_text
from mse_ref.evolution.settlement import Settlement
from mse_ref.evolution.votes import Votes
from mse_ref.spec import Json

_UNDO_REASON = "The owner withdraws their approval of this rule."


@dataclass(frozen=True)
class Draft:
    key: str
    mutation: Json
    requester: str


@dataclass(eq=False)
class Requests(Part):
    access: Access
    rules: Rules
    proposals: Proposals
    votes: Votes
    candidates: Candidates
    settlement: Settlement

    def propose(self, agent: Agent, scope: Scope, request: Json) -> Json:
        with self.db.reading():
            draft = (
                self.adoption(scope, request) if request["operation"] == "adopt" else self.retirement(scope, request)
            )
        owner, ttl_ms = self.access.owner(agent, scope, request.get("principal")), self.ttl(request)
        proposal, replayed = self.store_fenced(scope, draft, owner, ttl_ms)
        self.check_replay(proposal, owner, ttl_ms)
        return self.answer(proposal, replayed)

    def adoption(self, scope: Scope, request: Json) -> Draft:
        guidance = self.guidance_text(request["guidance"])
        mutation = self.adopt_mutation(self.adopt_window(scope, situation_text(request["situation"])), guidance)
        generation = mutation.pop("generation")
        seed = digests.digest({"mutation": mutation, "generation": generation})
        mutation |= {"ruleId": digests.rule_id(seed), "generation": generation}
        return Draft(f"evolution:{seed}", mutation, f"agent:{scope.preset}")

    def adopt_window(self, scope: Scope, situation: str) -> Window:
        for candidate in self.candidates.listed(scope.key):
            if candidate.rule is None and candidate.window.situation == situation:
                return candidate.window
        raise EvolutionError("invalid-input", f"the review lists no adopt candidate for {situation!r}")

    def adopt_mutation(self, window: Window, guidance: str) -> Json:
        return {
            "op": "adopt",
            "input": {"scopeKey": window.scope_key, "situation": window.situation, "guidance": guidance},
            "baseline": window.stats,
            "evidence": self.candidates.evidence(window),
            "generation": self.rules.next_generation(window.scope_key, window.situation),
        }

    def retirement(self, scope: Scope, request: Json) -> Draft:
        reason = text(request["reason"], "reason", LIMITS["reason_bytes_max"])
        rule = self.rules.find(scope.key, rule_id_text(request["ruleId"]))
        self.check_current(rule, request["expectedVersion"])
        window = self.retire_window(rule)
        record = {"evaluation": window.stats, "baseline": rule.baseline}
        mutation = removal("retire", rule, reason) | record | {"evidence": self.candidates.evidence(window)}
        return Draft(f"evolution:{digests.digest({'mutation': mutation})}", mutation, f"agent:{scope.preset}")

    def retire_window(self, rule: Rule) -> Window:
        window = self.candidates.window_under(rule)
        if not self.candidates.retirable(window, rule):
            raise EvolutionError("invalid-input", "the rule's own votes do not make it a retire candidate")
        return window

    def undo(self, agent: Agent, scope: Scope, request: Json) -> Json:
        operation_id, version = identity_text(request["operationId"], "operationId"), request["expectedVersion"]
        rule_id = self.rules.find(scope.key, rule_id_text(request["ruleId"])).id
        owner, ttl_ms = self.access.owner(agent, scope), self.ttl(request)
        key = digests.undo_key(scope.key, owner.principal, operation_id)
        with self.db.writing():
            proposal = known = self.proposals.keyed(key)
            if proposal is None:
                rule = self.rules.find(scope.key, rule_id)
                self.check_current(rule, version)
                self.check_approver(rule, owner)
                mutation, requester = removal("owner-undo", rule, _UNDO_REASON), f"agent:{scope.preset}:owner-undo"
                proposal = self.proposals.intend(key, mutation, requester, owner, ttl_ms)
        if (proposal.rule_id, stored(proposal.mutation).get("expectedVersion")) != (rule_id, version):
            raise EvolutionError("idempotency-conflict", "the operation id was used for another rule or version")
        return self.answer(proposal, known is not None)

    def check_current(self, rule: Rule, version: int) -> None:
        if not rule.active:
            raise EvolutionError("not-found", f"{rule.id} is already retired")
        if rule.version != version:
            raise EvolutionError("invalid-input", f"{rule.id} is at version {rule.version}")

    def check_approver(self, rule: Rule, owner: Owner) -> None:
        # An imported rule may have no known approver, and must not become impossible to withdraw.
        if rule.approved_by not in (None, owner.principal):
            raise EvolutionError("forbidden", "only the owner who approved a rule may undo it")

    def check_replay(self, proposal: Proposal, owner: Owner, ttl_ms: int) -> None:
        intent = stored(proposal.intent)
        if (intent.get("principal"), intent.get("dispatch"), proposal.ttl_ms) != (owner.principal, owner.route, ttl_ms):
            raise EvolutionError("idempotency-conflict", "this change was proposed with another owner or deadline")

    def store_fenced(self, scope: Scope, draft: Draft, owner: Owner, ttl_ms: int) -> tuple[Proposal, bool]:
        """The proposal under the draft's key, and whether it was there before."""
        with self.votes.fenced(scope, draft.mutation["evidence"]) as refusal:
            if refusal:
                raise EvolutionError("forbidden", f"Evaluation's fence refused the evidence: {refusal}")
            if known := self.proposals.keyed(draft.key):
                return known, True
            if self.settlement.obstacle(draft.mutation):
                raise EvolutionError("version-conflict", "the evidence or the rule changed meanwhile")
            return self.proposals.intend(draft.key, draft.mutation, draft.requester, owner, ttl_ms), False

    def answer(self, proposal: Proposal, replayed: bool) -> Json:
        return self.proposals.describe(self.proposals.attach(proposal), replayed=replayed)

    def guidance_text(self, guidance: object) -> str:
        return text(guidance, "guidance", self.settings.max_rule_guidance_bytes)

    def ttl(self, request: Json) -> int:
        return int(request.get("ttlMs", self.settings.default_proposal_ttl_ms))
