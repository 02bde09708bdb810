"""The reference engine in the shape that `--python` takes for a core."""

import importlib
import json
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import Any

from mse_ref import Engine, MseError, core
from mse_ref.core import library, wire
from mse_ref.core.validator import fault_in
from mse_ref.spec import InputError, Json, load

__all__ = ["Reference"]


class Reference:
    def __init__(self, config: Json) -> None:
        self.config = config

    def call(self, op: str, input: Json) -> Json:
        return self.answer(json.dumps({"config": self.config, "op": op, "input": input}, separators=(",", ":")))

    @staticmethod
    def answer(text: str) -> Json:
        reply: Json = json.loads(wire.answer(text.encode())[0])
        return reply

    def applyMethod(self, input: Json) -> Json:
        return Engine.from_config(self.config).call("applyMethod", input)

    def guardedAction(self, input: Json, action: Callable[..., Any], signal: Event) -> Json:
        return library.guarded_action(Engine.from_config(self.config).call, input, action, signal)

    def runEvaluation(self, input: Json, runner: Callable[[Json], Any], signal: Event) -> Json:
        return library.run_evaluation(Engine.from_config(self.config).call, input, runner, signal)


def _warm_up() -> None:
    """Every case runs in a fork of this process, so what is loaded here is loaded once."""
    with suppress(MseError, InputError):  # Changed specs can refuse even this. The cases will show it.
        for module in pkgutil.walk_packages(core.__path__, f"{core.__name__}."):
            importlib.import_module(module.name)
        engine, spec = Engine(), load("mse")
        engine.prepare("From now on stamp every parcel label with the token AB12cd", session_id="a", turn_id=1)
        engine.prepare("以后发票金额保留两位小数", session_id="a", turn_id=2)
        for name in ("envelope", "store.readable", *(f"{op}.request" for op in spec.operations(via="request"))):
            fault_in(spec, name)
        for name in spec.names("machines"):
            spec.machine(name)


_warm_up()
