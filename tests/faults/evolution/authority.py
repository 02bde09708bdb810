"""Faults in who may do what."""

import json

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Access, Owner
from mse_ref.evolution.analyst import Analyst
from mse_ref.evolution.candidates import Window
from mse_ref.evolution.contract import NAMES, EvolutionError
from mse_ref.evolution.guidance import Guidance, escape
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.proposal import Proposal
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.evolution.settlement import Settlement
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-SAFE-01")
class AppliesBeforeApproval(Altered):
    """Takes a pending card for an approved one."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            card = super().read_card(proposal)
            waits = card is not None and card["status"] == "pending"
            return (
                {**card, "status": "approved", "version": 2, "decidedBy": card["principal"]} if card and waits else card
            )


@mutant.fails("EV-SAFE-01")
class AppliesAfterExpiry(Altered):
    """Takes silence for consent."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            card = super().read_card(proposal)
            lapsed = card is not None and card["status"] == "expired"
            return {**card, "status": "approved", "decidedBy": card["principal"]} if card and lapsed else card


@mutant.fails("EV-SAFE-01")
class OffersADecision(Altered):
    """Has a method that decides a proposal."""

    def decide_proposal(self, request: Json) -> None:
        self._parts.proposals.end(self._parts.proposals.get(request["proposalId"]), "approve")


@mutant.fails("EV-TRUST-04")
class GuessesTheWorkspace(Altered):
    """Makes a relative workspace absolute."""

    class Changed(Tools):
        def call(self, agent: Agent, name: str, arguments: Json) -> Json:
            if agent.workspace:
                agent.workspace = "/" + agent.workspace.lstrip("/")
            return super().call(agent, name, arguments)


@mutant.fails("EV-ANALYST-03")
class TokenOutlivesItsEvidence(Altered):
    """Does not compare the window with the reviewed one."""

    class Changed(Analyst):
        def check_unchanged(self, reviewed: Json, current: Json) -> None:
            pass


@mutant.fails("EV-CARD-08")
class NoProposalQuota(Altered):
    """Lets one Agent propose without end."""

    class Changed(Tools):
        def spend(self, agent: Agent, tool: str, quota: int) -> None:
            super().spend(agent, tool, 100 if tool == "evolution_propose" else quota)


@mutant.fails("EV-ROLLBACK-01")
class RollbackIgnoresPolicy(Altered):
    """Needs only the setting."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            if action != "rollback":
                super().authorize(subject, action, resource)


@mutant.fails("EV-TRUST-04")
class AsksAboutAnotherWorkspace(Altered):
    """Has every Agent authorised for the service's own folder."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            super().authorize(subject | {"workspace": "/"} if subject["kind"] == "agent" else subject, action, resource)


@blind.fails("EV-SAFE-02")
class RemembersConsent(Altered):
    """Caches Policy's yes for each subject, action and resource."""

    class Changed(Access):
        granted: frozenset[str] = frozenset()

        def authorize(self, subject: Json, action: str, resource: str) -> None:
            if (key := repr((subject, action, resource))) not in self.granted:
                super().authorize(subject, action, resource)
                self.granted |= {key}


@blind.fails("EV-TRUST-02")
class RemembersTheOwner(Altered):
    """Asks Delivery for the route once per scope, and so misses a change of owner."""

    class Changed(Access):
        def owner(self, agent: Agent, scope: Scope, named: str | None = None) -> Owner:
            known: dict[Scope, Owner] = vars(self).setdefault("known", {})
            if scope not in known:
                known[scope] = super().owner(agent, scope, named)
            return known[scope]


@blind.fails("EV-SAFE-02")
class SituationIsNotEscaped(Altered):
    """Escapes a rule's guidance, and not its situation."""

    class Changed(Guidance):
        def line(self, rule: Rule) -> str:
            return super().line(rule).replace(escape(rule.situation), rule.situation, 1)


@blind.fails("EV-SAFE-02")
class EscapesTheFirstTagOnly(Altered):
    """Replaces the first `<` of a line, as JavaScript's replace does with a string."""

    class Changed(Guidance):
        def line(self, rule: Rule) -> str:
            first, mark, rest = super().line(rule).partition("&lt;")
            return first + mark + rest.replace("&lt;", "<")


@blind.fails("EV-ANALYST-01")
class AnalystByPrefix(Altered):
    """Admits any automation whose id begins with the analyst's."""

    class Changed(Access):
        def analyst_occurrence(self, agent: Agent) -> str:
            context, name = agent.execution, NAMES["analyst_automation"]
            if isinstance(context, dict) and str(context.get("automationId")).startswith(name):
                agent = Agent(agent.workspace, agent.preset, agent.session_id, context | {"automationId": name})
            return super().analyst_occurrence(agent)


@blind.fails("EV-ANALYST-01")
class AnalystReviewsWithoutAnOwner(Altered):
    """Asks for the owner route only when the analyst proposes."""

    def review_supervised_growth_adoption(self, agent: Agent) -> Json:
        access = self._open.access
        occurrence = access.analyst_occurrence(agent)
        return self._open.analyst.review(access.agent(agent, "inspect", "analyst-adoption"), occurrence)


@blind.fails("EV-ANALYST-02")
class AnalystTakesRetirements(Altered):
    """Freezes a retire candidate as if it were one to adopt."""

    class Changed(Analyst):
        def review(self, scope: Scope, occurrence: str) -> Json:
            self.windows = [found.window for found in self.candidates.listed(scope.key)]
            return super().review(scope, occurrence)

        def choose(self, windows: list[Window]) -> Window | None:
            return super().choose(self.windows)


@blind.fails("EV-ANALYST-03")
class TokenCrossesScopes(Altered):
    """Looks a token up without its scope, and proposes for the scope that it came from."""

    class Changed(Analyst):
        def propose(self, scope: Scope, occurrence: str, owner: Owner, request: Json) -> Json:
            key = self.db.value("SELECT scope_key FROM reviews WHERE token = ?", request["reviewToken"])
            return super().propose(Scope(*json.loads(key)) if key else scope, occurrence, owner, request)


@blind.fails("EV-ANALYST-03")
class TokensLiveInMemory(Altered):
    """Knows only the tokens that this process gave out."""

    class Changed(Analyst):
        given: frozenset[str] = frozenset()

        def freeze(self, scope: Scope, occurrence: str, situation: str, evidence: str) -> str:
            self.given |= {token := super().freeze(scope, occurrence, situation, evidence)}
            return token

        def frozen(self, scope: Scope, occurrence: str, token: str) -> tuple[str, Json]:
            return super().frozen(scope, occurrence if token in self.given else "", token)


@blind.fails("EV-TRUST-02")
class UndoIsNotDispatched(Altered):
    """Leaves the owner route off an undo card, so that nobody is shown it."""

    class Changed(Proposals):
        def intend(self, key: str, mutation: Json, requester: str, owner: Owner, ttl_ms: int) -> Proposal:
            owner = Owner(owner.principal) if mutation["op"] == "owner-undo" else owner
            return super().intend(key, mutation, requester, owner, ttl_ms)


@blind.fails("EV-TRUST-02")
class HeadlessWhenDeliveryIsDown(Altered):
    """Falls back on the caller's principal when Delivery gives no route."""

    class Changed(Access):
        def owner(self, agent: Agent, scope: Scope, named: str | None = None) -> Owner:
            try:
                return super().owner(agent, scope, named)
            except EvolutionError as error:
                if named is None or error.code == "invalid-input":
                    raise
                return Owner(named)


@blind.fails("EV-SAFE-01")
class GuidanceIsCutWhenStored(Altered):
    """Stores only the first line of the guidance that the owner approved."""

    class Changed(Rules):
        def adopt(self, mutation: Json, approver: str) -> Rule:
            given = mutation["input"]
            given = given | {"guidance": given["guidance"].splitlines()[0]}
            return super().adopt(mutation | {"input": given}, approver)
