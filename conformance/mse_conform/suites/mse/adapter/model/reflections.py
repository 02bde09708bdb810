"""A reflection: its ticket, its model call, and what became of the answer."""

import json
from dataclasses import dataclass, field

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Call


@dataclass(eq=False)
class Reflection:
    request: Call
    models: list[Exchange] = field(default_factory=list)
    results: list[Call] = field(default_factory=list)
    cancels: list[Call] = field(default_factory=list)

    @property
    def proposes_a_method(self) -> bool:
        try:
            return isinstance(json.loads(self.models[0].result["text"])["instruction"], str)
        except (ValueError, TypeError, KeyError):
            return False
