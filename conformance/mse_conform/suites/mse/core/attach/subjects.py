"""A core under any way of attaching."""

from collections.abc import Sequence

from mse_conform.attach.channel import Channel
from mse_conform.attach.driven import Driven, python_command
from mse_conform.attach.process import scratch_environment
from mse_conform.attach.target import Target
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.suites.mse.core.attach.probe import PROBE, PROBED, capabilities_in
from mse_conform.suites.mse.core.attach.transports import OneShot, Server

_TRANSPORTS = {"command": OneShot, "serve": Server}


class Core(Driven):
    _greeting: Greeting | None = None

    def launch(self) -> Channel:
        if self.target.kind not in _TRANSPORTS:
            return super().launch()
        (self.scratch / "home").mkdir(exist_ok=True)
        # A core in Python starts thousands of times. It may keep its bytecode, but not beside its source.
        bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(self.scratch / "bytecode")}
        environment = scratch_environment(self.scratch / "home", bytecode | dict(self.target.environment))
        return _TRANSPORTS[self.target.kind](self.command, environment, self.target.timeout)

    def greet(self) -> Greeting:
        if self._greeting is None:
            declared = super().greet()
            self._greeting = declared._replace(capabilities=declared.capabilities | {"clock"})
            try:
                found = frozenset(capabilities_in(self.play(PROBE)))
            finally:
                self._greeting = None
            self._greeting = declared._replace(capabilities=declared.capabilities - PROBED | found)
        return self._greeting


def attach_core(suite: Suite, target: Target) -> Core:
    command: Sequence[str] = target.value
    if target.kind in ("reference", "python"):
        command = python_command(suite.binding, *(target.value or (suite.reference,)))
    return Core(suite, target, command)
