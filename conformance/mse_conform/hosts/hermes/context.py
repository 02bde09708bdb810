"""The `ctx` that `register` is given, and the few Hermes modules that a learning plugin imports."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar
from functools import reduce
from operator import getitem
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from mse_conform.child.binding import Json, Kit

LEGACY = "missher-evolution"
_MODEL_TIMEOUT_SECONDS = 30
HOOKS = frozenset(
    """pre_tool_call post_tool_call transform_terminal_output transform_tool_result transform_llm_output pre_llm_call
    post_llm_call pre_verify pre_api_request post_api_request api_request_error on_session_start on_session_end
    on_session_finalize on_session_reset subagent_start subagent_stop pre_gateway_dispatch pre_approval_request
    post_approval_response kanban_task_claimed kanban_task_completed kanban_task_blocked""".split()  # noqa: SIM905
)
_UNUSED = frozenset(
    """register_tool inject_message register_cli_command register_command dispatch_tool register_context_engine
    register_secret_source register_platform register_slack_action_handler register_auxiliary_task
    register_skill""".split()  # noqa: SIM905
)


class PluginContext:
    """Hermes 0.19.0's methods, and `has_plugin` and `on_unload`, which later versions add."""

    profile_name = "default"

    def __init__(self, name: str, folder: Path, kit: Kit) -> None:
        self.manifest = SimpleNamespace(name=name, key=name, version="", path=str(folder), source="user")
        self.llm = SimpleNamespace(complete=lambda messages, **options: _ask(kit, messages, options))
        self.hooks: defaultdict[str, list[Callable[..., Any]]] = defaultdict(list)
        self.middleware: defaultdict[str, list[Callable[..., Any]]] = defaultdict(list)
        self.unloaders: list[Callable[[], object]] = []
        self.asked_for_legacy = False
        self._manager = SimpleNamespace(_plugins={})

    def register_hook(self, hook_name: str, callback: Callable[..., Any]) -> None:
        self.hooks[hook_name].append(callback)

    def register_middleware(self, kind: str, callback: Callable[..., Any]) -> None:
        self.middleware[kind].append(callback)

    def on_unload(self, callback: Callable[[], object]) -> None:
        self.unloaders.append(callback)

    def has_plugin(self, name: str) -> bool:
        self.asked_for_legacy |= name == LEGACY
        return name in self._manager._plugins or name == self.manifest.name

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name in _UNUSED or (name.startswith("register_") and name.endswith("_provider")):
            return lambda *arguments, **options: None
        raise AttributeError(f"'PluginContext' object has no attribute {name!r}")


def show_legacy(context: PluginContext, home: Path, present: bool) -> None:
    """Hermes 0.19.0 has no `has_plugin`, so a plugin may look in the manager, the modules or the home."""
    module, folder = f"hermes_plugins.{LEGACY.replace('-', '_')}", home / "plugins" / LEGACY
    if present:
        context._manager._plugins[LEGACY] = SimpleNamespace(enabled=True, error=None)
        sys.modules[module] = ModuleType(module)
        folder.mkdir(parents=True, exist_ok=True)
    else:
        context._manager._plugins.pop(LEGACY, None)
        sys.modules.pop(module, None)
        if folder.is_dir():
            folder.rmdir()


def install_modules(kit: Kit) -> None:
    override: ContextVar[str | None] = ContextVar("hermes_home", default=None)

    def call_llm(task: str | None = None, *, messages: list[Json], **options: Any) -> Any:
        answer = _ask(kit, messages, options)
        choice = SimpleNamespace(message=SimpleNamespace(content=answer.text, role="assistant"), finish_reason="stop")
        return SimpleNamespace(choices=[choice], usage=answer.usage, model=answer.model)

    constants = _module(
        "hermes_constants",
        get_hermes_home=lambda: Path(override.get() or os.environ["HERMES_HOME"]),
        get_process_hermes_home=lambda: Path(os.environ["HERMES_HOME"]),
        get_hermes_home_override=override.get,
        set_hermes_home_override=lambda path: override.set(None if path is None else str(path)),
        reset_hermes_home_override=override.reset,
    )
    _module("agent", __path__=[], auxiliary_client=_module("agent.auxiliary_client", call_llm=call_llm))
    _module("hermes_plugins", __path__=[])
    settings = _module(
        "hermes_cli.config",
        **dict.fromkeys(("load_config", "load_config_readonly", "read_raw_config"), dict),
        cfg_get=_setting,
        get_env_value=os.environ.get,
        get_hermes_home=constants.get_hermes_home,
        get_config_path=lambda: constants.get_hermes_home() / "config.yaml",
    )
    _module("hermes_cli", __path__=[], config=settings)


def _setting(settings: Any, *keys: str, default: Any = None) -> Any:
    try:
        return reduce(getitem, keys, settings) if isinstance(settings, dict) else default
    except (KeyError, TypeError):
        return default


def _module(name: str, **members: Any) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members)
    return module


def _ask(kit: Kit, messages: list[Json], options: Json) -> Any:
    def said(*roles: str) -> str:
        return "\n\n".join(str(message.get("content")) for message in messages if message.get("role") in roles)

    request = {"system": said("system"), "text": said("user", "assistant"), "maxTokens": options.get("max_tokens")}
    answer = kit.call("model.complete", request, options.get("timeout") or _MODEL_TIMEOUT_SECONDS)
    return SimpleNamespace(
        text=answer["text"], model="scripted", usage=SimpleNamespace(total_tokens=answer.get("tokens"))
    )
