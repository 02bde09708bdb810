"""The engine and the bridge, put together for an application. A command hook imports this, so it loads little."""

from mse_ref.memory.memory import Memory
from mse_ref.memory.rule import Rule
from mse_ref.memory.turn import Turn

__all__ = ["Memory", "Rule", "Turn"]
