"""Faults in health, migration, settings and files."""

from pathlib import Path
from typing import Any

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution import digests
from mse_ref.evolution.access import Access
from mse_ref.evolution.candidates import Window
from mse_ref.evolution.rollback import Rollbacks
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-OPS-01")
class HealthNamesTheDatabase(Altered):
    """Gives a path away."""

    def health(self) -> Json:
        return super().health() | {"database": self._parts.shared.settings.database_path}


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


@mutant.fails("EV-OPS-05")
class WritesALog(Altered):
    """Keeps a file beside the database."""

    def __init__(self, settings: Json, **ports: Any) -> None:
        super().__init__(settings, **ports)
        Path(settings["databasePath"]).with_name("evolution.log").touch()


@mutant.warns("EV-IMPL-16")
class AsksAboutAnotherPreset(Altered):
    """Has every Agent authorised as the first preset."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            super().authorize(subject | {"id": "primary"} if subject["kind"] == "agent" else subject, action, resource)


@mutant.warns("EV-IMPL-09")
class RollbackHashesTheSample(Altered):
    """Gives a rollback the digest of its sample instead of its window."""

    class Changed(Rollbacks):
        def retire(self, rule: Rule, window: Window) -> Json:
            receipt = super().retire(rule, window)
            receipt["evidence"]["digest"] = digests.digest(window.votes[: self.settings.max_evidence_samples])
            return receipt
