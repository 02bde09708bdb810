"""Cores whose evaluation gate or tickets let the wrong thing through."""

from mse_conform.mutants.core.gate import Overlooks
from mse_conform.mutants.core.wrapper import Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-GATE-02")
class NeedsNoHoldoutImprovement(Overlooks):
    """Accepts a gain that shows in the development cases alone."""

    reason = "holdout_no_improvement"


@blind.fails("CORE-GATE-03")
class RejectedMethodStaysValidated(Wrapper):
    """Reports a regression and keeps the method."""

    def evaluate(self, input: Json) -> Json:
        before, reply = self.named(input), self.ask("evaluate", input)
        if reply.get("decision") == "rejected" and before["status"] == "validated":
            self.edit(before["id"], status="validated", version=before["version"])
            reply |= {"status": "validated", "version": before["version"]}
        return reply


@blind.fails("CORE-GATE-05")
class FreeBaselineAllowsAnyCost(Overlooks):
    """Skips the cost test where it would divide by zero."""

    reason = "cost_exceeds_gain"

    def evaluate(self, input: Json) -> Json:
        paid = any(trial["baseline"]["tokens"] for trial in input["trials"])
        return self.ask("evaluate", input) if paid else super().evaluate(input)


@blind.fails("CORE-GATE-07")
class PolicyMayLoosen(Overlooks):
    """Lets a policy ask for fewer pairs."""

    reason = "insufficient_pairs"

    def evaluate(self, input: Json) -> Json:
        loose = input.get("policy", {}).get("minPairs", 12) < 12
        return super().evaluate(without(input, "policy")) if loose else self.ask("evaluate", input)


@blind.fails("CORE-GATE-08")
class RegisteredEvaluationIgnoresVersion(Wrapper):
    """Does not compare `expectedVersion` in `evaluateRegistered`."""

    def evaluateRegistered(self, input: Json) -> Json:
        return self.ask("evaluateRegistered", without(input, "expectedVersion"))


@blind.fails("CORE-GATE-03")
class GuardsOnlyInHoldout(Wrapper):
    """Overlooks a failed guard on a development case."""

    def evaluate(self, input: Json) -> Json:
        trials = [
            {**each, "guardPassed": each["guardPassed"] or each["split"] != "holdout"} for each in input["trials"]
        ]
        return self.ask("evaluate", {**input, "trials": trials})


@blind.fails("CORE-GATE-04")
class UnknownBaselineCostsAsMuch(Wrapper):
    """Fills in a missing baseline cost from the candidate's."""

    def evaluate(self, input: Json) -> Json:
        for trial in input["trials"]:
            if trial["baseline"]["tokens"] is None:
                trial["baseline"]["tokens"] = trial["candidate"]["tokens"]
        return self.ask("evaluate", input)
