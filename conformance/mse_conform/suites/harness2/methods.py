"""A method that a subject lacks is one cause, however many calls it spoils."""

from mse_conform.runner.checks import Observation, expect
from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.reading import fields, items

_METHODS = ("validate", "execute", "compare", "recall", "remember", "snapshot")


def has_method(start: Exchange, method: str) -> Observation:
    lack = f"there is no {method} method"
    return expect(method in items(fields(start.result).get("methods")), at=start, otherwise=lack, cause=lack)


def mark_missing_methods(trace: Trace) -> None:
    start = trace.named("start")[0]
    for call in trace.named(*_METHODS) if "methods" in fields(start.result) else ():
        if not (found := has_method(start, call.method)).held:
            call.facts["cause"] = found.cause
