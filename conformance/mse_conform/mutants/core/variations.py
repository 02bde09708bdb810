"""Cores that are built otherwise and break no document. The suite must not fail any of them."""

import json
import re
from typing import Any

from mse_conform.mutants.core.wrapper import Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_conform.suites.mse.core.reference import Reference
from mse_ref.core import wire
from mse_ref.spec import Json, load

mutant = Mutants()
_CONTEXT = load("mse").data("texts")["context"]
_DOCUMENTED_CODES = ("environment_mismatch", "migration_required")


@mutant.passes()
class ChattyAndLenient(Wrapper):
    """Logs each call in the state root, adds fields to replies, and takes the other reading where there are two."""

    def call(self, op: str, input: Json) -> Json:
        if op == "record" and input.get("newGeneration") is False and "expectedVersion" not in input:
            input = without(input, "newGeneration")
        reply = self.ask(op, input)
        if reply["ok"] and self.root.is_dir():
            with (self.root / "calls.log").open("a") as log:
                log.write(f"{op}\n")
        if reply.get("reason") == "filtered_origin":
            reply["reason"] = "internal_task"
        return dict(reversed({**reply, "elapsedMs": 3}.items())) if reply["ok"] else reply


@mutant.passes()
class WithoutBounds(Wrapper):
    """Has no bound on a request's depth, and makes an offer to a session whose ledger is full."""

    @staticmethod
    def answer(text: str) -> Json:
        return Reference.answer(re.sub(r"\[{9,}\]{9,}", "[]", text))

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        if reply.get("code") not in ("session_capacity", "invalid_session_state") or self.ask("diagnose", input).get(
            "code"
        ):
            return reply
        with self.ledgers() as ledgers:
            for ledger in ledgers:
                del ledger["offered"][:1]
        return self.ask("prepare", input)


@mutant.warns("CORE-STORE-05")
class EvictsTheOldest(Wrapper):
    """Makes room in a full store by dropping its first lesson, however much alive."""

    def call(self, op: str, input: Json) -> Json:
        reply = self.ask(op, input)
        if reply.get("code") != "capacity":
            return reply
        with self.store() as store:
            del store["lessons"][:1]
        return self.ask(op, input)


@mutant.passes()
class Minimal:
    """Has no reflection or library, keeps its store under another name, and does not obey the kit's clock."""

    def __init__(self, config: Json) -> None:
        self._config = _moved(config)

    def call(self, op: str, input: Json) -> Json:
        if op.startswith("reflection"):
            return {"ok": False, "code": "invalid_request"}
        request = json.dumps({"config": self._config, "op": op, "input": input}, separators=(",", ":"))
        reply: Json = json.loads(wire.answer(request.encode(), clock=lambda: 1_700_000_000_000)[0])
        return reply


@mutant.warns("CORE-WIRE-04")
class OtherDialect:
    """Has its own ids, version numbers, codes and wording, and shows only what the documents name."""

    def __init__(self, config: Json) -> None:
        self._inner = Reference(_moved(config))

    def call(self, op: str, input: Json) -> Json:
        reply = self._translated(op, input)
        if reply["ok"] and op == "prepare":
            context = reply["context"].replace(_CONTEXT["header"], "Lessons, where they apply:".ljust(58, "."))
            hidden = without(reply, "learned", "bytes", "sources", "receiptExpiresAt")
            return {
                **hidden,
                "context": context.replace(_CONTEXT["line"]["correction"], "\n- Your rule"),
                "diagnostics": {"closest": list((reply["diagnostics"].get("nearest") or {}).values())},
            }
        if reply["ok"] and op == "list":
            shown = ("id", "status", "version", "generation", "instruction", "verified", "failed")
            reply["lessons"] = [{key: row[key] for key in shown if key in row} for row in reversed(reply["lessons"])]
        return without(
            reply,
            "summary",
            "reasons",
            "counts",
            "library",
            "session",
            "restored",
            "attributed",
            "checked",
            "violations",
        )

    def _translated(self, op: str, input: Json) -> Json:
        asked = json.loads(json.dumps(_renumbered(input, -10)).replace("rule:", "lesson_"))
        text = json.dumps(_renumbered(self._inner.call(op, asked), 10))
        reply: Json = json.loads(re.sub("lesson_(?=[0-9a-f]{24})", "rule:", text))
        return reply if reply["ok"] or reply["code"] in _DOCUMENTED_CODES else {"ok": False, "code": "refused"}


def _moved(config: Json) -> Json:
    return {**config, "stateRoot": f"{config['stateRoot']}/own"}


def _renumbered(value: Any, by: int) -> Any:
    if isinstance(value, dict):
        versions = {key for key in value if key.lower().endswith("version") and type(value[key]) is int}
        return {key: abs(value[key] + by) if key in versions else _renumbered(value[key], by) for key in value}
    return [_renumbered(item, by) for item in value] if isinstance(value, list) else value
