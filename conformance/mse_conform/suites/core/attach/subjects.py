"""A core under any way of attaching, and the probes that find out what it can do."""

from collections.abc import Iterator, Sequence
from typing import Any

from mse_conform.attach.channel import Channel
from mse_conform.attach.driven import Driven, python_command
from mse_conform.attach.process import scratch_environment
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.core.attach.transports import OneShot, Server
from mse_conform.suites.core.model.naming import STORE_FILE

_PROBED = frozenset({"clock", "store_format", "reflection"})
_YEAR_MS = 365 * 86_400_000
_LESSON = "Keep the walnut beside the lantern, kettle and saddle"
_PROMPT = "walnut lantern kettle saddle"
_PROBE = Case(
    "probe",
    (
        {"do": "wait", "ms": 100 * _YEAR_MS},
        {"do": "record", "instruction": _LESSON},
        {"do": "prepare", "sessionId": "early", "prompt": _PROMPT},
        {"do": "wait", "ms": _YEAR_MS},
        {"do": "prepare", "sessionId": "late", "prompt": _PROMPT},
        {"do": "reflectionRequest"},
    ),
)
_TRANSPORTS = {"command": OneShot, "serve": Server}


class Core(Driven):
    _greeting: Greeting | None = None

    def launch(self) -> Channel:
        if self.target.kind not in _TRANSPORTS:
            return super().launch()
        (self.scratch / "home").mkdir(exist_ok=True)
        environment = scratch_environment(self.scratch / "home", dict(self.target.environment))
        return _TRANSPORTS[self.target.kind](self.command, environment, self.target.timeout)

    def greet(self) -> Greeting:
        if self._greeting is None:
            declared = super().greet()
            self._greeting = declared._replace(capabilities=declared.capabilities | {"clock"})
            try:
                found = frozenset(_capabilities(self.play(_PROBE).exchanges))
            finally:
                self._greeting = None
            self._greeting = declared._replace(capabilities=declared.capabilities - _PROBED | found)
        return self._greeting


def attach_core(suite: Suite, target: Target) -> Core:
    command: Sequence[str] = target.value
    if target.kind in ("reference", "python"):
        command = python_command(suite.binding, *(target.value or (suite.reference,)))
    return Core(suite, target, command)


def _capabilities(exchanges: Sequence[Exchange]) -> Iterator[str]:
    record, early, late, reflection = (
        each for each in exchanges if "input" in each.params and not each.facts.get("look")
    )
    if record.error:
        raise Trouble(f"the core gave no JSON reply to its first request: {record.error.get('message', record.code)}")
    looks = [each for each in exchanges if each.facts.get("look")]
    # Either sign will do, so that a core whose lessons never expire is not excused as having no clock.
    tells_the_time = any(
        abs(number - record.at) < _YEAR_MS for each in (early, *looks) for number in _numbers(each.result)
    )
    if tells_the_time or (_field(early, "context") and not _field(late, "context")):
        yield "clock"
    if STORE_FILE in record.facts["changed"]:
        yield "store_format"
    # Only a core that serves other requests and calls this one unknown lacks it.
    if not (_field(record, "ok") and _field(reflection, "code") in ("invalid_request", "invalid_operation")):
        yield "reflection"


def _field(exchange: Exchange, name: str) -> Any:
    return exchange.result.get(name) if isinstance(exchange.result, dict) else None


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)
    elif isinstance(value, int | float):
        yield value
