"""Finding a memory plugin, and installing it in a scratch home as its user would. None of its code runs here."""

import importlib.metadata
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from mse_conform.attach.copy import mirror
from mse_conform.attach.target import Target
from mse_conform.child.binding import own_libraries, up_to_the_root
from mse_conform.hosts import profile
from mse_conform.hosts.hermes.forked import Forked
from mse_conform.hosts.hermes.plugin import PROVIDER_GROUPS, Plugin, install_project, read_as_a_folder
from mse_conform.hosts.hermes.real import write_settings
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import Json

_LOADER = profile("hermes").facts["loader"]
_FORWARDING = """\
# Gives Hermes the MemoryProvider that a package names.
import inspect, pkgutil

_named = pkgutil.resolve_name({entry!r})
if inspect.ismodule(_named):
    globals().update((name, value) for name, value in vars(_named).items() if name[0] != "_")
elif inspect.isclass(_named) or not inspect.signature(_named).parameters:
    def register(ctx):
        ctx.register_memory_provider(_named())
else:
    register = _named
"""


@dataclass
class MemoryPlugin(Plugin):
    is_provider: bool = True
    """Otherwise it has hooks and tools."""
    version: str = ""
    own: list[Path] = field(default_factory=list)
    """Where its files are, apart from the homes."""


def install(target: Target, hermes: Forked, setup: list[str], config: Json) -> MemoryPlugin:
    """In each profile. A package's own installer outranks its entry point."""
    plugin = _named(target, hermes)
    for home in hermes.homes.values():
        (plugins := home / "plugins").mkdir(exist_ok=True)
        write_settings(home, hermes.url, {})
        _add_settings(home, {"memory": {"nudge_interval": 0}, "skills": {"creation_nudge_interval": 0}})
        _add_settings(home, config)
        if plugin.own and not plugin.entry:
            (plugins / Path(plugin.folder).name).symlink_to(plugin.folder)
        for command in setup:
            hermes.shell(command, home)
        made = sorted(file.parent for file in plugins.glob("*/__init__.py"))
        if not (made or plugin.entry or plugin.folder):
            raise Trouble(f"{plugin.shown_as} names no plugin for Hermes; give its installer as `setup` in a --sample")
        chosen = _as_a_folder(max(made, key=_is_provider), plugin.shown_as) if made and not plugin.own else plugin
        if chosen.entry and chosen.is_provider:
            (plugins / chosen.name).mkdir(exist_ok=True)
            (plugins / chosen.name / "__init__.py").write_text(_FORWARDING.format(entry=chosen.entry), encoding="utf-8")
        elif not (made or chosen.entry or Path(chosen.folder).parent.match("plugins/memory")):
            (plugins / Path(chosen.folder).name).symlink_to(chosen.folder)
        choice = {"memory": {"provider": chosen.name}}
        _add_settings(home, choice if chosen.is_provider else {"plugins": {"enabled": [chosen.name]}})
    chosen.paths, chosen.version = plugin.paths, plugin.version
    return chosen


def _named(target: Target, hermes: Forked) -> MemoryPlugin:
    given, kits = target.value[0], [path for path in sys.path if path]
    if target.kind == "python":
        module, _, name = given.rpartition(":")
        if not (module and name):
            raise Trouble(f"{given!r} is not of the form MODULE:NAME")
        file = Path(module).resolve()
        folder, module = (file.parent, file.stem) if file.suffix == ".py" else (Path.cwd(), module)
        return MemoryPlugin("subject", given, "", f"{module}:{name}", paths=[str(folder), *kits])
    if any(Path(given, name).is_file() for name in ("__init__.py", "pyproject.toml", *_LOADER["manifests"])):
        return _from_source(given, hermes.world / "copy")
    for paths, more in ((hermes.about["paths"], []), (kits, kits)):
        for plugin in _installed(given, paths):
            plugin.paths = more
            return plugin
    raise Trouble(f"{given} is not a plugin's folder, nor a package that is installed beside Hermes or the kit")


def _from_source(given: str, scratch: Path) -> MemoryPlugin:
    """A plugin's folder, or a project whose entry point names one."""
    source, copy, site = Path(given).resolve(), mirror(given, scratch / "source"), scratch / "site"
    site.mkdir()
    plugin = MemoryPlugin(source.name, given.rstrip("/"), str(copy), paths=[str(site), *own_libraries(source)])
    for group in (*PROVIDER_GROUPS, *[_LOADER["entry_points"]] * (not _is_provider(copy))):
        if not plugin.entry:
            install_project(plugin, len(up_to_the_root(source)), site, group)
            plugin.is_provider = _names_a_provider(group, plugin.entry or "", plugin.paths)
    if not plugin.entry:
        if not (copy / "__init__.py").is_file():
            raise Trouble(f"{given} has no __init__.py, and no pyproject.toml gives it an entry point for Hermes")
        paths, plugin = plugin.paths, _as_a_folder(copy, plugin.shown_as)
        plugin.paths = paths
    plugin.own = [scratch]
    return plugin


def _installed(name: str, paths: list[str]) -> Iterator[MemoryPlugin]:
    """By the name of a package, of an entry point, or of a provider that comes with Hermes."""
    packages = list(importlib.metadata.distributions(name=name, path=paths))
    for group in (*PROVIDER_GROUPS, _LOADER["entry_points"]):
        for package in packages or importlib.metadata.distributions(path=paths):
            for point in package.entry_points.select(group=group):
                if packages or point.name == name:
                    is_provider, version = _names_a_provider(group, point.value, paths), package.version
                    yield MemoryPlugin(point.name, name, "", point.value, is_provider=is_provider, version=version)
    for package in packages:
        manifests = (Path(str(file.locate())) for file in package.files or () if file.name in _LOADER["manifests"])
        folder = next((file.parent for file in manifests if file.with_name("__init__.py").is_file()), None)
        plugin = _as_a_folder(folder, name) if folder else MemoryPlugin(name, name, "")
        plugin.version = package.version
        yield plugin
    bundled = (Path(path, "plugins", "memory", name) for path in paths)
    yield from (_as_a_folder(folder, name) for folder in bundled if _is_provider(folder))


def _names_a_provider(group: str, entry: str, paths: list[str]) -> bool:
    """Some packages list theirs among the hook plugins, and install a folder that forwards to it."""
    module = entry.partition(":")[0].strip().replace(".", "/")
    files = (Path(path, module + ending) for path in paths for ending in (".py", "/__init__.py"))
    texts = (file.read_bytes() for file in files if file.is_file())
    return group in PROVIDER_GROUPS or b".register_memory_provider(" in next(texts, b"")


def _as_a_folder(folder: Path, shown_as: str) -> MemoryPlugin:
    plugin = MemoryPlugin(folder.name, shown_as, str(folder), is_provider=_is_provider(folder))
    if not plugin.is_provider:
        read_as_a_folder(plugin)
    return plugin


def _is_provider(folder: Path) -> bool:
    """By Hermes's own test."""
    module = folder / "__init__.py"
    text = module.read_text("utf-8", "replace")[: _LOADER["searched_characters"]] if module.is_file() else ""
    return any(word in text for (word,) in _LOADER["skipped_kinds"]["exclusive"])


def _add_settings(home: Path, more: Json) -> None:
    file = home / "config.yaml"
    file.write_text(yaml.safe_dump(_merged(yaml.safe_load(file.read_bytes()), json.loads(json.dumps(more)))))


def _merged(old: object, new: object) -> object:
    if isinstance(new, dict):
        return as_object(old) | {key: _merged(as_object(old).get(key), value) for key, value in new.items()}
    return [*as_list(old), *new] if isinstance(new, list) else new
