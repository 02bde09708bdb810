"""The service: each method checks its request, passes its gate, and hands over to one part."""

import logging
import threading
from collections.abc import Callable
from typing import Self

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import IdSource, random_id
from mse_ref.evolution import health
from mse_ref.evolution.contract import NAMES, EvolutionError, request_for, situation_text
from mse_ref.evolution.database import Database
from mse_ref.evolution.identity import (
    Agent,
    Scope,
    automation_situation,
    canonical_evolution_host_scope,
    production_context,
    scope_of,
)
from mse_ref.evolution.layout import LAYOUT
from mse_ref.evolution.part import Shared
from mse_ref.evolution.parts import P, Parts
from mse_ref.evolution.ports import Automations, Delivery, Evaluation, Policy
from mse_ref.evolution.rules import rule_id_text
from mse_ref.evolution.settings import Settings
from mse_ref.spec import Json


class Evolution:
    """Approval-gated guidance. Requests and results are those of `specs/evolution/schemas/service.json`.

    Every refusal is an EvolutionError. Threads may share one instance, and processes one database.
    """

    canonical_evolution_host_scope = staticmethod(canonical_evolution_host_scope)

    def __init__(
        self,
        settings: Json,
        *,
        policy: Policy | None,
        evaluation: Evaluation | None,
        delivery: Delivery | None = None,
        automations: Automations | None = None,
        legacy: Json | None = None,
        clock: Clock = system_clock,
        ids: IdSource = random_id,
    ) -> None:
        if policy is None or evaluation is None:
            raise EvolutionError("missing-port", "the service does not run without Policy and Evaluation")
        chosen = Settings.read(settings)
        db = Database(chosen.database_path, LAYOUT)
        shared = Shared(chosen, db, clock, ids, policy, evaluation, delivery, automations)
        parts = self._parts = Parts(shared, self, self._class_for)
        self._closed = threading.Event()
        try:
            if legacy is not None:
                parts.importer.take(legacy)
        except BaseException:
            self.close()
            raise
        if parts.shared.settings.reconcile_interval_ms:
            threading.Thread(target=self._reconcile_on_time, name="evolution-reconcile", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._parts.outbox.sink = None
        self._parts.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # For a model.

    def tools(self) -> list[Json]:
        """Name, description and JSON Schema of each tool."""
        return self._open.tools.declarations()

    def call_tool(self, agent: Agent, name: str, arguments: Json) -> Json:
        return self._open.tools.call(agent, name, arguments)

    # For trusted code that acts for an Agent.

    def session_start(self, agent: Agent) -> None:
        self._open.guidance.session_start(agent)

    def inject_automation_guidance(self, agent: Agent, request: Json) -> None:
        parts = self._open
        scope_of(agent)
        context = production_context(agent)
        if context is None or request_for("injectAutomationGuidance", request)["execution"] != context:
            raise EvolutionError("forbidden", "this is not the Agent's production context")
        parts.guidance.inject(agent)

    def guidance(self, agent: Agent) -> str:
        guidance, scope = self._open.guidance, self._open.access.agent(agent, "snapshot", "guidance")
        rules = guidance.fitting(guidance.choose(agent, scope, set())) if guidance.welcomes(agent) else []
        return guidance.block(rules) if rules else ""

    def record_episode(self, agent: Agent, request: Json) -> Json:
        parts, request = self._open, request_for("recordEpisode", request)
        scope = parts.access.agent(agent, "append", f"situation:{situation_text(request['situation'])}")
        return parts.episodes.self_report(scope, request).to_json()

    def candidates(self, agent: Agent) -> list[Json]:
        return self._candidates(self._open.access.agent(agent, "inspect", "candidates"))

    def list_rules(self, agent: Agent, request: Json | None = None) -> list[Json]:
        return self._rules(self._open.access.agent(agent, "inspect", "rules"), request_for("listRules", request))

    def audit_rule(self, agent: Agent, request: Json) -> Json:
        parts, scope = self._open, self._open.access.agent(agent, "inspect", "rules")
        rule_id = rule_id_text(request_for("auditRule", request)["ruleId"])
        return parts.rules.audit(scope.key, rule_id, lambda rule: parts.candidates.window_under(rule).stats)

    def propose(self, agent: Agent, request: Json) -> Json:
        return self._open.requests.propose(agent, self._proposer(agent), request_for("propose", request))

    def request_owner_undo(self, agent: Agent, request: Json) -> Json:
        return self._open.requests.undo(agent, self._proposer(agent), request_for("requestOwnerUndo", request))

    def review_supervised_growth_adoption(self, agent: Agent) -> Json:
        access = self._open.access
        occurrence, scope = access.analyst_occurrence(agent), access.agent(agent, "inspect", "analyst-adoption")
        access.owner(agent, scope)
        return self._open.analyst.review(scope, occurrence)

    def propose_supervised_growth_adoption(self, agent: Agent, request: Json) -> Json:
        access, request = self._open.access, request_for("proposeSupervisedGrowthAdoption", request)
        occurrence, scope = access.analyst_occurrence(agent), self._proposer(agent)
        return self._open.analyst.propose(scope, occurrence, access.owner(agent, scope), request)

    def rollback(self, agent: Agent, request: Json) -> Json:
        parts = self._open
        rule_id = parts.rollbacks.target(request_for("rollback", request))
        scope = parts.access.agent(agent, "rollback", f"rule:{rule_id}")
        return parts.rollbacks.roll_back(scope, rule_id, request["expectedVersion"])

    # For the host.

    def host_candidates(self, request: Json) -> list[Json]:
        return self._candidates(self._open.access.host(request_for("hostCandidates", request), "inspect", "candidates"))

    def host_list_rules(self, request: Json) -> list[Json]:
        parts, status = self._open, request_for("hostListRules", request).get("status", "all")
        return self._rules(parts.access.host(request, "inspect", f"rules:{status}"), request)

    def host_rollback_one(self, request: Json) -> Json:
        parts = self._open
        rule_id = parts.rollbacks.target(request_for("hostRollbackOne", request))
        scope = parts.access.host(request, "rollback", f"rule:{rule_id}")
        return parts.rollbacks.roll_back(scope, rule_id, request["expectedVersion"])

    def project_evaluation_outcome(self, request: Json) -> Json:
        """The vote. A partial or unknown objective withdraws an earlier vote, and is then ignored or refused."""
        scope = self._open.access.token(request_for("projectEvaluationOutcome", request)["scope"])
        projected = self._open.votes.project(scope, request["evaluationId"])
        if projected.episode:
            return projected.episode.to_json()
        if projected.receipt.get("objective", {}).get("status") == "partial":
            return {"status": "ignored", "learningEligible": False}
        raise EvolutionError("forbidden", "the task has no achieved or not-achieved objective")

    def project_trusted_evaluation_task_revision(self, request: Json) -> Json:
        votes, scope = self._open.votes, request_for("projectTrustedEvaluationTaskRevision", request)["scope"]
        projected = votes.project(Scope.from_json(scope), request["evaluationId"])
        task = {key: value for key, value in projected.receipt["projection"].items() if key != "evidenceOutcomeId"}
        about = {key: projected.receipt[key] for key in ("triggerOutcomeId", "scopeWatermark")}
        return {**about, **task, "status": "replayed" if projected.replayed else "applied"}

    def record_evaluation_outcome(self, request: Json) -> Json:
        self._require_open()
        raise EvolutionError("forbidden", "a caller cannot state an outcome; use project_evaluation_outcome")

    def reconcile_proposals(self, request: Json | None = None) -> list[Json]:
        parts = self._open
        ended = parts.settlement.reconcile(self._limit(request_for("reconcileProposals", request)))
        return [parts.proposals.describe(proposal, replayed=False) for proposal in ended]

    def reconcile_application_presentations(self, request: Json | None = None) -> int:
        return self._open.outbox.flush(self._limit(request_for("reconcileApplicationPresentations", request)))

    def health(self) -> Json:
        return health.counts(self._open.db) | {"lastReconciledAt": self._open.settlement.last_pass_at}

    # For Automations and Delivery.

    def record_automation_outcome(self, request: Json) -> Json:
        return self._open.episodes.execution_result(request_for("recordAutomationOutcome", request)).to_json()

    def capture_automation_exposure(self, request: Json) -> Json | None:
        exposures, request = self._open.exposures, request_for("captureAutomationExposure", request)
        try:
            scope = Scope.of(request["workspace"], request["agentPreset"])
        except EvolutionError:
            return None
        exposure = exposures.single(scope, request["sessionId"], automation_situation(request["automationId"]))
        if exposure is None or not exposure.rule.active:
            return None
        return {"ruleId": exposure.rule.id, "guidanceVersion": exposure.rule.generation}

    def trusted_delivery_presentation_producer_generation(self) -> str:
        return self._open.outbox.generation

    def register_trusted_delivery_presentation_sink(self, registration: Json) -> Callable[[], None]:
        """Gives the disposer. `registration["owner"].owns(registration)` must be true."""
        return self._open.outbox.register(registration)

    def _class_for(self, kind: type[P]) -> type[P]:
        return kind

    def _require_open(self) -> None:
        if self._closed.is_set():
            raise EvolutionError("disposed", "the service was closed")

    @property
    def _open(self) -> Parts:
        self._require_open()
        return self._parts

    def _proposer(self, agent: Agent) -> Scope:
        return self._open.access.agent(agent, "propose", NAMES["proposal_gate"])

    def _candidates(self, scope: Scope) -> list[Json]:
        return [self._parts.candidates.describe(found) for found in self._parts.candidates.listed(scope.key)]

    def _rules(self, scope: Scope, request: Json) -> list[Json]:
        return [rule.to_json() for rule in self._parts.rules.listed(scope.key, request.get("status"))]

    def _limit(self, request: Json) -> int:
        return int(request.get("limit", self._parts.shared.settings.reconcile_limit))

    def _reconcile_on_time(self) -> None:
        seconds = self._parts.shared.settings.reconcile_interval_ms / 1000
        while not self._closed.wait(min(seconds, threading.TIMEOUT_MAX)):
            try:
                self.reconcile_proposals()
            except EvolutionError as error:
                if error.code != "disposed":
                    logging.getLogger(__package__).warning("a reconcile pass failed: %s", error)
