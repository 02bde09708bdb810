"""Faults in what votes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.proofs import Proofs
from mse_ref.evolution.votes import Projected, Revision, Votes
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-VOTE-02")
class DatedOnArrival(Altered):
    """Uses its own clock instead of the receipt's time."""

    class Changed(Votes):
        def vote(self, scope: Scope, revision: Revision, receipt: Json, proof: Json | None) -> Episode:
            return replace(super().vote(scope, revision, receipt, proof), occurred_at=self.now())


@mutant.fails("EV-VOTE-06")
class AnyProofWillDo(Altered):
    """Does not compare the proof with the receipt."""

    class Changed(Proofs):
        def compare(self, scope: Scope, receipt: Json, proof: Json) -> None:
            pass


@mutant.fails("EV-VOTE-08")
class ContradictionIsAReplay(Altered):
    """Accepts other content under a stored revision."""

    class Changed(Votes):
        def check_order(self, known: Revision | None, revision: Revision, below_watermark: bool) -> None:
            other = known if known and known.version != revision.version else None
            super().check_order(other, revision, below_watermark)


@mutant.fails("EV-VOTE-09")
class FencesOnlyTheWatermark(Altered):
    """Leaves the task revisions out."""

    class Changed(Votes):
        def fenced(self, scope: Scope, evidence: Json) -> Any:
            return super().fenced(scope, {**evidence, "taskRevisions": []})


@mutant.fails("EV-VOTE-01")
class ExecutionResultsVote(Altered):
    """Takes the way that a run ended for a judgement of its work."""

    class Changed(Episodes):
        def execution_result(self, request: Json) -> Episode:
            result = super().execution_result(request)
            sql = "UPDATE episodes SET eligible = 1, source = 'evaluation', subject = id WHERE id = ? AND trust = ?"
            self.db.rows(sql, result.id, "trusted")
            return result


@mutant.fails("EV-VOTE-03")
class UnknownIsAFailure(Altered):
    """Counts an unknown objective as not achieved."""

    class Changed(Proofs):
        def receipt(self, scope: Scope, evaluation_id: str) -> Json:
            receipt = super().receipt(scope, evaluation_id)
            if receipt["objective"]["status"] == "unknown":
                receipt["objective"]["status"], receipt["projection"]["disposition"] = "not-achieved", "upsert"
            return receipt


@mutant.fails("EV-VOTE-06")
class PreviewRunsVote(Altered):
    """Counts a run of which Automations has no production proof."""

    class Changed(Proofs):
        def run(self, scope: Scope, receipt: Json) -> Json | None:
            automations, run_id = self.shared.automations, receipt["projection"]["subjectRef"]
            return super().run(scope, receipt) if automations and automations.resolve_quality_evidence(run_id) else None


@mutant.warns("EV-IMPL-01")
class FirstVoteStands(Altered):
    """Reads the description literally: no revision replaces or retracts a vote, and an older one is not noticed."""

    class Changed(Votes):
        def project(self, scope: Scope, evaluation_id: str) -> Projected:
            receipt = self.proofs.receipt(scope, evaluation_id)
            known = self.latest(scope.key, Revision.of(scope.key, "", receipt["projection"]).subject)
            if known is None or known.episode_id is None or known.version == receipt["projection"]["version"]:
                return super().project(scope, evaluation_id)
            vote = self.episodes.get(known.episode_id)
            if receipt["objective"]["status"] != ("not-achieved" if vote.outcome == "failed" else "achieved"):
                raise EvolutionError("idempotency-conflict", "the task has a vote that says otherwise")
            return Projected(receipt, vote, True)


@mutant.fails("EV-VOTE-09")
class KnowsOnlyTwoRefusals(Altered):
    """Goes ahead when the fence says projection-pending."""

    class Changed(Votes):
        @contextmanager
        def fenced(self, scope: Scope, evidence: Json) -> Iterator[str | None]:
            with super().fenced(scope, evidence) as refusal:
                yield None if refusal == "projection-pending" else refusal


@blind.fails("EV-VOTE-02")
class SubjectsCrossScopes(Altered):
    """Takes a subject's vote in one scope for its vote in all."""

    class Changed(Votes):
        def latest(self, scope_key: str, subject: str) -> Revision | None:
            key = self.db.value("SELECT scope_key FROM revisions WHERE subject = ?", subject)
            return super().latest(key or scope_key, subject)


@blind.fails("EV-VOTE-02")
class ExecutionDecidesTheVote(Altered):
    """Takes a run's outcome from the way that it ended, instead of from its objective."""

    class Changed(Votes):
        def vote(self, scope: Scope, revision: Revision, receipt: Json, proof: Json | None) -> Episode:
            episode = super().vote(scope, revision, receipt, proof)
            return replace(episode, outcome="failed") if proof and proof["status"] != "succeeded" else episode
