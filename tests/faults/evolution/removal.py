"""Faults in undo and rollback."""

import json
from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.candidates import Candidates, Window
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.requests import Requests
from mse_ref.evolution.rollback import Rollbacks
from mse_ref.evolution.rules import Rule
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-UNDO-02")
class UndoIgnoresTheVersion(Altered):
    """Withdraws whatever version it finds."""

    class Changed(Requests):
        def undo(self, agent: Agent, scope: Scope, request: Json) -> Json:
            return super().undo(agent, scope, request | {"expectedVersion": 1})


@blind.fails("EV-ROLLBACK-02")
class RollbackUsesTheAdoptRate(Altered):
    """Reads adoptFailureRate where retireFailureRate is meant."""

    class Changed(Candidates):
        def regressed(self, window: Window, rule: Rule) -> bool:
            rate = self.settings.adopt_failure_rate
            return self.enough(window) and self.reaches(window, rate) and not window.beats(rule)


@blind.fails("EV-ROLLBACK-01")
class HostRollbackIgnoresTheSetting(Altered):
    """Checks autonomousRollback for the tool alone."""

    def host_rollback_one(self, request: Json) -> Json:
        parts, settings = self._open, self._open.shared.settings
        parts.shared.settings = replace(settings, autonomous_rollback=True)
        try:
            return super().host_rollback_one(request)
        finally:
            parts.shared.settings = settings


@blind.fails("EV-ROLLBACK-02")
class RollbackReceiptCrossesScopes(Altered):
    """Replays a rollback's receipt to any scope that names the rule."""

    class Changed(Rollbacks):
        def roll_back(self, scope: Scope, rule_id: str, version: int) -> Json:
            sql = "SELECT scope_key FROM rollbacks JOIN rules ON id = rule_id WHERE id = ?"
            key = self.db.value(sql, rule_id)
            return super().roll_back(Scope(*json.loads(key)) if key else scope, rule_id, version)


@blind.fails("EV-ROLLBACK-02")
class RollbackCrossesScopes(Altered):
    """Finds the rule to roll back by its id alone."""

    class Changed(Rollbacks):
        def roll_back(self, scope: Scope, rule_id: str, version: int) -> Json:
            key = self.db.value("SELECT scope_key FROM rules WHERE id = ? AND status = 'active'", rule_id)
            return super().roll_back(Scope(*json.loads(key)) if key else scope, rule_id, version)
