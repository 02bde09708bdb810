"""The reference engine in the shape that `--python` takes for a core."""

import json
from collections.abc import Callable
from threading import Event
from typing import Any

from mse_ref import Engine, MseError
from mse_ref.core import library, wire
from mse_ref.spec import Json, load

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
    try:
        engine = Engine()
        engine.prepare("From now on stamp every parcel label", session_id="a", turn_id=1)
        engine.prepare("以后发票金额保留两位小数", session_id="a", turn_id=2)
        for name in load("mse").names("machines"):
            load("mse").machine(name)
    except MseError:  # Changed specs can refuse even this. The cases will show it.
        pass


_warm_up()
