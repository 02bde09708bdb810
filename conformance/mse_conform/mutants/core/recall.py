"""Cores that learn or offer the wrong thing."""

from __future__ import annotations

import re

from mse_conform.mutants.core.wrapper import VALIDATED, Wrapper, now, without
from mse_conform.mutants.registry import Mutants
from mse_conform.suites.mse.core.model.naming import digest
from mse_ref.spec import Json

mutant = Mutants(blind=True)


class _Rewording(Wrapper):
    def reword(self, prompt: str) -> str:
        raise NotImplementedError

    def prepare(self, input: Json) -> Json:
        prompt = input.get("prompt")
        return self.ask("prepare", {**input, "prompt": self.reword(prompt)} if isinstance(prompt, str) else input)


@mutant.fails("CORE-CAPTURE-01")
class KnowsNoNextTime(_Rewording):
    """Lacks one of the two English markers."""

    def reword(self, prompt: str) -> str:
        return re.sub("(?i)next time", "", prompt)


@mutant.fails("CORE-CAPTURE-01")
class ProductNameIsInternal(Wrapper):
    """Takes a prompt that mentions MSE for an internal task."""

    def prepare(self, input: Json) -> Json:
        return self.ask("prepare", {**input, "origin": "internal"} if "MSE" in str(input.get("prompt")) else input)


@mutant.fails("CORE-CAPTURE-02")
class SplitsOffTheQuestionMark(_Rewording):
    """Drops the punctuation before it looks for a question."""

    def reword(self, prompt: str) -> str:
        return prompt.rstrip("?？")


@mutant.fails("CORE-CAPTURE-02")
class ReadsQuotedBlocks(_Rewording):
    """Takes the lines of a block quotation for the user's own."""

    def reword(self, prompt: str) -> str:
        return re.sub("(?m)^> ?", "", prompt)


@mutant.fails("CORE-CAPTURE-03")
class StripsBackticks(_Rewording):
    """Stores a field name without its backticks."""

    def reword(self, prompt: str) -> str:
        return prompt.replace("`", "")


@mutant.fails("CORE-RECALL-01")
class ForgetsAfterAMonth(Wrapper):
    """Stops offering a lesson after 30 days."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: now() - row["createdAt"] > 30 * 86_400_000, scope="0" * 64):
            return self.ask("prepare", input)


@mutant.fails("CORE-RECALL-01")
class CorrectionsStayInTheirEnvironment(Wrapper):
    """Holds a correction to its environment, as if it were a method."""

    def prepare(self, input: Json) -> Json:
        here = digest(str(input.get("environmentId") or "default"))
        with self.disguised(lambda row: row.get("environment", here) != here, scope="0" * 64):
            return self.ask("prepare", input)


@mutant.fails("CORE-RECALL-02")
class OneWordIsEnough(_Rewording):
    """Offers a lesson that shares one long word with the prompt."""

    def reword(self, prompt: str) -> str:
        words = set(re.findall(r"\w{6,}", prompt))
        texts = [row["instruction"] for row in self.rows().values()]
        return str(next((text for text in texts if words & set(re.findall(r"\w+", text))), prompt))


@mutant.fails("CORE-RECALL-03")
class WeakKeysRecall(Wrapper):
    """Lets actions recall a lesson that has no concrete topic."""

    def call(self, op: str, input: Json) -> Json:
        texts = [name for name in ("prompt", "instruction") if isinstance(input.get(name), str)]
        tail = {name: f"{input[name]} exporter sorter filterer" for name in texts if "export" in input[name].lower()}
        return self.ask(op, input | tail)


@mutant.fails("CORE-RECALL-04")
class TsvIsCsv(_Rewording):
    """Keeps CSV and TSV in one group."""

    def reword(self, prompt: str) -> str:
        return re.sub(r"(?i)\b[ct]sv\b", "CSV TSV", prompt)


@mutant.fails("CORE-RECALL-05")
class OffersRegisteredCandidates(Wrapper):
    """Trusts a registered method before it is evaluated."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: row.get("methodId") and row["status"] == "candidate", **VALIDATED):
            return self.ask("prepare", input)


@mutant.fails("CORE-RECALL-05")
class OffersResumedMethods(Wrapper):
    """Offers a candidate that was once validated."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: row["status"] == "candidate" and row["version"] > 1, **VALIDATED):
            return self.ask("prepare", input)


@mutant.fails("CORE-RECALL-06")
class OffersReplacedMethods(Wrapper):
    """Offers a method beside its replacement."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: row.get("replacedBy") and row.get("validation"), status="validated"):
            return self.ask("prepare", input)


@mutant.fails("CORE-RECALL-07")
class FullLedgerMeansNoMatch(Wrapper):
    """Says `match_insufficient` when the budget is what stands in the way."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        return {**reply, "reason": "match_insufficient"} if reply.get("reason") == "budget_exhausted" else reply


@mutant.fails("CORE-RECALL-07")
class DiagnoseForgetsTheSession(Wrapper):
    """Says in a dry run that a lesson would be recalled, though the session has had it."""

    def diagnose(self, input: Json) -> Json:
        return self.ask("diagnose", without(input, "sessionId"))


@mutant.fails("CORE-RECALL-08")
class EchoesOnRetry(Wrapper):
    """Offers a rule back when the turn that stated it is prepared again."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda _: True, sourceTurn=None):
            return self.ask("prepare", input)


@mutant.fails("CORE-RECALL-09")
class CutsTheLastLesson(Wrapper):
    """Fills the budget by cutting the context."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input, maxContextBytes=1536)
        cut = reply.get("context", "").encode()[: self.config.get("maxContextBytes", 768)].decode(errors="ignore")
        return {**reply, "context": cut, "bytes": len(cut.encode())} if cut else reply


@mutant.warns("CORE-RECALL-10")
class DropsTheConditions(Wrapper):
    """Offers a method without the conditions under which it holds."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        return {**reply, "context": re.sub("（适用：.*", "", reply["context"])} if reply["ok"] else reply


@mutant.fails("CORE-VIEW-01")
class DiagnoseIsAPrepare(Wrapper):
    """Debits the session in a dry run."""

    def diagnose(self, input: Json) -> Json:
        reply = self.ask("diagnose", input)
        self.ask("prepare", {**input, "turnId": "dry", "origin": "user"})
        return reply
