"""Cores that learn or offer the wrong thing."""

import re

from mse_conform.mutants.core.wrapper import VALIDATED, Wrapper
from mse_conform.mutants.registry import Mutants
from mse_conform.suites.mse.core.model.naming import digest
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


class Rewording(Wrapper):
    def reword(self, prompt: str) -> str:
        raise NotImplementedError

    def prepare(self, input: Json) -> Json:
        prompt = input.get("prompt")
        return self.ask("prepare", {**input, "prompt": self.reword(prompt)} if isinstance(prompt, str) else input)


@blind.fails("CORE-CAPTURE-01")
class ProductNameIsInternal(Wrapper):
    """Takes a prompt that mentions MSE for an internal task."""

    def prepare(self, input: Json) -> Json:
        return self.ask("prepare", {**input, "origin": "internal"} if "MSE" in str(input.get("prompt")) else input)


@blind.fails("CORE-CAPTURE-02")
class SplitsOffTheQuestionMark(Rewording):
    """Drops the punctuation before it looks for a question."""

    def reword(self, prompt: str) -> str:
        return prompt.rstrip("?？")


@blind.fails("CORE-CAPTURE-03")
class StripsBackticks(Rewording):
    """Stores a field name without its backticks."""

    def reword(self, prompt: str) -> str:
        return prompt.replace("`", "")


@blind.fails("CORE-RECALL-01")
class CorrectionsStayInTheirEnvironment(Wrapper):
    """Holds a correction to its environment, as if it were a method."""

    def prepare(self, input: Json) -> Json:
        here = digest(str(input.get("environmentId") or "default"))
        with self.disguised(lambda row: row.get("environment", here) != here, scope="0" * 64):
            return self.ask("prepare", input)


@blind.fails("CORE-RECALL-02")
class OneWordIsEnough(Rewording):
    """Offers a lesson that shares one long word with the prompt."""

    def reword(self, prompt: str) -> str:
        words = set(re.findall(r"\w{6,}", prompt))
        texts = [row["instruction"] for row in self.rows().values()]
        return str(next((text for text in texts if words & set(re.findall(r"\w+", text))), prompt))


@blind.fails("CORE-RECALL-03")
class WeakKeysRecall(Wrapper):
    """Lets actions recall a lesson that has no concrete topic."""

    def call(self, op: str, input: Json) -> Json:
        texts = [name for name in ("prompt", "instruction") if isinstance(input.get(name), str)]
        tail = {name: f"{input[name]} exporter sorter filterer" for name in texts if "export" in input[name].lower()}
        return self.ask(op, input | tail)


@blind.fails("CORE-RECALL-04")
class TsvIsCsv(Rewording):
    """Keeps CSV and TSV in one group."""

    def reword(self, prompt: str) -> str:
        return re.sub(r"(?i)\b[ct]sv\b", "CSV TSV", prompt)


@blind.fails("CORE-RECALL-05")
class OffersRegisteredCandidates(Wrapper):
    """Trusts a registered method before it is evaluated."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: row.get("methodId") and row["status"] == "candidate", **VALIDATED):
            return self.ask("prepare", input)


@blind.fails("CORE-RECALL-06")
class OffersReplacedMethods(Wrapper):
    """Offers a method beside its replacement."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: row.get("replacedBy") and row.get("validation"), status="validated"):
            return self.ask("prepare", input)


@blind.fails("CORE-RECALL-08")
class EchoesOnRetry(Wrapper):
    """Offers a rule back when the turn that stated it is prepared again."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda _: True, sourceTurn=None):
            return self.ask("prepare", input)


@blind.fails("CORE-RECALL-09")
class CutsTheLastLesson(Wrapper):
    """Fills the budget by cutting the context."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input, maxContextBytes=1536)
        cut = reply.get("context", "").encode()[: self.config.get("maxContextBytes", 768)].decode(errors="ignore")
        return {**reply, "context": cut, "bytes": len(cut.encode())} if cut else reply


@blind.warns("CORE-RECALL-10")
class DropsTheConditions(Wrapper):
    """Offers a method without the conditions under which it holds."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        return {**reply, "context": re.sub("（适用：.*", "", reply["context"])} if reply["ok"] else reply


@blind.fails("CORE-VIEW-01")
class DiagnoseIsAPrepare(Wrapper):
    """Debits the session in a dry run."""

    def diagnose(self, input: Json) -> Json:
        reply = self.ask("diagnose", input)
        self.ask("prepare", {**input, "turnId": "dry", "origin": "user"})
        return reply


@mutant.fails("CORE-RECALL-12")
class NamesNoNearMiss(Wrapper):
    """Says `match_insufficient`, and not which lesson came near."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        return {**reply, "diagnostics": {**reply["diagnostics"], "nearest": None}} if reply["ok"] else reply


@mutant.fails("CORE-RECALL-07")
class NoTopicMeansNotLearned(Wrapper):
    """Says `not_learned` for a prompt without a topic, though the scope has lessons."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        return {**reply, "reason": "not_learned"} if reply.get("diagnostics", {}).get("queryTopics") == 0 else reply
