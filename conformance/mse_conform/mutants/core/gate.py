"""Cores whose evaluation gate or tickets let the wrong thing through."""

import json

from mse_conform.mutants.core.wrapper import VALIDATED, Wrapper, has_expired, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


class Overlooks(Wrapper):
    """Accepts trials whose only fault is `reason`."""

    reason: str

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        if reply.get("reasons") != [self.reason] or reply.get("duplicate"):
            return reply
        self.edit(input["lessonId"], **VALIDATED, version=reply["version"] + 1)
        return {**reply, "decision": "accepted", "reasons": [], "status": "validated", "version": reply["version"] + 1}


@blind.fails("CORE-GATE-01")
class UsersMethodsNeedNoTrial(Wrapper):
    """Validates a method that comes from the user."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("status") == "candidate" and input["source"] == "direct_user":
            self.edit(reply["id"], **VALIDATED)
            reply["status"] = "validated"
        return reply


@blind.fails("CORE-GATE-02")
class CountsRepeatedCases(Wrapper):
    """Counts one case twice."""

    def evaluate(self, input: Json) -> Json:
        trials = [{**trial, "caseId": f"case-{place}"} for place, trial in enumerate(input["trials"])]
        return self.ask("evaluate", {**input, "trials": trials})


@blind.fails("CORE-GATE-03")
class SmallSampleHidesRegression(Wrapper):
    """Says `inconclusive` for too few pairs before it looks for a regression."""

    def evaluate(self, input: Json) -> Json:
        return self.ask("evaluate", {**input, "trials": []} if len(input["trials"]) < 12 else input)


@blind.fails("CORE-GATE-04")
class NullCostIsZero(Wrapper):
    """Reads a candidate's missing cost as nothing."""

    def evaluate(self, input: Json) -> Json:
        for trial in input["trials"]:
            trial["candidate"]["tokens"] = trial["candidate"]["tokens"] or 0
        return self.ask("evaluate", input)


@blind.fails("CORE-GATE-05")
class CostIsOnlyCapped(Overlooks):
    """Allows a quarter more tokens, however small the gain."""

    reason = "cost_exceeds_gain"

    def evaluate(self, input: Json) -> Json:
        old, new = (sum(trial[arm]["tokens"] or 0 for trial in input["trials"]) for arm in ("baseline", "candidate"))
        return super().evaluate(input) if new <= old * 1.25 else self.ask("evaluate", input)


@blind.fails("CORE-GATE-06")
class TwoSidedTest(Wrapper):
    """Doubles the p-value."""

    def evaluate(self, input: Json) -> Json:
        return self.ask("evaluate", {**input, "policy": {"maxPValue": 0.025, **input.get("policy", {})}})


@blind.fails("CORE-GATE-07")
class IgnoresATighterCost(Wrapper):
    """Does not read `maxTokenGrowth` from a policy."""

    def evaluate(self, input: Json) -> Json:
        return self.ask("evaluate", {**input, "policy": without(input.get("policy", {}), "maxTokenGrowth")})


@blind.fails("CORE-GATE-08")
class RollsBackAnyVersion(Wrapper):
    """Does not compare `expectedVersion` in `rollback`."""

    def rollback(self, input: Json) -> Json:
        return self.ask("rollback", without(input, "expectedVersion"))


@blind.fails("CORE-GATE-09")
class KeepsTheTrials(Wrapper):
    """Saves the trials beside the store."""

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        (self.root / "trials.json").write_text(json.dumps(input.get("trials")))
        return reply


@blind.fails("CORE-TICKET-01")
class CancelRefundsTokens(Wrapper):
    """Gives a cancelled job's tokens back."""

    def evaluationCancel(self, input: Json) -> Json:
        with self.store() as store:
            for spend in store.get("spends", ()):
                spend["tokens"] *= spend.get("ticket") != input.get("ticket")
        return self.ask("evaluationCancel", input)


@blind.fails("CORE-TICKET-02")
class OneJobForEachLesson(Wrapper):
    """Looks for an open job of the same lesson only."""

    def evaluationRequest(self, input: Json) -> Json:
        with self.store() as store:
            store["jobs"] = [job for job in store["jobs"] if job["lessonId"] == input.get("lessonId")]
        return self.ask("evaluationRequest", input)


@blind.fails("CORE-REFLECT-01")
class ReflectionLosesItsEnvironment(Wrapper):
    """Stores every reflection in the default environment."""

    def reflectionRequest(self, input: Json) -> Json:
        return self.ask("reflectionRequest", without(input, "environmentId"))


@blind.fails("CORE-REFLECT-02")
class LateReflectionIsStored(Wrapper):
    """Does not close a cancelled reflection."""

    def reflectionCancel(self, input: Json) -> Json:
        return {"ok": True}


@mutant.fails("CORE-TICKET-04")
class ChargesForDirectTrials(Wrapper):
    """Takes the tokens of every evaluation from the day's budget."""

    _spent = 0

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        if "ticket" not in input:
            self._spent += reply.get("summary", {}).get("candidateTokens") or 0
        return reply

    def evaluationRequest(self, input: Json) -> Json:
        left = max(0, self.config.get("evaluationTokensPerDay", 0) - self._spent)
        return self.ask("evaluationRequest", input, evaluationTokensPerDay=left)


@mutant.fails("CORE-REFLECT-04")
class ReflectionResumes(Wrapper):
    """Takes a model's proposal for an operator's `resume`."""

    def reflectionResult(self, input: Json) -> Json:
        reply = self.ask("reflectionResult", input)
        row = self.rows().get(reply.get("id", ""), {})
        if row.get("suspensionReason") == "manual" and not has_expired(row):
            self.ask("resume", {"lessonId": row["id"]})
        return reply
