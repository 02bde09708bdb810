"""One occasion on which something is owed."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.turns import Turn


class Occasion(NamedTuple):
    at: Exchange
    about: Any = None
    """The call, check or reflection that it concerns."""


class Due(NamedTuple):
    """A deadline, as a time and as a place in the trace. Whichever comes first counts."""

    at: float
    place: float = math.inf

    @classmethod
    def answer_to(cls, exchange: Exchange) -> "Due":
        return cls(exchange.ended_at or exchange.at, exchange.ended or exchange.began)

    def allows(self, exchange: Exchange) -> bool:
        return exchange.at <= self.at and exchange.began <= self.place


@dataclass(frozen=True, slots=True)
class Debt:
    turn: Turn
    arose: Exchange
    about: Any
    due: Due
