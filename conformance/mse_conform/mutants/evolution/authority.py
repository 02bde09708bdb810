"""Faults in who may do what."""

from dataclasses import replace
from typing import Any

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Access, Owner
from mse_ref.evolution.analyst import Analyst
from mse_ref.evolution.candidates import Window
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.digests import digest
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.proposal import Proposal, stored
from mse_ref.evolution.requests import Draft, Requests
from mse_ref.evolution.rollback import Rollbacks
from mse_ref.evolution.rules import Rule
from mse_ref.evolution.settlement import Settlement
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-SAFE-01")
class AppliesAfterRejection(Altered):
    """Takes any decision of the owner for a yes."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            card = super().read_card(proposal)
            return {**card, "status": "approved"} if card and card["status"] == "rejected" else card


@mutant.fails("EV-SAFE-02")
class InjectsRawText(Altered):
    """Does not escape guidance."""

    class Changed(Guidance):
        def line(self, rule: Rule) -> str:
            return f"- when {rule.situation}: {rule.guidance} [rule {rule.id}]"


@mutant.fails("EV-SAFE-03")
class EditsInPlace(Altered):
    """Lets a second approved card replace the active rule's guidance."""

    class Changed(Settlement):
        def conclude(self, proposal: Proposal, card: Json | None, refusal: str | None) -> None:
            rule = self.rules.latest(proposal.scope_key, proposal.situation)
            if rule and proposal.operation == "adopt" and card and card["status"] == "approved":
                guidance = stored(proposal.mutation)["input"]["guidance"]
                self.db.rows("UPDATE rules SET guidance = ? WHERE id = ?", guidance, rule.id)
            super().conclude(proposal, card, refusal)


@mutant.fails("EV-TRUST-01")
class LoadsWithoutPolicy(Altered):
    """Runs ungoverned when Policy is absent."""

    def __init__(self, settings: Json, **ports: Any) -> None:
        super().__init__(settings, **{**ports, "policy": ports["policy"] or object()})


@mutant.fails("EV-TRUST-02")
class TrustsTheNamedPrincipal(Altered):
    """Prefers the caller's principal to the route's."""

    class Changed(Access):
        def owner(self, agent: Agent, scope: Scope, named: str | None = None) -> Owner:
            return Owner(named) if named else super().owner(agent, scope)


@mutant.fails("EV-TRUST-03")
class ForwardsAnyArgument(Altered):
    """Passes a model's ttl_ms on to the service."""

    class Changed(Tools):
        def request(self, name: str, arguments: Json) -> Json:
            known = {key: value for key, value in arguments.items() if key != "ttl_ms"}
            return super().request(name, known) | ({"ttlMs": arguments["ttl_ms"]} if "ttl_ms" in arguments else {})


@mutant.fails("EV-TRUST-04")
class FailsOpen(Altered):
    """Goes ahead when Policy does not answer."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            try:
                super().authorize(subject, action, resource)
            except EvolutionError as error:
                if not error.transient:
                    raise


@mutant.fails("EV-TRUST-05")
class GatesOnTheTarget(Altered):
    """Needs a wildcard grant, because it asks about a situation."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            super().authorize(subject, action, "situation:weekly" if action == "propose" else resource)


@mutant.fails("EV-TRUST-06")
class AcceptsCopiedScopes(Altered):
    """Reads a token's fields."""

    class Changed(Access):
        def token(self, token: object) -> Scope:
            return Scope.from_json(token if isinstance(token, dict) else vars(token))


@mutant.fails("EV-TRUST-07")
class TrustsTheHost(Altered):
    """Does not ask Policy about host calls."""

    class Changed(Access):
        def host(self, request: Json, action: str, resource: str) -> Scope:
            return self.token(request["scope"])


@mutant.fails("EV-ANALYST-01")
class AnyoneIsTheAnalyst(Altered):
    """Does not look at the execution context."""

    class Changed(Access):
        def analyst_occurrence(self, agent: Agent) -> str:
            return str((agent.execution or {}).get("occurrenceId", "first"))


@mutant.fails("EV-ANALYST-02")
class AnalystTakesTurns(Altered):
    """Picks another candidate each time."""

    class Changed(Analyst):
        def choose(self, windows: list[Window]) -> Window | None:
            reviews = self.db.value("SELECT count(*) FROM reviews")
            return windows[reviews % len(windows)] if windows else None


@mutant.fails("EV-ANALYST-03")
class TokenOutlivesItsOccurrence(Altered):
    """Takes a token from any occurrence."""

    class Changed(Analyst):
        def frozen(self, scope: Scope, occurrence: str, token: str) -> tuple[str, Json]:
            issued = self.db.value("SELECT occurrence_id FROM reviews WHERE token = ?", token)
            return super().frozen(scope, issued or occurrence, token)


@mutant.fails("EV-ANALYST-04")
class KeyHoldsTheWording(Altered):
    """Opens a card for each wording."""

    class Changed(Requests):
        def store_fenced(self, scope: Scope, draft: Draft, owner: Owner, ttl_ms: int) -> tuple[Proposal, bool]:
            worded = replace(draft, key=draft.key + digest(draft.mutation.get("input")))
            return super().store_fenced(scope, worded, owner, ttl_ms)


@mutant.fails("EV-CARD-08")
class FailedProposalCounts(Altered):
    """Uses the quota up on a failure."""

    class Changed(Tools):
        def refund(self, agent: Agent, tool: str) -> None:
            pass


@mutant.fails("EV-ROLLBACK-05")
class FailedRollbackIsFree(Altered):
    """Lets an Agent try again after a failure."""

    class Changed(Tools):
        def evolution_rollback(self, agent: Agent, request: Json) -> Json:
            try:
                return super().evolution_rollback(agent, request)
            except EvolutionError:
                self.refund(agent, "evolution_rollback")
                raise


@mutant.fails("EV-ROLLBACK-01")
class RollbackIgnoresTheSetting(Altered):
    """Needs only Policy's consent."""

    class Changed(Rollbacks):
        def target(self, request: Json) -> str:
            return str(request["ruleId"])


@mutant.warns("EV-IMPL-04")
class AnyOwnerUndoes(Altered):
    """Takes an undo from another principal."""

    class Changed(Requests):
        def check_approver(self, rule: Rule, owner: Owner) -> None:
            pass
