"""The MSE core as a Python object."""

from __future__ import annotations

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import IdSource, random_id
from mse_ref.core.core import Core
from mse_ref.spec import Json


class Engine:
    _core: Core

    @classmethod
    def from_config(
        cls, config: Json, *, in_memory: bool = False, clock: Clock = system_clock, ids: IdSource = random_id
    ) -> Engine:
        """An engine for a config in wire form. With `in_memory`, its `stateRoot` is ignored."""
        engine = cls.__new__(cls)
        engine._core = Core(config, in_memory=in_memory, clock=clock, ids=ids)
        return engine

    def call(self, op: str, input: Json | None = None) -> Json:
        """Any operation in wire form. A refusal raises `MseError`."""
        return self._core.call(op, input)
