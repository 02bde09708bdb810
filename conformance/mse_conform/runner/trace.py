"""Everything that crossed between the kit and a subject during one case."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from mse_ref.spec import Json


class Kind(StrEnum):
    EVENT = "event"  # The kit asked the subject.
    CALL = "call"  # The subject asked one of the kit's ports.
    NOTE = "note"  # Something that the kit did or saw on its own.


@dataclass(slots=True, eq=False)
class Exchange:
    """A request and its answer. `began` and `ended` are places in one total order; `at` is virtual time."""

    kind: Kind
    method: str
    params: Json
    began: int
    at: int
    step: int = 0
    result: Any = None
    error: Json | None = None
    ended: int | None = None
    ended_at: int | None = None
    facts: Json = field(default_factory=dict)
    """What the kit knows and the subject was not told, such as an injected `fault`.

    A `cause` or a `fix` here holds for every breach at this exchange, and outranks that of the check.
    """
    stack: Sequence[str] = ()
    """The subject's own lines that made the call or gave the answer, innermost first."""

    @property
    def answered(self) -> bool:
        return self.ended is not None

    def ended_before(self, place: float) -> bool:
        return self.ended is not None and self.ended < place

    @property
    def is_tampered(self) -> bool:
        """Whether the kit gave another answer than a sound neighbour would have."""
        return bool(self.facts.get("fault") or self.facts.get("spoilt"))

    @property
    def code(self) -> str | None:
        return None if self.error is None else str(self.error["code"])


def exchange_json(exchange: Exchange) -> Json:
    """What crossed, without the kit's own bookkeeping."""
    answer = {"result": exchange.result} if exchange.error is None else {"error": exchange.error}
    asked = {"kind": exchange.kind.value, "at": exchange.at, "method": exchange.method, "params": exchange.params}
    return {**asked, **answer} if exchange.answered else asked


@dataclass(slots=True)
class Trace:
    capabilities: frozenset[str]
    setup: Json
    exchanges: list[Exchange] = field(default_factory=list)
    original: Callable[[str], str] = str
    """From a file that the subject ran, which may be a copy, to the name that its author knows."""

    def named(self, *methods: str) -> list[Exchange]:
        return [exchange for exchange in self.exchanges if exchange.method in methods]
