"""An MSE plugin for Hermes: the reference bridge, a core that it starts for each call, and Hermes's hooks."""

import contextvars
import os
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Any

from hermes_constants import get_hermes_home

from . import reference  # It makes `mse_ref` importable, so it comes first.

# isort: split
from mse_ref.bridge import Bridge, process_core

from .hooks import Hooks

LEGACY_CONTROLLER = "missher-evolution"


def register(ctx: Any) -> None:
    ctx.mse_learning = profiles = Profiles(ctx)
    for name in Hooks.NAMES:
        ctx.register_hook(name, partial(profiles.fire, name))
    if hasattr(ctx, "on_unload"):  # Hermes 0.19.0 lacks it.
        ctx.on_unload(profiles.dispose)


class Profiles:
    """One gateway can serve several profiles, by changing the home for each turn. Each has its own bridge and store."""

    def __init__(self, ctx: Any) -> None:
        self._ctx, self._making = ctx, threading.Lock()
        self._hooks: dict[Path, Hooks] = {}
        self._current()

    def __getattr__(self, name: str) -> Any:
        """A verifier or the operator reaches the bridge of the profile in which it runs."""
        return getattr(self._current().bridge, name)

    def fire(self, hook: str, /, **given: Any) -> Any:
        if hook != "on_session_finalize":
            return getattr(self._current(), hook)(**given)
        for hooks in list(self._hooks.values()):  # The gateway fires this one outside the session's profile.
            hooks.on_session_finalize(**given)
        return None

    def dispose(self) -> None:
        for hooks in list(self._hooks.values()):
            hooks.bridge.dispose()

    def _current(self) -> Hooks:
        with self._making:
            if (home := get_hermes_home()) not in self._hooks:
                self._hooks[home] = Hooks(bridge_for(self._ctx, home), os.environ.get("HERMES_MSE_PROJECT_KEY"))
            return self._hooks[home]


def bridge_for(ctx: Any, home: Path) -> Bridge:
    config = {"adapterId": "hermes", "stateRoot": str(home / "mse-learning")}
    profile = contextvars.copy_context()  # A reflection's thread must use this profile's model and keys.

    def model(request: dict[str, Any], timeout: float) -> dict[str, Any]:
        return profile.copy().run(ask_model, request, timeout)

    return Bridge(
        process_core(core_command(), config),
        environment_id=os.environ.get("HERMES_MSE_ENVIRONMENT"),
        model=None if os.environ.get("MSE_REFLECTION_ENABLED") == "0" else model,
        permitted=lambda: not has_plugin(ctx, LEGACY_CONTROLLER),
    )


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
