"""Cores whose evaluation gate or tickets let the wrong thing through."""

from __future__ import annotations

import json

from mse_conform.mutants.core.wrapper import VALIDATED, Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants(blind=True)


class _Overlooks(Wrapper):
    """Accepts trials whose only fault is `reason`."""

    reason: str

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        if reply.get("reasons") != [self.reason] or reply.get("duplicate"):
            return reply
        self.edit(input["lessonId"], **VALIDATED, version=reply["version"] + 1)
        return {**reply, "decision": "accepted", "reasons": [], "status": "validated", "version": reply["version"] + 1}


@mutant.fails("CORE-GATE-01")
class UsersMethodsNeedNoTrial(Wrapper):
    """Validates a method that comes from the user."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("status") == "candidate" and input["source"] == "direct_user":
            self.edit(reply["id"], **VALIDATED)
            reply["status"] = "validated"
        return reply


@mutant.fails("CORE-GATE-02")
class NeedsNoHoldoutImprovement(_Overlooks):
    """Accepts a gain that shows in the development cases alone."""

    reason = "holdout_no_improvement"


@mutant.fails("CORE-GATE-02")
class CountsRepeatedCases(Wrapper):
    """Counts one case twice."""

    def evaluate(self, input: Json) -> Json:
        trials = [{**trial, "caseId": f"case-{place}"} for place, trial in enumerate(input["trials"])]
        return self.ask("evaluate", {**input, "trials": trials})


@mutant.fails("CORE-GATE-03")
class RejectedMethodStaysValidated(Wrapper):
    """Reports a regression and keeps the method."""

    def evaluate(self, input: Json) -> Json:
        before, reply = self.named(input), self.ask("evaluate", input)
        if reply.get("decision") == "rejected" and before["status"] == "validated":
            self.edit(before["id"], status="validated", version=before["version"])
            reply |= {"status": "validated", "version": before["version"]}
        return reply


@mutant.fails("CORE-GATE-03")
class SmallSampleHidesRegression(Wrapper):
    """Says `inconclusive` for too few pairs before it looks for a regression."""

    def evaluate(self, input: Json) -> Json:
        return self.ask("evaluate", {**input, "trials": []} if len(input["trials"]) < 12 else input)


@mutant.fails("CORE-GATE-04")
class NullCostIsZero(Wrapper):
    """Reads a candidate's missing cost as nothing."""

    def evaluate(self, input: Json) -> Json:
        for trial in input["trials"]:
            trial["candidate"]["tokens"] = trial["candidate"]["tokens"] or 0
        return self.ask("evaluate", input)


@mutant.fails("CORE-GATE-05")
class CostIsOnlyCapped(_Overlooks):
    """Allows a quarter more tokens, however small the gain."""

    reason = "cost_exceeds_gain"

    def evaluate(self, input: Json) -> Json:
        old, new = (sum(trial[arm]["tokens"] or 0 for trial in input["trials"]) for arm in ("baseline", "candidate"))
        return super().evaluate(input) if new <= old * 1.25 else self.ask("evaluate", input)


@mutant.fails("CORE-GATE-05")
class FreeBaselineAllowsAnyCost(_Overlooks):
    """Skips the cost test where it would divide by zero."""

    reason = "cost_exceeds_gain"

    def evaluate(self, input: Json) -> Json:
        paid = any(trial["baseline"]["tokens"] for trial in input["trials"])
        return self.ask("evaluate", input) if paid else super().evaluate(input)


@mutant.fails("CORE-GATE-06")
class TwoSidedTest(Wrapper):
    """Doubles the p-value."""

    def evaluate(self, input: Json) -> Json:
        return self.ask("evaluate", {**input, "policy": {"maxPValue": 0.025, **input.get("policy", {})}})


@mutant.fails("CORE-GATE-07")
class IgnoresATighterCost(Wrapper):
    """Does not read `maxTokenGrowth` from a policy."""

    def evaluate(self, input: Json) -> Json:
        return self.ask("evaluate", {**input, "policy": without(input.get("policy", {}), "maxTokenGrowth")})


@mutant.fails("CORE-GATE-07")
class PolicyMayLoosen(_Overlooks):
    """Lets a policy ask for fewer pairs."""

    reason = "insufficient_pairs"

    def evaluate(self, input: Json) -> Json:
        loose = input.get("policy", {}).get("minPairs", 12) < 12
        return super().evaluate(without(input, "policy")) if loose else self.ask("evaluate", input)


@mutant.fails("CORE-GATE-08")
class RollsBackAnyVersion(Wrapper):
    """Does not compare `expectedVersion` in `rollback`."""

    def rollback(self, input: Json) -> Json:
        return self.ask("rollback", without(input, "expectedVersion"))


@mutant.fails("CORE-GATE-08")
class RegisteredEvaluationIgnoresVersion(Wrapper):
    """Does not compare `expectedVersion` in `evaluateRegistered`."""

    def evaluateRegistered(self, input: Json) -> Json:
        return self.ask("evaluateRegistered", without(input, "expectedVersion"))


@mutant.fails("CORE-GATE-09")
class KeepsTheTrials(Wrapper):
    """Saves the trials beside the store."""

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        (self.root / "trials.json").write_text(json.dumps(input.get("trials")))
        return reply


@mutant.fails("CORE-TICKET-01")
class CancelRefundsTokens(Wrapper):
    """Gives a cancelled job's tokens back."""

    def evaluationCancel(self, input: Json) -> Json:
        with self.store() as store:
            for spend in store.get("spends", ()):
                spend["tokens"] *= spend.get("ticket") != input.get("ticket")
        return self.ask("evaluationCancel", input)


@mutant.fails("CORE-TICKET-02")
class OneJobForEachLesson(Wrapper):
    """Looks for an open job of the same lesson only."""

    def evaluationRequest(self, input: Json) -> Json:
        with self.store() as store:
            store["jobs"] = [job for job in store["jobs"] if job["lessonId"] == input.get("lessonId")]
        return self.ask("evaluationRequest", input)


@mutant.fails("CORE-REFLECT-01")
class ReflectionLosesItsEnvironment(Wrapper):
    """Stores every reflection in the default environment."""

    def reflectionRequest(self, input: Json) -> Json:
        return self.ask("reflectionRequest", without(input, "environmentId"))


@mutant.fails("CORE-REFLECT-02")
class LateReflectionIsStored(Wrapper):
    """Does not close a cancelled reflection."""

    def reflectionCancel(self, input: Json) -> Json:
        return {"ok": True}
