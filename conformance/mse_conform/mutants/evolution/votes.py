"""Faults in what votes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.proofs import Proofs
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.evolution.votes import Revision, Votes
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-VOTE-01")
class SelfReportsVote(Altered):
    """Counts what the Agent says of itself."""

    class Changed(Episodes):
        def self_report(self, scope: Scope, request: Json) -> Episode:
            report = super().self_report(scope, request)
            sql = (
                "UPDATE episodes SET eligible = 1, source = 'evaluation', trust = 'trusted', subject = id WHERE id = ?"
            )
            self.db.rows(sql, report.id)
            return report


@mutant.fails("EV-VOTE-02")
class CallerStatesTheOutcome(Altered):
    """Lets the host override the receipt's outcome."""

    def project_evaluation_outcome(self, request: Json) -> Json:
        vote = super().project_evaluation_outcome({key: request[key] for key in ("scope", "evaluationId")})
        if "outcome" in request:
            self._parts.db.rows("UPDATE episodes SET outcome = ? WHERE id = ?", request["outcome"], vote["id"])
        return vote | {key: request[key] for key in ("outcome",) if key in request}


@mutant.fails("EV-VOTE-03")
class PartialIsAFailure(Altered):
    """Counts a partial objective as not achieved."""

    class Changed(Proofs):
        def receipt(self, scope: Scope, evaluation_id: str) -> Json:
            receipt = super().receipt(scope, evaluation_id)
            if receipt.get("objective", {}).get("status") == "partial":
                receipt["objective"]["status"], receipt["projection"]["disposition"] = "not-achieved", "upsert"
            return receipt


@mutant.fails("EV-VOTE-04")
class VerificationVotes(Altered):
    """Takes a verification for an objective."""

    class Changed(Proofs):
        def verify(self, scope: Scope, evaluation_id: str, receipt: Json) -> None:
            if "verification" in receipt:
                receipt["objective"] = receipt["verification"]
            else:
                super().verify(scope, evaluation_id, receipt)


@mutant.fails("EV-VOTE-05")
class FreeFormStillWorks(Altered):
    """Takes a stated outcome."""

    def record_evaluation_outcome(self, request: Json) -> Json:
        return self.record_automation_outcome(request)


@mutant.fails("EV-VOTE-06")
class SkipsValidation(Altered):
    """Uses a proof that Automations does not stand by."""

    class Changed(Proofs):
        def resolve(self, run_id: str) -> Json:
            proof = self.shared.automations and self.shared.automations.resolve_quality_evidence(run_id)
            return proof or super().resolve(run_id)


@mutant.warns("EV-IMPL-05")
class HostRunsVote(Altered):
    """Learns from runs without a model."""

    class Changed(Proofs):
        def resolve(self, run_id: str) -> Json:
            return super().resolve(run_id) | {"executionKind": "agent"}


@mutant.fails("EV-VOTE-07")
class ReferenceIsTheRun(Altered):
    """Puts the subject where Evaluation's id belongs."""

    class Changed(Votes):
        def vote(self, scope: Scope, revision: Revision, receipt: Json, proof: Json | None) -> Episode:
            return replace(super().vote(scope, revision, receipt, proof), evidence_ref=revision.subject)


@mutant.fails("EV-VOTE-08")
class EachEvaluationVotes(Altered):
    """Gives a run one vote for each time that it is judged."""

    class Changed(Votes):
        def supersede(self, known: Revision) -> None:
            self.db.rows("UPDATE episodes SET subject = id WHERE id = ?", known.episode_id)


@mutant.warns("EV-IMPL-01")
class OldWatermarksPass(Altered):
    """Takes a receipt from before the stored watermark."""

    class Changed(Votes):
        def check_order(self, known: Revision | None, revision: Revision, below_watermark: bool) -> None:
            super().check_order(known, revision, False)


@mutant.warns("EV-IMPL-03")
class CorrectionKeepsTheRule(Altered):
    """Leaves a rule active when its evidence is revised."""

    class Changed(Rules):
        def justified_by(self, scope_key: str, subject: str) -> list[Rule]:
            return []


@mutant.fails("EV-VOTE-09")
class SkipsTheFence(Altered):
    """Trusts its own copy of the evidence."""

    class Changed(Votes):
        def fenced(self, scope: Scope, evidence: Json) -> Any:
            return self.db.writing()


@mutant.fails("EV-VOTE-10")
class GoalsAreSteps(Altered):
    """Identifies a subject by its reference alone."""

    class Changed(Proofs):
        def receipt(self, scope: Scope, evaluation_id: str) -> Json:
            receipt = super().receipt(scope, evaluation_id)
            if receipt["projection"]["subjectKind"] == "goal-outcome":
                receipt["projection"]["subjectKind"] = "outcome"
            return receipt


@mutant.warns("EV-IMPL-06")
class WritesAfterTheFence(Altered):
    """Proves the evidence, lets go of it, and then writes."""

    class Changed(Votes):
        @contextmanager
        def fenced(self, scope: Scope, evidence: Json) -> Iterator[str | None]:
            with super().fenced(scope, evidence) as refusal:
                pass
            with self.db.writing():
                yield refusal
