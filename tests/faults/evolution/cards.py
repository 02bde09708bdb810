"""Faults between a request and its card."""

import json
from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.proposal import Proposal, stored
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.requests import Draft, Requests
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.evolution.settlement import Settlement
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-CARD-01")
class CallerStatesTheBaseline(Altered):
    """Puts the caller's baseline on the card."""

    class Changed(Requests):
        def adoption(self, scope: Scope, request: Json) -> Draft:
            draft = super().adoption(scope, request)
            draft.mutation["baseline"] |= request.get("baseline", {})
            return draft

    class AlsoChanged(Settlement):
        def stale_evidence(self, mutation: Json, scope_key: str, situation: str) -> str | None:
            return None


@mutant.fails("EV-CARD-03")
class UndoCardShowsOnlyTheId(Altered):
    """Does not show the rule that would go."""

    class Changed(Cards):
        def render(self, mutation: Json) -> Json:
            card = super().render(mutation)
            return (
                card | {"diff": json.dumps({"ruleId": mutation["ruleId"]})} if mutation["op"] == "owner-undo" else card
            )


@mutant.fails("EV-CARD-04")
class GenerationStartsAgain(Altered):
    """Reports every rule as the first generation."""

    def list_rules(self, agent: Agent, request: Json | None = None) -> list[Json]:
        return [rule | {"generation": 1} for rule in super().list_rules(agent, request)]


@mutant.fails("EV-CARD-06")
class SecondActiveRule(Altered):
    """Has no unique index, and does not look for a rival."""

    class Changed(Settlement):
        def obstacle(self, mutation: Json) -> str | None:
            return None

        def apply(self, proposal: Proposal, card: Json) -> None:
            self.db.rows("DROP INDEX IF EXISTS one_active_rule")
            mutation = stored(proposal.mutation)
            if proposal.operation == "adopt":
                generation = self.rules.next_generation(proposal.scope_key, proposal.situation)
                self.rules.adopt(mutation | {"generation": generation}, card["principal"])


@mutant.fails("EV-CARD-07")
class RetryUsesANewKey(Altered):
    """Opens a second card when it recovers."""

    class Changed(Proposals):
        def ask_policy(self, intent: Json) -> Json:
            return super().ask_policy(intent | {"idempotencyKey": self.shared.ids()})


@mutant.fails("EV-CARD-07")
class OrphansCards(Altered):
    """Never follows up an intent whose answer was lost."""

    class Changed(Proposals):
        def due(self, limit: int) -> list[Proposal]:
            return [proposal for proposal in super().due(limit) if not proposal.awaits_card]


@mutant.fails("EV-CARD-04")
class OldIdComesBack(Altered):
    """Derives a rule's id from scope and situation alone, so a new generation replaces the old row."""

    class Changed(Requests):
        def adoption(self, scope: Scope, request: Json) -> Draft:
            draft, old = super().adoption(scope, request), self.rules.latest(scope.key, request["situation"])
            return replace(draft, mutation=draft.mutation | {"ruleId": old.id}) if old else draft

    class AlsoChanged(Rules):
        def adopt(self, mutation: Json, approver: str) -> Rule:
            self.db.rows("DELETE FROM rules WHERE id = ?", mutation["ruleId"])
            self.db.rows("DELETE FROM audit WHERE rule_id = ?", mutation["ruleId"])
            return super().adopt(mutation, approver)


@mutant.fails("EV-CARD-03")
class CardHidesTheDigest(Altered):
    """Lists the tasks, and not the digest that the review gave."""

    class Changed(Cards):
        def render(self, mutation: Json) -> Json:
            hidden = {"evidence": mutation["evidence"] | {"digest": ""}} if "evidence" in mutation else {}
            return super().render(mutation | hidden)


@mutant.fails("EV-CARD-06")
class ScopesMatchByPrefix(Altered):
    """Gives a workspace the rules of the folders above it."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            above = Scope(scope.workspace.rpartition("/")[0], scope.preset)
            return super().choose(agent, scope, seen) + super().choose(agent, above, seen)

    class AlsoChanged(Exposures):
        def record(self, scope: Scope, session_id: str, rules: list[Rule]) -> None:
            super().record(scope, session_id, [rule for rule in rules if rule.scope_key == scope.key])


@blind.fails("EV-CARD-08")
class QuotaBySession(Altered):
    """Ties the proposal quota to the session id, so a new instance of a resumed session has none left."""

    class Changed(Tools):
        def evolution_propose(self, agent: Agent, request: Json) -> Json:
            first = vars(self).setdefault("agents", {}).setdefault(agent.session_id, agent)
            return super().evolution_propose(first, request)
