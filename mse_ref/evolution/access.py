"""The gates in front of every call: Policy, the owner route and the analyst's context."""

from dataclasses import dataclass

from mse_ref.evolution.contract import NAMES, EvolutionError, identity_text, key_text, require
from mse_ref.evolution.identity import Agent, Scope, production_context, redeem, scope_of
from mse_ref.evolution.part import Part
from mse_ref.evolution.ports import asking
from mse_ref.spec import Json


@dataclass(frozen=True)
class Owner:
    principal: str
    route: Json | None = None
    """None when a headless caller named the principal."""


class Access(Part):
    def agent(self, agent: Agent, action: str, resource: str) -> Scope:
        scope = scope_of(agent)
        self.authorize({"kind": "agent", "id": scope.preset, "workspace": scope.workspace}, action, resource)
        return scope

    def host(self, request: Json, action: str, resource: str) -> Scope:
        scope = self.token(request["scope"])
        identity_text(request["operationId"], "operationId")
        subject = {"kind": "background", "id": NAMES["recovery_subject"], "workspace": scope.workspace}
        self.authorize({**subject, "principal": identity_text(request["principal"], "principal")}, action, resource)
        return scope

    def token(self, token: object) -> Scope:
        return redeem(token)

    def authorize(self, subject: Json, action: str, resource: str) -> None:
        target = {"kind": NAMES["resource_kind"], "id": resource}
        with asking("Policy"):
            answer = self.shared.policy.authorize({"subject": subject, "action": action, "resource": target})
        if not isinstance(answer, dict) or answer.get("allowed") is not True:
            raise EvolutionError("forbidden", f"Policy does not allow {action} on {resource}")

    def owner(self, agent: Agent, scope: Scope, named: str | None = None) -> Owner:
        """Whom a card goes to. `named` is a trusted service caller's word, never a model's."""
        named = None if named is None else identity_text(named, "principal")
        if self.shared.delivery is None:
            if named is None:
                raise EvolutionError("missing-identity", "without Delivery, only a service caller can name the owner")
            return Owner(named)
        with asking("Delivery"):
            route = self.shared.delivery.prepare_agent_approval(agent, NAMES["delivery_source"])
        if route is None:
            raise EvolutionError("missing-identity", "the Agent has no authenticated owner route")
        require("common#/$defs/route", route)
        if route["sourceId"] != NAMES["delivery_source"] or Scope.of(route["workspace"], scope.preset) != scope:
            raise EvolutionError("invalid-input", "the owner route is for another source or workspace")
        principal = identity_text(route["principal"], "principal")
        if named not in (None, principal):
            raise EvolutionError("invalid-input", "the named principal is not the one of the owner route")
        return Owner(principal, route)

    def analyst_occurrence(self, agent: Agent) -> str:
        scope_of(agent)
        context = production_context(agent)
        if context is None or context["automationId"] != NAMES["analyst_automation"]:
            raise EvolutionError("forbidden", f"only a production run of {NAMES['analyst_automation']} may do this")
        return key_text(context["occurrenceId"], "occurrenceId")
