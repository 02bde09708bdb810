"""Faults on one path only: a single operation, a single way in, or a single kind of candidate."""

import json

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution import digests
from mse_ref.evolution.analyst import Analyst
from mse_ref.evolution.candidates import Candidate, Candidates, Window
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.proofs import Proofs
from mse_ref.evolution.proposal import Proposal
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.requests import Draft, Requests
from mse_ref.evolution.settlement import Settlement
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-VOTE-06")
class FeedSkipsTheProof(Altered):
    """Proves a run for projectEvaluationOutcome, and not for the feed."""

    class Changed(Proofs):
        def run(self, scope: Scope, receipt: Json) -> Json | None:
            try:
                return super().run(scope, receipt)
            except EvolutionError:
                if vars(self.shared).get("feeding"):
                    return None
                raise

    def project_trusted_evaluation_task_revision(self, request: Json) -> Json:
        vars(self._parts.shared)["feeding"] = True
        try:
            return super().project_trusted_evaluation_task_revision(request)
        finally:
            vars(self._parts.shared)["feeding"] = False


@mutant.fails("EV-CARD-08")
class RetirementsAreFree(Altered):
    """Counts only adoptions against the quota."""

    class Changed(Tools):
        def evolution_propose(self, agent: Agent, request: Json) -> Json:
            answer = super().evolution_propose(agent, request)
            if request["operation"] == "retire":
                self.refund(agent, "evolution_propose")
            return answer


@mutant.fails("EV-ANALYST-03")
class AnalystKeyLeavesOutTheEvidence(Altered):
    """Gives a situation one analyst card for ever."""

    class Changed(Analyst):
        def key(self, window: Window) -> str:
            return digests.analyst_key(window.scope_key, window.situation, "", 0)


@mutant.fails("EV-SAFE-01")
class RejectedUndoIsApplied(Altered):
    """Takes the owner's no to an undo for a yes."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            card = super().read_card(proposal)
            wrong = card and card["status"] == "rejected" and proposal.operation == "owner-undo"
            return card | {"status": "approved"} if card and wrong else card


@mutant.fails("EV-SAFE-01")
class ExpiredRetirementIsApplied(Altered):
    """Takes silence about a retirement for consent."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            card = super().read_card(proposal)
            wrong = card and card["status"] == "expired" and proposal.operation == "retire"
            return card | {"status": "approved", "decidedBy": card["principal"]} if card and wrong else card


@mutant.fails("EV-UNDO-02")
class NewEvidenceStopsAnUndo(Altered):
    """Ends an undo card too when its situation gets a vote."""

    class Changed(Proposals):
        def outdate(self, scope_key: str, situation: str) -> None:
            sql = "SELECT * FROM proposals WHERE status = 'pending' AND scope_key = ? AND situation = ?"
            for row in self.db.rows(sql, scope_key, situation):
                self.end(Proposal(**row), "conflict", "evidence-changed")


@mutant.fails("EV-SETTLE-04")
class RetiresOnRevisedEvidence(Altered):
    """Checks the evidence again for an adoption alone."""

    class Changed(Settlement):
        def conclude(self, proposal: Proposal, card: Json | None, refusal: str | None) -> None:
            super().conclude(proposal, card, None if proposal.operation == "retire" else refusal)


@mutant.fails("EV-OPS-04")
class RetirementsPassTheCap(Altered):
    """Applies maxCandidates to adoptions alone."""

    class Changed(Candidates):
        def listed(self, scope_key: str) -> list[Candidate]:
            found = [each for name in self.situations(scope_key) if (each := self.of(scope_key, name))]
            adoptions = [each for each in found if not each.rule][: self.settings.max_candidates]
            return [each for each in found if each.rule or each in adoptions]


@mutant.fails("EV-SETTLE-06")
class OutboxRidesOnTheScan(Altered):
    """After a restart, publishes only once it has ended another proposal."""

    class Changed(Outbox):
        woken = False

        def queue(self, proposal: Proposal) -> None:
            self.woken = True
            super().queue(proposal)

        def flush(self, limit: int) -> int:
            return super().flush(limit) if self.woken else 0


@mutant.fails("EV-INJECT-02")
class LateCallIgnoresTheMode(Altered):
    """Checks the mode at session start alone."""

    def inject_automation_guidance(self, agent: Agent, request: Json) -> None:
        self._open.guidance.inject(agent)


@mutant.fails("EV-CARD-06")
class HostListsEveryScope(Altered):
    """Gives the host the rules of all scopes."""

    def host_list_rules(self, request: Json) -> list[Json]:
        super().host_list_rules(request)
        keys = self._parts.db.rows("SELECT DISTINCT scope_key FROM rules")
        return [rule for (key,) in keys for rule in self._rules(Scope(*json.loads(key)), request)]


@mutant.fails("EV-CARD-06")
class ReviewShowsRetiredRules(Altered):
    """Lists a retired rule among the active ones of a review."""

    class Changed(Tools):
        def evolution_review(self, agent: Agent, request: Json) -> Json:
            candidates, rules = self.service.candidates(agent), self.service.list_rules(agent)
            rows = [{"ruleId": r["id"], **{key: r[key] for key in ("situation", "guidance", "version")}} for r in rules]
            return self.wrap("evolution_review", {"candidates": candidates, "activeRules": rows})


@mutant.fails("EV-CARD-03")
class RetireCardHidesTheOperation(Altered):
    """Leaves the operation out of a retirement's diff."""

    class Changed(Cards):
        def render(self, mutation: Json) -> Json:
            card = super().render(mutation)
            return card | {"diff": card["diff"].replace('"op":"retire",', "")}


@mutant.fails("EV-CARD-04")
class ShortRuleIds(Altered):
    """Gives an adoption eight digits for an id."""

    class Changed(Requests):
        def adoption(self, scope: Scope, request: Json) -> Draft:
            draft = super().adoption(scope, request)
            draft.mutation["ruleId"] = draft.mutation["ruleId"][:13]
            return draft
