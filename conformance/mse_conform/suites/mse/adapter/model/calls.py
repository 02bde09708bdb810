"""Calls to the core, and what the adapter could tell from each reply."""

import json
import posixpath
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, ERRORS, LIMITS, READS, SPEC
from mse_ref.spec import Json


class Reply(Enum):
    OK = auto()
    BUSY = auto()  # A transient error.
    REFUSED = auto()  # For good.
    UNCLEAR = auto()  # Lost, garbled, late or of no ordinary size: the core may have acted.
    SILENT = auto()


@dataclass(eq=False, slots=True)
class Call:
    exchange: Exchange
    op: str
    input: Json
    wire: Json
    kind: Reply
    reply: Json
    """Empty unless it was readable."""
    began: int
    at: int
    during: Exchange | None
    """The latest event that was still unanswered."""

    @classmethod
    def of(cls, exchange: Exchange, during: Exchange | None) -> "Call":
        input = {key: value for key, value in exchange.params.items() if key != "$wire"}
        kind = _kind(exchange)
        reply = exchange.result if kind in (Reply.OK, Reply.BUSY, Reply.REFUSED) else {}
        op, wire = exchange.method.removeprefix("core."), as_object(exchange.params.get("$wire"))
        return cls(exchange, op, input, wire, kind, reply, exchange.began, exchange.at, during)

    @property
    def ok(self) -> bool:
        return self.kind is Reply.OK

    @property
    def is_final(self) -> bool:
        return self.kind in (Reply.OK, Reply.REFUSED)

    @property
    def was_refused(self) -> bool:
        """For now, or for good."""
        return self.kind in (Reply.BUSY, Reply.REFUSED)

    @property
    def met_a_busy_lock(self) -> bool:
        return self.reply.get("code") == "lock_busy"

    @property
    def may_seem_ok(self) -> bool:
        """True also of a success of no ordinary size, which one adapter reads and another drops."""
        return as_object(self.exchange.result).get("ok") is True

    @property
    def writes(self) -> bool:
        return self.op not in READS

    @property
    def key(self) -> tuple[str, str]:
        """The turn, as the core tells turns apart."""
        return str(self.input.get("sessionId")), str(self.input.get("turnId"))

    @property
    def identity(self) -> Json:
        names = {"sessionId": self.key[0], "turnId": self.key[1], "projectKey": self.input.get("projectKey")}
        return {**names, "stateRoot": self.store}

    @property
    def store(self) -> str:
        return posixpath.normpath(str(self.config.get("stateRoot")))

    @property
    def config(self) -> Json:
        return as_object(self.wire.get("config"))

    @property
    def context_limit(self) -> int:
        limit = self.config.get("maxContextBytes")
        return limit if isinstance(limit, int) else int(LIMITS["context_bytes_default"])


def wire_problem(params: Json) -> str | None:
    """`$wire` is the driver's word and not the adapter's, so a malformed one cannot be judged."""
    problems = SPEC.schemas.problems("adapter.ports#/$defs/core/$defs/params", params) if "$wire" in params else []
    return str(problems[0]) if problems else None


def is_imported(call: Exchange) -> bool:
    return bool(as_object(call.params.get("$wire")).get("imported"))


def may_be_given_up(call: Exchange) -> bool:
    waited = (call.ended_at or call.at) - call.at
    is_late = call.facts.get("fault") == "slow" and waited > ALLOWANCES["patience_ms"]
    return any((not call.answered, call.facts.get("abandoned"), is_late))


def _kind(exchange: Exchange) -> Reply:
    result = exchange.result
    if not exchange.answered:
        return Reply.SILENT
    if not isinstance(result, dict) or may_be_given_up(exchange):
        return Reply.UNCLEAR
    if result.get("ok") is not True:
        code = ERRORS.get(str(result.get("code")))
        return Reply.UNCLEAR if code is None else Reply.BUSY if code.transient else Reply.REFUSED
    listing = exchange.method.removeprefix("core.") in READS and exchange.facts.get("fault") != "huge"
    return (
        Reply.OK
        if listing or len(json.dumps(result, ensure_ascii=False)) <= ALLOWANCES["reply_characters"]
        else Reply.UNCLEAR
    )


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def size(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def layout(text: str) -> str:
    """Its marks, and which of its lines are indented. The core tells pasted material by these."""
    lines = (line for line in text.strip().split("\n") if line.strip())
    return "\n".join("\t" * line[0].isspace() + "".join(line.split()) for line in lines)
