"""The `ctx` that `register` is given."""

import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from mse_conform.child.binding import Json, Kit
from mse_conform.hosts.hermes.model import plugin_llm
from mse_conform.hosts.hermes.signatures import taking

LEGACY = "missher-evolution"


class PluginContext:
    profile_name = "default"

    def __init__(self, plugin: Json, facts: Json, kit: Kit, later: bool) -> None:
        """`later` adds the methods of later releases."""
        self._facts, self._later = facts, later
        place = {"path": plugin["entry"] or plugin["folder"], "source": "entrypoint" if plugin["entry"] else "user"}
        about = {"version": "", "description": "", "author": "", "kind": "standalone", **plugin["manifest"]}
        self.manifest = SimpleNamespace(name=plugin["name"], key=plugin["name"], **place, **about)
        self.llm = plugin_llm(kit, facts["model_calls"])
        self._manager = SimpleNamespace(_plugins={}, _hooks=defaultdict(list), _middleware=defaultdict(list))
        self._unloaders: list[Callable[[], object]] = []
        self._asked_for_legacy = False
        self._missed: list[str] = []

    def register_hook(self, hook_name: str, callback: Callable[..., Any]) -> None:
        self._manager._hooks[hook_name].append(callback)

    def register_middleware(self, kind: str, callback: Callable[..., Any]) -> None:
        self._manager._middleware[kind].append(callback)

    def _on_unload(self, callback: Callable[[], object]) -> None:
        self._unloaders.append(callback)

    def _has_plugin(self, name: str) -> bool:
        self._asked_for_legacy |= name == LEGACY
        return name in self._manager._plugins or name == self.manifest.name

    def __getattr__(self, name: str) -> Any:
        facts = vars(self).get("_facts", defaultdict(tuple))
        if name in facts["idle_methods"]:
            return taking(name, facts["idle_methods"][name])
        if name in facts["later_methods"]:
            if self._later:
                return getattr(self, f"_{name}")
            self._missed.append(name)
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
