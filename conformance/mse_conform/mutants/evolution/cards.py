"""Faults between a request and its card."""

from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Owner
from mse_ref.evolution.candidates import Window
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.proposal import Proposal, stored
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.requests import Draft, Requests
from mse_ref.evolution.rules import Rule
from mse_ref.evolution.settlement import Settlement
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-CARD-02")
class RetiresWithoutEvidence(Altered):
    """Opens a retire card for any active rule."""

    class Changed(Requests):
        def retire_window(self, rule: Rule) -> Window:
            return self.candidates.window_under(rule)

    class AlsoChanged(Settlement):
        def stale_evidence(self, mutation: Json, scope_key: str, situation: str) -> str | None:
            return None


@mutant.fails("EV-CARD-04")
class RandomRuleIds(Altered):
    """Makes a new id and card on each replay."""

    class Changed(Requests):
        def adoption(self, scope: Scope, request: Json) -> Draft:
            draft, salt = super().adoption(scope, request), self.shared.ids()
            return Draft(salt, draft.mutation | {"ruleId": f"rule-{salt}"}, draft.requester)


@mutant.fails("EV-CARD-05")
class ForgetsTheApprover(Altered):
    """Records the service as the approver."""

    def audit_rule(self, agent: Agent, request: Json) -> Json:
        return super().audit_rule(agent, request) | {"approvedBy": "evolution"}


@mutant.fails("EV-CARD-06")
class RulesCrossWorkspaces(Altered):
    """Injects the rules of every scope."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            rows = self.db.rows("SELECT * FROM rules WHERE status = 'active' AND scope_key != ?", scope.key)
            return super().choose(agent, scope, seen) + [Rule(**row) for row in rows]

    class AlsoChanged(Exposures):
        def record(self, scope: Scope, session_id: str, rules: list[Rule]) -> None:
            super().record(scope, session_id, [rule for rule in rules if rule.scope_key == scope.key])


@mutant.fails("EV-CARD-07")
class RetryExtendsTheDeadline(Altered):
    """Counts the TTL from each attempt."""

    class Changed(Proposals):
        def ask_policy(self, intent: Json) -> Json:
            return super().ask_policy(intent | {"notAfter": self.now() + self.settings.default_proposal_ttl_ms})


@mutant.fails("EV-CARD-01")
class CallerNamesTheRule(Altered):
    """Gives a new rule the id that the caller asks for."""

    class Changed(Requests):
        def adoption(self, scope: Scope, request: Json) -> Draft:
            draft = super().adoption(scope, request)
            draft.mutation["ruleId"] = request.get("ruleId", draft.mutation["ruleId"])
            return draft


@mutant.fails("EV-CARD-03")
class RetireCardHidesTheBaseline(Altered):
    """Shows how the rule did, and not what it had to beat."""

    class Changed(Cards):
        def render(self, mutation: Json) -> Json:
            return super().render(mutation | {"baseline": None} if mutation["op"] == "retire" else mutation)


@mutant.warns("EV-IMPL-17")
class OneOpenCardAtATime(Altered):
    """Declines a second card for a situation, and opens a new one when a rejected request is made again."""

    class Changed(Proposals):
        def intend(self, key: str, mutation: Json, requester: str, owner: Owner, ttl_ms: int) -> Proposal:
            about = mutation.get("input", mutation)
            sql = "SELECT 1 FROM proposals WHERE status = 'pending' AND scope_key = ? AND situation = ?"
            if self.db.row(sql, about["scopeKey"], about["situation"]):
                raise EvolutionError("invalid-state", "the situation has an open card")
            return super().intend(key, mutation, requester, owner, ttl_ms)

    class AlsoChanged(Requests):
        def adoption(self, scope: Scope, request: Json) -> Draft:
            draft = super().adoption(scope, request)
            while (known := self.proposals.keyed(draft.key)) and known.status in ("rejected", "expired"):
                draft = replace(draft, key=f"{draft.key}+")
            return draft


@mutant.warns("EV-CARD-09")
class RendersBeforeItTidies(Altered):
    """Puts guidance on the card as it was typed, and finds at settlement that it differs from the tidy text."""

    class Changed(Requests):
        def guidance_text(self, guidance: object) -> str:
            super().guidance_text(guidance)
            return str(guidance)

    class AlsoChanged(Settlement):
        def is_intact(self, proposal: Proposal) -> bool:
            guidance = stored(proposal.mutation).get("input", {}).get("guidance", "")
            return guidance == guidance.strip() and super().is_intact(proposal)
