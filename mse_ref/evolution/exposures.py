"""Which rules each session was really given. Attribution reads this, and never the active rule."""

from dataclasses import dataclass

from mse_ref.evolution.contract import identity_text
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.part import Part
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.spec import Json


@dataclass(frozen=True)
class Exposure:
    rule: Rule
    at: int


def _exact(session_id: str) -> str:
    """A session id is a name and not free text: one that is spaced or composed otherwise is another session's."""
    identity_text(session_id, "sessionId")
    return session_id


@dataclass(eq=False)
class Exposures(Part):
    rules: Rules

    def of(self, scope: Scope, session_id: str) -> list[Exposure]:
        sql = "SELECT rule_id, exposed_at FROM exposures WHERE scope_key = ? AND session_id = ?"
        rows = self.db.rows(sql, scope.key, _exact(session_id))
        return [Exposure(self.rules.find(scope.key, rule_id), at) for rule_id, at in rows]

    def record(self, scope: Scope, session_id: str, rules: list[Rule]) -> None:
        with self.db.writing():
            for rule in rules:
                sql = "INSERT OR IGNORE INTO exposures VALUES (?, ?, ?, ?)"
                self.db.rows(sql, scope.key, _exact(session_id), rule.id, self.now())

    def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
        """With two generations in one session, nobody can say which of them the model followed."""
        found = [exposure for exposure in self.of(scope, session_id) if exposure.rule.situation == situation]
        return found[0] if len(found) == 1 else None

    def matching(self, scope: Scope, situation: str, run: Json) -> Rule | None:
        """The rule that a run claims, if its session was given just that one before the run ended."""
        exposure = self.single(scope, run["sessionId"], situation) if "sessionId" in run else None
        if exposure is None or run["occurredAt"] < exposure.at:
            return None
        rule = exposure.rule
        return rule if (run.get("ruleId"), run.get("guidanceVersion")) == (rule.id, rule.generation) else None
