"""Cores that learn or offer the wrong thing."""

import re

from mse_conform.mutants.core.recall import Rewording
from mse_conform.mutants.core.wrapper import VALIDATED, Wrapper, now, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@blind.fails("CORE-CAPTURE-01")
class KnowsNoNextTime(Rewording):
    """Lacks one of the two English markers."""

    def reword(self, prompt: str) -> str:
        return re.sub("(?i)next time", "", prompt)


@blind.fails("CORE-CAPTURE-02")
class ReadsQuotedBlocks(Rewording):
    """Takes the lines of a block quotation for the user's own."""

    def reword(self, prompt: str) -> str:
        return re.sub("(?m)^> ?", "", prompt)


@blind.fails("CORE-RECALL-01")
class ForgetsAfterAMonth(Wrapper):
    """Stops offering a lesson after 30 days."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: now() - row["createdAt"] > 30 * 86_400_000, scope="0" * 64):
            return self.ask("prepare", input)


@blind.fails("CORE-RECALL-05")
class OffersResumedMethods(Wrapper):
    """Offers a candidate that was once validated."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: row["status"] == "candidate" and row["version"] > 1, **VALIDATED):
            return self.ask("prepare", input)


@blind.fails("CORE-RECALL-07")
class FullLedgerMeansNoMatch(Wrapper):
    """Says `match_insufficient` when the budget is what stands in the way."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        return {**reply, "reason": "match_insufficient"} if reply.get("reason") == "budget_exhausted" else reply


@blind.fails("CORE-RECALL-07")
class DiagnoseForgetsTheSession(Wrapper):
    """Says in a dry run that a lesson would be recalled, though the session has had it."""

    def diagnose(self, input: Json) -> Json:
        return self.ask("diagnose", without(input, "sessionId"))


@mutant.fails("CORE-RECALL-01")
class VerbsDiluteCoverage(Wrapper):
    """Counts the generic verbs that a lesson lacks against its coverage of the prompt."""

    def prepare(self, input: Json) -> Json:
        prompt = re.sub("导出|排序|处理|输出", lambda verb: f"verb{ord(verb[0][0])}x", str(input.get("prompt")))
        return self.ask("prepare", {**input, "prompt": prompt})


@mutant.fails("CORE-RECALL-12")
class FormatIsJustAWeakMatch(Wrapper):
    """Blames the score for a lesson that is bound to another format."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        if nearest := reply.get("diagnostics", {}).get("nearest"):
            nearest["gate"] = "too_thin"
        return reply
