"""Faults in health, migration, settings and files."""

from dataclasses import replace
from typing import Any

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.legacy import Importer
from mse_ref.evolution.requests import Requests
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-OPS-03")
class OldVotesSurvive(Altered):
    """Treats votes from before task projections as an audit."""

    class Changed(Importer):
        def migrate(self, document: Json) -> Json:
            data = super().migrate(document)
            for episode in data["episodes"]:
                episode["demoted"] = False
            return data


@mutant.fails("EV-OPS-04")
class TimerNeverRuns(Altered):
    """Settles only when asked."""

    def __init__(self, settings: Json, **ports: Any) -> None:
        super().__init__({**settings, "reconcileIntervalMs": 0}, **ports)


@mutant.fails("EV-OPS-01")
class HealthTrustsSelfReports(Altered):
    """Counts every episode as trusted."""

    def health(self) -> Json:
        return super().health() | {"trustedEpisodes": self._parts.db.value("SELECT count(*) FROM episodes")}


@mutant.fails("EV-OPS-04")
class AnalystWritesAtAnyLength(Altered):
    """Applies maxRuleGuidanceBytes only to the ordinary proposal."""

    def propose_supervised_growth_adoption(self, agent: Agent, request: Json) -> Json:
        settings = self._parts.shared.settings
        self._parts.shared.settings = replace(settings, max_rule_guidance_bytes=16_384)
        try:
            return super().propose_supervised_growth_adoption(agent, request)
        finally:
            self._parts.shared.settings = settings


@blind.warns("EV-IMPL-08")
class UndoKeyLeavesOutTheTarget(Altered):
    """Answers an operation id that is reused for another rule with the first rule's proposal."""

    class Changed(Requests):
        def undo(self, agent: Agent, scope: Scope, request: Json) -> Json:
            first = vars(self).setdefault("first", {}).get(key := (scope, request["operationId"]), request)
            answer = super().undo(agent, scope, first)
            vars(self)["first"][key] = first
            return answer
