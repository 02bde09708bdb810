"""An MSE plugin for Hermes: the reference bridge, a core that it starts for each call, and Hermes's hooks."""

import os
import sys
from typing import Any

from hermes_constants import get_hermes_home

from . import reference  # It makes `mse_ref` importable, so it comes first.

# isort: split
from mse_ref.bridge import Bridge, process_core

from .hooks import Hooks

LEGACY_CONTROLLER = "missher-evolution"


def register(ctx: Any) -> None:
    config = {"adapterId": "hermes", "stateRoot": str(get_hermes_home() / "mse-learning")}
    ctx.mse_learning = bridge = Bridge(
        process_core(core_command(), config),
        environment_id=os.environ.get("HERMES_MSE_ENVIRONMENT"),
        model=None if os.environ.get("MSE_REFLECTION_ENABLED") == "0" else ask_model,
        permitted=lambda: not has_plugin(ctx, LEGACY_CONTROLLER),
    )
    hooks = Hooks(bridge, os.environ.get("HERMES_MSE_PROJECT_KEY"))
    for name in Hooks.NAMES:
        ctx.register_hook(name, getattr(hooks, name))
    if hasattr(ctx, "on_unload"):  # Hermes 0.19.0 lacks it.
        ctx.on_unload(bridge.dispose)


def core_command() -> list[str]:
    if script := os.environ.get("MSE_LEARN_CLI"):
        return [os.environ.get("MSE_NODE_EXECUTABLE", "node"), script]
    return reference.COMMAND


def has_plugin(ctx: Any, name: str) -> bool:
    if hasattr(ctx, "has_plugin"):
        return bool(ctx.has_plugin(name))
    return f"hermes_plugins.{name.replace('-', '_')}" in sys.modules


def ask_model(request: dict[str, Any], timeout: float) -> dict[str, Any]:
    from agent.auxiliary_client import call_llm

    messages = [{"role": "system", "content": request["system"]}, {"role": "user", "content": request["text"]}]
    response = call_llm(messages=messages, max_tokens=request["maxTokens"], timeout=timeout)
    return {"text": response.choices[0].message.content, "tokens": None}
