"""The evaluation gate."""

import json
import math
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation
from mse_conform.suites.mse.core.model.evaluation import Evaluation
from mse_conform.suites.mse.core.model.gate import WITHDRAWING
from mse_conform.suites.mse.core.model.naming import private_values, quoted
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()

_WEAK = {
    "insufficient_pairs",
    "insufficient_holdout",
    "insufficient_families",
    "insufficient_improvements",
    "holdout_no_improvement",
    "noise_not_excluded",
}


def _evaluations(story: Story) -> list[Evaluation]:
    return story.derived("evaluation")


def _not_accepted(each: Evaluation, reasons: frozenset[str]) -> Observation:
    return each.call.expect(each.decision != "accepted", f"accepted despite {', '.join(sorted(reasons))}")


@checks("CORE-GATE-02")
def weak_evidence_is_not_accepted(story: Story) -> Iterator[Observation]:
    for each in _evaluations(story):
        if "policy" not in each.call.input and (weak := each.assessment.default_reasons & _WEAK):
            yield _not_accepted(each, weak)


@checks("CORE-GATE-03")
def a_regression_or_failed_guard_rejects(story: Story) -> Iterator[Observation]:
    for each in _evaluations(story):
        if found := each.assessment.default_reasons & WITHDRAWING:
            yield each.call.expect(each.decision == "rejected", f"{min(found)} must reject")


@checks("CORE-GATE-04")
def missing_cost_is_inconclusive(story: Story) -> Iterator[Observation]:
    for each in _evaluations(story):
        if each.assessment.default_reasons == {"unknown_cost"}:
            yield each.call.expect(each.decision == "inconclusive", "an arm has no token count")


@checks("CORE-GATE-05")
def excessive_cost_is_not_accepted(story: Story) -> Iterator[Observation]:
    for each in _evaluations(story):
        if "policy" not in each.call.input and (costly := each.assessment.default_reasons & {"cost_exceeds_gain"}):
            yield _not_accepted(each, costly)


@checks("CORE-GATE-06")
def sufficient_evidence_is_accepted(story: Story) -> Iterator[Observation]:
    for each in _evaluations(story):
        if each.regular and each.assessment.costless and not (each.assessment.reasons or each.further):
            yield each.call.expect(each.decision == "accepted", "the trials meet every bound")


@checks("CORE-GATE-07")
def a_policy_only_tightens(story: Story) -> Iterator[Observation]:
    for each in _evaluations(story):
        reasons = (each.assessment.default_reasons | each.assessment.reasons) - {"development_missing"}
        if "policy" in each.call.input and reasons:
            yield _not_accepted(each, reasons)


@checks("CORE-GATE-09")
def trials_are_kept_as_a_summary(story: Story) -> Iterator[Observation]:
    cases: list[str] = []
    for call in story.named("evaluate", "history"):
        cases += private_values(call.input)
        if call.answered and cases:
            shown = json.dumps(call.reply) if call.op == "history" else ""
            leaked = [*call.facts.get("kept", ()), *(case for case in cases if case in shown)]
            yield call.expect(not leaked, f"history or the state root holds {quoted(leaked[:1])}")


@checks("CORE-GATE-10")
def decision_reasons_and_summary_are_the_usual_ones(story: Story) -> Iterator[Observation]:
    for each in (each for each in _evaluations(story) if each.regular):
        call, assessment = each.call, each.assessment
        decision, reasons = assessment.decision(*each.further), assessment.in_order(*each.further)
        told = f"the usual decision is {decision}, with the reasons {quoted(reasons, 200)}"
        yield call.expect((each.decision, call.reply.get("reasons")) == (decision, reasons), told)
        for name, wanted in assessment.summary.items():
            if not _is_near(call.reply.get("summary", {}).get(name, wanted), wanted):
                yield call.expect(False, f"summary.{name} is {json.dumps(wanted, default=float)}")


def _is_near(told: object, wanted: float | None) -> bool:
    return math.isclose(told, wanted) if isinstance(told, float) and wanted is not None else told == wanted


@checks("CORE-TICKET-04")
def the_callers_own_trials_cost_nothing(story: Story) -> Iterator[Observation]:
    ingested = False
    for call in story.named("evaluate", "evaluationRequest", "runEvaluation"):
        direct = call.op == "evaluate" and "ticket" not in call.input
        if (direct or ingested) and not call.obstacles and not call.doubt:
            told = "only trials without a ticket can have used the budget"
            yield call.expect(call.code != "evaluation_budget", told)
        ingested |= direct and call.served
