"""Episodes, and the two kinds that are only an audit: self-reports and execution results."""

from contextlib import suppress
from dataclasses import dataclass, replace

from mse_ref.evolution.contract import LIMITS, NAMES, EvolutionError, key_text, present, situation_text, text
from mse_ref.evolution.digests import digest
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.identity import Scope, automation_situation
from mse_ref.evolution.part import Part
from mse_ref.evolution.rules import Rule
from mse_ref.spec import Json


@dataclass(frozen=True)
class Episode:
    id: str
    scope_key: str
    situation: str
    outcome: str
    detail: str
    source: str
    trust: str
    evidence_kind: str
    occurred_at: int
    eligible: bool = False
    evidence_ref: str | None = None
    subject: str | None = None
    rule_id: str | None = None
    generation: int | None = None
    claimed_rule_id: str | None = None
    idempotency_key: str | None = None
    fingerprint: str | None = None
    """A digest of the request, by which a replay is told from a reused key."""

    def to_json(self) -> Json:
        return present(
            id=self.id,
            scopeKey=self.scope_key,
            situation=self.situation,
            outcome=self.outcome,
            detail=self.detail,
            source=self.source,
            trust=self.trust,
            evidenceKind=self.evidence_kind,
            evidenceRef=self.evidence_ref,
            learningSubjectRef=self.subject,
            learningEligible=bool(self.eligible),
            ruleId=self.rule_id,
            guidanceVersion=self.generation,
            claimedRuleId=self.claimed_rule_id,
            occurredAt=self.occurred_at,
        )


@dataclass(eq=False)
class Episodes(Part):
    exposures: Exposures

    def new_id(self) -> str:
        return f"episode-{self.shared.ids()}"

    def get(self, episode_id: str) -> Episode:
        return Episode(**self.db.rows("SELECT * FROM episodes WHERE id = ?", episode_id)[0])

    def add(self, episode: Episode) -> Episode:
        self.db.insert("episodes", **vars(episode))
        return episode

    def self_report(self, scope: Scope, request: Json) -> Episode:
        return self.append_once(self._operational(scope.key, request, "foreground", "self-reported"))

    def execution_result(self, request: Json) -> Episode:
        scope = None
        with suppress(EvolutionError):
            scope = Scope.of(request.get("workspace"), request.get("agentPreset"))
        if scope is None:
            unscoped = self._operational(NAMES["legacy_scope"], request, "automation", "legacy")
            return self.append_once(replace(unscoped, evidence_kind="legacy-unknown"))
        episode = self._operational(scope.key, request, "automation", "trusted")
        with self.db.writing():
            if rule := self.attribution(scope, episode, request):
                episode = replace(episode, rule_id=rule.id, generation=rule.generation, claimed_rule_id=None)
            return self.append_once(episode)

    def attribution(self, scope: Scope, episode: Episode, request: Json) -> Rule | None:
        automation = request.get("automationId")
        if automation is None or episode.situation != automation_situation(automation):
            return None
        rule = self.exposures.matching(scope, episode.situation, request)
        return rule if rule and rule.active else None

    def append_once(self, episode: Episode) -> Episode:
        with self.db.writing():
            row = self.db.row("SELECT * FROM episodes WHERE idempotency_key = ?", episode.idempotency_key)
            if row is None:
                return self.add(episode)
        if row["fingerprint"] != episode.fingerprint:
            raise EvolutionError("idempotency-conflict", "the key was used for another episode")
        return Episode(**row)

    def _operational(self, scope_key: str, request: Json, source: str, trust: str) -> Episode:
        situation, outcome, at = situation_text(request["situation"]), request["outcome"], int(request["occurredAt"])
        detail = text(request["detail"], "detail", LIMITS["detail_bytes_max"])
        claim = key_text(request["ruleId"], "ruleId") if "ruleId" in request else None
        content = (scope_key, situation, outcome, detail, source)
        return Episode(
            self.new_id(),
            *content,
            trust,
            "operational",
            at,
            claimed_rule_id=claim,
            idempotency_key=key_text(request["idempotencyKey"], "idempotencyKey"),
            fingerprint=digest([*content, at, claim]),
        )
