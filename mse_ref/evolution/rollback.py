"""Retiring a rule without a card. It needs the setting, Policy's consent, and a regression in the rule's own votes."""

import json
from dataclasses import dataclass

from mse_ref.base.js_json import stringify
from mse_ref.evolution.candidates import Candidates, Window
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.part import Part
from mse_ref.evolution.rules import Rule, Rules, rule_id_text
from mse_ref.spec import Json


@dataclass(eq=False)
class Rollbacks(Part):
    rules: Rules
    candidates: Candidates

    def target(self, request: Json) -> str:
        """The rule about which Policy is to be asked."""
        if not self.settings.autonomous_rollback:
            raise EvolutionError("forbidden", "autonomousRollback is off")
        return rule_id_text(request["ruleId"])

    def roll_back(self, scope: Scope, rule_id: str, version: int) -> Json:
        with self.db.writing():
            rule = self.rules.find(scope.key, rule_id)
            sql = "SELECT receipt FROM rollbacks WHERE rule_id = ? AND expected_version = ?"
            if known := self.db.value(sql, rule_id, version):
                return {**json.loads(known), "replayed": True}
            if not rule.active:
                raise EvolutionError("invalid-state", f"{rule_id} is already retired")
            if rule.version != version:
                raise EvolutionError("version-conflict", f"{rule_id} is at version {rule.version}")
            window = self.candidates.window_under(rule)
            if not self.candidates.regressed(window, rule):
                raise EvolutionError("invalid-state", "the rule's own votes do not prove a regression")
            receipt = self.retire(rule, window)
            self.db.insert("rollbacks", rule_id=rule_id, expected_version=version, receipt=stringify(receipt))
        return {**receipt, "replayed": False}

    def retire(self, rule: Rule, window: Window) -> Json:
        before = f"{rule.baseline_failures} of {rule.baseline_total}"
        reason = f"Rolled back: {window.failures} of {window.total} failed under the rule, against {before} before."
        retired, evidence = self.rules.retire(rule, "rollback", reason), self.candidates.evidence(window)
        return {
            "ruleId": rule.id,
            "status": retired.status,
            "version": retired.version,
            "risk": "low",
            "reason": reason,
            "evaluation": {"failures": window.failures, "total": window.total},
            "baseline": {"failures": rule.baseline_failures, "total": rule.baseline_total},
            "evidence": {key: evidence[key] for key in ("digest", "total", "sampleEpisodeIds")},
        }
