"""The rules. Adding one and retiring one are the only writes."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from mse_ref.base.js_json import stringify
from mse_ref.evolution.contract import SPEC, EvolutionError, after, present
from mse_ref.evolution.part import Part
from mse_ref.spec import Json

_RULE_ID = re.compile("rule-[0-9a-f]{8}-[0-9a-f]{4}-[1-5][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Rule:
    id: str
    scope_key: str
    situation: str
    guidance: str
    status: str
    baseline_failures: int
    baseline_total: int
    adopted_at: int
    updated_at: int
    version: int
    generation: int
    retired_reason: str | None = None
    approved_by: str | None = None
    evidence: str | None = None
    """The JSON that the adoption's card froze."""

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def baseline(self) -> Json:
        return stats(self.scope_key, self.situation, self.baseline_failures, self.baseline_total)

    def to_json(self) -> Json:
        return present(
            id=self.id,
            scopeKey=self.scope_key,
            situation=self.situation,
            guidance=self.guidance,
            status=self.status,
            baselineFailures=self.baseline_failures,
            baselineTotal=self.baseline_total,
            adoptedAt=self.adopted_at,
            updatedAt=self.updated_at,
            retiredReason=self.retired_reason,
            version=self.version,
            generation=self.generation,
        )


def stats(scope_key: str, situation: str, failures: int, total: int) -> Json:
    return {"scopeKey": scope_key, "situation": situation, "failures": failures, "total": total}


def subject_of(task: Json) -> str:
    return stringify([task["subjectKind"], task["subjectRef"]])


def removal(operation: str, rule: Rule, reason: str) -> Json:
    return {
        "op": operation,
        "scopeKey": rule.scope_key,
        "ruleId": rule.id,
        "situation": rule.situation,
        "guidance": rule.guidance,
        "generation": rule.generation,
        "expectedVersion": rule.version,
        "reason": reason,
    }


def rule_id_text(value: str) -> str:
    if not _RULE_ID.fullmatch(value.strip()):
        raise EvolutionError("invalid-input", "a rule id has the form rule-<uuid>")
    return value.strip()


class Rules(Part):
    def get(self, scope_key: str, rule_id: str | None) -> Rule | None:
        row = self.db.row("SELECT * FROM rules WHERE id = ? AND scope_key = ?", rule_id, scope_key)
        return None if row is None else Rule(**row)

    def find(self, scope_key: str, rule_id: str) -> Rule:
        if (rule := self.get(scope_key, rule_id)) is None:
            raise EvolutionError("not-found", f"this scope has no {rule_id}")
        return rule

    def listed(self, scope_key: str, status: str | None = None) -> list[Rule]:
        sql = "SELECT * FROM rules WHERE scope_key = ? AND status = coalesce(?, status) ORDER BY situation, generation"
        return [Rule(**row) for row in self.db.rows(sql, scope_key, status)]

    def latest(self, scope_key: str, situation: str) -> Rule | None:
        """The highest generation. If a rule is active, this is it."""
        sql = "SELECT * FROM rules WHERE scope_key = ? AND situation = ? ORDER BY generation DESC LIMIT 1"
        row = self.db.row(sql, scope_key, situation)
        return None if row is None else Rule(**row)

    def next_generation(self, scope_key: str, situation: str) -> int:
        latest = self.latest(scope_key, situation)
        return latest.generation + 1 if latest else 1

    def adopt(self, mutation: Json, approver: str) -> Rule:
        given, baseline, now = mutation["input"], mutation["baseline"], self.now()
        rule = Rule(
            mutation["ruleId"],
            given["scopeKey"],
            given["situation"],
            given["guidance"],
            SPEC.machine("rule").initial,
            baseline["failures"],
            baseline["total"],
            adopted_at=now,
            updated_at=now,
            version=1,
            generation=mutation["generation"],
            approved_by=approver,
            evidence=stringify(mutation["evidence"]),
        )
        self.db.insert("rules", **vars(rule))
        for task in mutation["evidence"]["taskRevisions"]:
            self.db.insert("rule_subjects", subject=subject_of(task), rule_id=rule.id)
        return self._audited(rule, "adopt")

    def retire(self, rule: Rule, event: str, reason: str) -> Rule:
        """The caller read `rule` in this write transaction, which makes this a compare-and-set."""
        status, now, version = after("rule", rule.status, event), self.now(), rule.version + 1
        sql = "UPDATE rules SET status = ?, version = ?, updated_at = ?, retired_reason = ? WHERE id = ?"
        self.db.rows(sql, status, version, now, reason, rule.id)
        return self._audited(replace(rule, status=status, version=version, updated_at=now), event)

    def justified_by(self, scope_key: str, subject: str) -> list[Rule]:
        sql = """SELECT rules.* FROM rule_subjects CROSS JOIN rules ON id = rule_id
                 WHERE subject = ? AND scope_key = ? AND status = 'active'"""
        return [Rule(**row) for row in self.db.rows(sql, subject, scope_key)]

    def audit(self, scope_key: str, rule_id: str, performance: Callable[[Rule], Json]) -> Json:
        sql = """SELECT operation, result_version AS resultVersion, occurred_at AS occurredAt
                 FROM audit WHERE rule_id = ? ORDER BY result_version"""
        with self.db.reading():
            rule = self.find(scope_key, rule_id)
            return present(
                rule=rule.to_json(),
                approvedBy=rule.approved_by,
                evidence=rule.evidence and json.loads(rule.evidence),
                performance=performance(rule),
                changes=[dict(row) for row in self.db.rows(sql, rule.id)],
            )

    def _audited(self, rule: Rule, operation: str) -> Rule:
        at = rule.updated_at
        self.db.insert("audit", rule_id=rule.id, result_version=rule.version, operation=operation, occurred_at=at)
        return rule
