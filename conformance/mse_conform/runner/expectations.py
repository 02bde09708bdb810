"""What a written step says must happen while it is played."""

from collections.abc import Iterator
from typing import Any

from mse_conform.runner.breach import EXPECTED
from mse_conform.runner.case import Case
from mse_conform.runner.checks import Observation, expect
from mse_conform.runner.narration import brief
from mse_conform.runner.trace import Exchange, Trace
from mse_ref.spec import Json

_PARTS = ("params", "result", "error")


def expectations(case: Case, trace: Trace) -> Iterator[tuple[str, Observation]]:
    for number, step in enumerate(case.steps, 1):
        for wanted in step.get("expect", ()):
            during = [exchange for exchange in trace.exchanges if exchange.step == number]
            named = [exchange for exchange in during if exchange.method == wanted["method"]]
            found = [exchange for exchange in named if _fits(wanted, exchange)]
            times = wanted.get("times")
            shown = {part: wanted[part] for part in _PARTS if part in wanted}
            what = f"{wanted['method']} with {brief(shown, 160)}" if shown else wanted["method"]
            count = "" if times is None else f"{times} of "
            yield (
                wanted["requirement"],
                expect(
                    found if times is None else len(found) == times,
                    at=next(reversed(found or named or during), None),
                    otherwise=f"step {number} expects {count}{what}; saw {len(found)}",
                    cause=EXPECTED,
                ),
            )


def _fits(wanted: Json, exchange: Exchange) -> bool:
    return all(contains(getattr(exchange, part), wanted[part]) for part in _PARTS if part in wanted)


def contains(value: Any, pattern: Any) -> bool:
    """Whether `value` has everything in `pattern`. Objects may have more keys; lists match item by item."""
    if isinstance(pattern, dict):
        return isinstance(value, dict) and all(key in value and contains(value[key], pattern[key]) for key in pattern)
    if isinstance(pattern, list):
        return isinstance(value, list) and len(value) == len(pattern) and all(map(contains, value, pattern))
    return bool(value == pattern) and isinstance(value, bool) == isinstance(pattern, bool)
