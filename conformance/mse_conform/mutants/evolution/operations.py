"""Faults in health, migration, settings and files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.identity import Agent
from mse_ref.evolution.legacy import Importer
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-OPS-01")
class HealthNamesTheDatabase(Altered):
    """Gives a path away."""

    def health(self) -> Json:
        return super().health() | {"database": self._parts.settings.database_path}


@mutant.fails("EV-OPS-03")
class OldVotesSurvive(Altered):
    """Treats votes from before task projections as an audit."""

    class Changed(Importer):
        def migrate(self, document: Json) -> Json:
            data = super().migrate(document)
            for episode in data["episodes"]:
                episode["demoted"] = False
            return data


@mutant.fails("EV-OPS-03")
class UnscopedRulesMatchAnyScope(Altered):
    """Lists a quarantined rule everywhere."""

    class Changed(Rules):
        def listed(self, scope_key: str, status: str | None = None) -> list[Rule]:
            return super().listed(scope_key, status) + super().listed("legacy:v1", status)


@mutant.fails("EV-OPS-04")
class OwnDefaultDeadline(Altered):
    """Gives the owner an hour by default."""

    def __init__(self, settings: Json, **ports: Any) -> None:
        super().__init__({"defaultProposalTtlMs": 3_600_000, **settings}, **ports)


@mutant.fails("EV-OPS-04")
class TimerNeverRuns(Altered):
    """Settles only when asked."""

    def __init__(self, settings: Json, **ports: Any) -> None:
        super().__init__({**settings, "reconcileIntervalMs": 0}, **ports)


@mutant.fails("EV-OPS-05")
class WritesALog(Altered):
    """Keeps a file beside the database."""

    def __init__(self, settings: Json, **ports: Any) -> None:
        super().__init__(settings, **ports)
        Path(settings["databasePath"]).with_name("evolution.log").touch()


@mutant.fails("EV-OPS-01")
class HealthTrustsSelfReports(Altered):
    """Counts every episode as trusted."""

    def health(self) -> Json:
        return super().health() | {"trustedEpisodes": self._parts.db.value("SELECT count(*) FROM episodes")}


@mutant.fails("EV-OPS-04")
class AnalystWritesAtAnyLength(Altered):
    """Applies maxRuleGuidanceBytes only to the ordinary proposal."""

    def propose_supervised_growth_adoption(self, agent: Agent, request: Json) -> Json:
        settings = self._parts.settings
        self._parts.settings = replace(settings, max_rule_guidance_bytes=16_384)
        try:
            return super().propose_supervised_growth_adoption(agent, request)
        finally:
            self._parts.settings = settings
