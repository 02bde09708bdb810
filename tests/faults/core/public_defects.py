"""The defects of the public JavaScript core that no other mutant has."""

import re

from mse_conform.mutants.core.wrapper import Wrapper, checks_of, has_expired, now, without
from mse_conform.mutants.registry import Mutants
from mse_conform.suites.mse.core.model.naming import digest_json, scope_of
from mse_ref.spec import Json

mutant = Mutants()


class _Stores(Wrapper):
    """Stores `rule(prompt)` as it stands, where that gives one."""

    def rule(self, prompt: str) -> str | None:
        raise NotImplementedError

    def prepare(self, input: Json) -> Json:
        prompt = input.get("prompt")
        if not isinstance(prompt, str) or (text := self.rule(prompt)) is None:
            return self.ask("prepare", input)
        reply = self.ask("prepare", {**input, "prompt": "hello"})
        if not text:
            return reply
        rule = {"kind": "correction", "source": "direct_user", "eventId": prompt, "instruction": text}
        return {**reply, "reason": "correction_learned", "learned": self.ask("record", input | rule)}


@mutant.fails("CORE-CAPTURE-01")
class LastingWordsLiftNothing(_Stores):
    """Lets only future wording end a one-occasion clause."""

    def rule(self, prompt: str) -> str | None:
        return "" if re.match("暂时.*，(?!以后)", prompt) else None


@mutant.fails("CORE-CAPTURE-01")
class RememberNeedsAColon(_Stores):
    """Loses a request to remember that a comma follows."""

    def rule(self, prompt: str) -> str | None:
        return "" if prompt.startswith("请记住，") else None


@mutant.fails("CORE-CAPTURE-02")
class StoresAWorkRequest(_Stores):
    """Stores a task whose marker comes early."""

    def rule(self, prompt: str) -> str | None:
        return prompt if prompt.startswith("帮我改成") else None


@mutant.fails("CORE-CAPTURE-03")
class RewritesLaterCommas(_Stores):
    """Joins clauses with a full-width comma, also inside a number."""

    def rule(self, prompt: str) -> str | None:
        return prompt.replace(",000 ", "，000 ") if ",000 " in prompt else None


@mutant.fails("CORE-GATE-03")
class OverspendingHidesARegression(Wrapper):
    """Says `inconclusive` for an overspent ticket, whatever the trials show."""

    def evaluate(self, input: Json) -> Json:
        before, reply = self.named(input), self.ask("evaluate", input)
        if "evaluation_budget_exceeded" not in reply.get("reasons", ()):
            return reply
        kept = {name: before[name] for name in ("status", "version")}
        self.edit(before["id"], **kept, suspensionReason=None)
        return {**reply, **kept, "decision": "inconclusive"}


@mutant.warns("CORE-GOVERN-06")
class UndocumentedDefects(_Stores):
    """Has all the defects that no document rules out. Each is warned of, and none fails."""

    _last: tuple[object, Json] = (None, {})

    def call(self, op: str, input: Json) -> Json:
        lock = self.root / "lessons-v1.lock"
        if op == "record" and lock.is_file() and not lock.stat().st_size:
            return {"ok": False, "code": "lock_busy"}
        if op in ("prepare", "complete"):
            input = {"turnId": "undefined", **input}
        if op in ("accept", "cancel", "complete"):
            self._last = (None, {})
        healthy = self.ask("status", {}).get("schema") == 2
        return super().call(op, input) if healthy else self.ask(op, input)

    def rule(self, prompt: str) -> str | None:
        cut = re.match("但|注意(?=力)", prompt)
        return prompt[cut.end() :] if cut else prompt if ". Now " in prompt else None

    def prepare(self, input: Json) -> Json:
        prompt, rows = str(input.get("prompt")), self.rows()
        if slip := re.search("heuristic|并写明", prompt):
            told = {"skipped": "conflict_unresolved"} if slip[0].isascii() else {"reason": "same_preference_synonym"}
            return {**self.ask("prepare", {**input, "prompt": "hello"}), "learned": {"ok": True, **told}}
        for row in rows.values():
            if row["status"] == "suspended" and row["instruction"] == prompt:
                learned = {"ok": True, "id": row["id"], "status": "suspended", "duplicate": False}
                return {
                    **self.ask("prepare", {**input, "prompt": "hello"}),
                    "reason": "correction_learned",
                    "learned": learned,
                }
        request, (earlier, reply) = (input, now()), self._last
        self._last = (request, reply if request == earlier and reply.get("receipt") else super().prepare(input))
        return self._last[1]

    def record(self, input: Json) -> Json:
        known = self.named(input)
        if (
            "supersedes" not in input
            or not known
            or has_expired(known)
            or known["kind"] != input.get("kind")
            or known["scope"] != scope_of(self.config, input)
        ):
            return self.ask("record", input)
        if known["kind"] == "method":
            return self.ask("record", without(input, "supersedes"))
        reply = self.ask("record", input)
        if known["status"] == "suspended" and reply.get("status") == "reminder":
            self.edit(known["id"], status="suspended")
            reply["status"] = "suspended"
        return reply

    def resume(self, input: Json) -> Json:
        with self.disguised(lambda row: "topicKey" in row and row["id"] != input.get("lessonId"), topicKey="other"):
            return self.ask("resume", input)

    def suspend(self, input: Json) -> Json:
        reply = self.ask("suspend", input)
        if reply["ok"]:
            self.edit(input["lessonId"], suspensionReason="manual")
        return reply

    def complete(self, input: Json) -> Json:
        reply = self.ask("complete", input)
        if reply.get("code") != "turn_scope_mismatch" or checks_of(input):
            return reply
        with self.store() as store:
            turn = digest_json([input["sessionId"], input["turnId"]])
            store["receipts"] = [each for each in store["receipts"] if each["turn"] != turn]
        return self.ask("complete", input)

    def evaluateRegistered(self, input: Json) -> Json:
        reply = self.ask("evaluateRegistered", input)
        return {"ok": False, "code": "event_conflict"} if reply.get("duplicate") and "eventId" in input else reply

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        costs = reply.get("summary", {})
        if reply.get("decision") != "accepted" or costs["candidateTokens"] <= costs["baselineTokens"] * (
            1 + costs["allowedTokenGrowth"]
        ):
            return reply
        kept = {"status": "candidate", "version": reply["version"] - 1}
        self.edit(input["lessonId"], **kept)
        return {**reply, **kept, "decision": "rejected", "reasons": ["cost_exceeds_gain"]}
