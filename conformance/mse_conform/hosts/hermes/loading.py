"""Importing a plugin and having it register, as Hermes does."""

import gc
import importlib
import importlib.util
import inspect
import pkgutil
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from mse_conform.child.binding import Json, Refusal, describe
from mse_conform.hosts.hermes.context import PluginContext
from mse_conform.hosts.hermes.modules import Modules

_IMPORTED_AHEAD = (sys.stdlib_module_names - {"antigravity", "this", "__main__"}) | {"mse_ref", "mse_conform", "yaml"}


def patterns_compiled() -> list[tuple[str, int]]:
    """By this fork: what came before it is frozen, and so not listed."""
    patterns = (each for each in gc.get_objects() if type(each) is re.Pattern and isinstance(each.pattern, str))
    return [(each.pattern, each.flags & ~re.UNICODE) for each in patterns]


def load_ahead(plugin: Json, patterns: list[tuple[str, int]]) -> None:
    """The plugin's libraries and regular expressions, once for all the forks. Its own code runs in each."""
    for pattern, flags in patterns:
        re.compile(pattern, flags)
    for name in plugin["imports"]:
        if name.partition(".")[0] in _IMPORTED_AHEAD:
            with suppress(Exception):
                importlib.import_module(name)


def as_the_users(plugin: Json, message: str) -> str:
    return message.replace(plugin["folder"], plugin["shown_as"])


def load(plugin: Json, facts: Json, context: PluginContext, modules: Modules) -> Json:
    """Returns what Hermes would refuse and complain of, although the plugin can be judged."""
    refusals, doing, failure = list(plugin["refusals"]), "importing the plugin", None
    try:
        loaded = pkgutil.resolve_name(plugin["entry"]) if plugin["entry"] else _import_folder(plugin)
        register, doing = getattr(loaded, "register", None), "register(ctx)"
        if register is None and callable(loaded):
            register, module = loaded, plugin["entry"].partition(":")[0]
            refusals.append(f"Hermes looks for `register` on what the entry point names; name the module, {module}")
        if register is None:
            failure = f"{plugin['shown_as']} has no register function in {plugin['entry'] or 'its __init__.py'}"
        elif inspect.iscoroutine(register(context)):
            failure = "register is `async def`, and Hermes never awaits it"
    except BaseException as error:
        modules.refuse_if_lacking(error)
        failure = as_the_users(plugin, f"{doing} raised {describe(error)}")
    if failure:
        raise Refusal("load_failed", failure)
    refusals += _idle_hooks(context._manager._hooks)
    refusals += [
        f"in Hermes, `import {name}` gives Hermes's own module and not the plugin's; import it relatively"
        for name in facts["loader"]["taken_names"]
        if str(getattr(sys.modules.get(name), "__file__", "")).startswith(plugin["folder"])
    ]
    registered = {"hooks": context._manager._hooks, "middleware": context._manager._middleware}
    unknown = [
        f"Hermes has no {kind.removesuffix('s')} named {name!r}"
        for kind, names in registered.items()
        for name in names
        if name not in facts[kind].split()
    ]
    return {"refusals": refusals, "warnings": [*plugin["warnings"], *unknown]}


def _import_folder(plugin: Json) -> Any:
    name, folder = f"hermes_plugins.{plugin['name'].replace('/', '__').replace('-', '_')}", plugin["folder"]
    spec = importlib.util.spec_from_file_location(
        name, Path(folder, "__init__.py"), submodule_search_locations=[folder]
    )
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _idle_hooks(hooks: dict[str, list[Any]]) -> Iterator[str]:
    if names := [name for name, callbacks in hooks.items() if any(map(inspect.iscoroutinefunction, callbacks))]:
        yield f"Hermes never awaits a hook, so `async def` does not run for {', '.join(names)}; use a plain function"
