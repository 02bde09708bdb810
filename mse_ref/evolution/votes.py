"""Task revisions, the votes that they give and take away, and the fence that proves them again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from mse_ref.evolution.contract import EvolutionError, key_text, situation_text
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.part import Part
from mse_ref.evolution.ports import asking
from mse_ref.evolution.proofs import OUTCOMES, Proofs
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.rules import Rules, subject_of
from mse_ref.spec import Json


@dataclass(frozen=True)
class Revision:
    scope_key: str
    subject: str
    version: int
    digest: str
    disposition: str
    situation: str
    episode_id: str | None

    @classmethod
    def of(cls, scope_key: str, situation: str, task: Json, episode_id: str | None = None) -> "Revision":
        version = int(task["version"])
        return cls(scope_key, subject_of(task), version, task["digest"], task["disposition"], situation, episode_id)


@dataclass(frozen=True)
class Projected:
    receipt: Json
    episode: Episode | None
    """None for a retraction."""
    replayed: bool


@dataclass(eq=False)
class Votes(Part):
    proofs: Proofs
    rules: Rules
    exposures: Exposures
    episodes: Episodes
    proposals: Proposals

    def project(self, scope: Scope, evaluation_id: str) -> Projected:
        # Evaluation is asked outside our lock. A receipt is stale only if it is older than what we had before asking.
        before = self.watermark(scope.key)
        receipt = self.proofs.receipt(scope, key_text(evaluation_id, "evaluationId"))
        revision = Revision.of(scope.key, situation_text(receipt["situation"]), receipt["projection"])
        proof = self.proofs.run(scope, receipt) if revision.disposition == "upsert" else None
        with self.db.writing():
            known = self.latest(scope.key, revision.subject)
            overtaken = known and known.version > revision.version and self.watermark(scope.key) > before
            if not overtaken:
                self.check_order(known, revision, receipt["scopeWatermark"] < before)
                return self.store(scope, known, revision, receipt, proof)
        return self.project(scope, evaluation_id)

    def store(
        self, scope: Scope, known: Revision | None, revision: Revision, receipt: Json, proof: Json | None
    ) -> Projected:
        watermark = max(receipt["scopeWatermark"], self.watermark(scope.key))
        self.db.insert("watermarks", replacing=True, scope_key=scope.key, watermark=watermark)
        if known and known.version == revision.version:
            return Projected(receipt, self.episodes.get(known.episode_id) if known.episode_id else None, True)
        if known:
            self.supersede(known)
        votes = revision.disposition == "upsert"
        episode = self.episodes.add(self.vote(scope, revision, receipt, proof)) if votes else None
        self.db.insert("revisions", **vars(replace(revision, episode_id=episode.id if episode else None)))
        self.proposals.outdate(scope.key, revision.situation)
        return Projected(receipt, episode, False)

    def latest(self, scope_key: str, subject: str) -> Revision | None:
        sql = "SELECT * FROM revisions WHERE scope_key = ? AND subject = ? ORDER BY version DESC LIMIT 1"
        row = self.db.row(sql, scope_key, subject)
        return None if row is None else Revision(**row)

    def watermark(self, scope_key: str) -> int:
        return int(self.db.value("SELECT watermark FROM watermarks WHERE scope_key = ?", scope_key) or 0)

    def check_order(self, known: Revision | None, revision: Revision, below_watermark: bool) -> None:
        if below_watermark or (known and revision.version < known.version):
            raise EvolutionError("version-conflict", "the receipt is older than what is stored")
        if known and known.version == revision.version and replace(known, episode_id=None) != revision:
            raise EvolutionError("idempotency-conflict", "this revision was stored with other content")

    def supersede(self, known: Revision) -> None:
        self.db.rows("UPDATE episodes SET eligible = 0 WHERE id = ?", known.episode_id)
        self.proposals.outdate(known.scope_key, known.situation)
        for rule in self.rules.justified_by(known.scope_key, known.subject):
            self.rules.retire(rule, "evidence-correction-rollback", "A task that justified it was revised.")

    def vote(self, scope: Scope, revision: Revision, receipt: Json, proof: Json | None) -> Episode:
        objective = receipt["objective"]
        episode = Episode(
            self.episodes.new_id(),
            scope.key,
            revision.situation,
            OUTCOMES[objective["status"]],
            f"Evaluation found the objective {objective['status']}.",
            "evaluation",
            "trusted",
            "objective",
            int((receipt.get("execution") or objective)["occurredAt"]),
            eligible=True,
            evidence_ref=objective["outcomeId"],
            subject=revision.subject,
        )
        if proof is None or not {"ruleId", "guidanceVersion"} & set(proof):
            return episode
        rule = self.exposures.matching(scope, revision.situation, proof)
        if rule is None:
            raise EvolutionError("forbidden", "the run names a rule that its session was not given")
        if not rule.active:  # It ran under guidance, so it is no baseline either.
            return replace(episode, eligible=False, claimed_rule_id=rule.id)
        return replace(episode, rule_id=rule.id, generation=rule.generation)

    @contextmanager
    def fenced(self, scope: Scope, evidence: Json) -> Iterator[str | None]:
        """Evaluation's lock and then ours, never the reverse. Gives the reason if the evidence no longer stands."""
        proved = {"scopeWatermark": evidence["scopeWatermark"], "evidence": evidence["taskRevisions"]}
        fence = ExitStack()
        with asking("Evaluation"):
            refusal = fence.enter_context(self.shared.evaluation.writer_fence({"scope": scope.to_json(), **proved}))
        try:
            with self.db.writing():
                yield refusal
        finally:
            with asking("Evaluation"):
                fence.close()
