"""Finding a memory plugin, and installing it in a scratch home as its user would. None of its code runs here."""

import importlib.metadata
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
    named = _named(target, hermes)
    for home in hermes.homes.values():
        (plugins := home / "plugins").mkdir(exist_ok=True)
        write_settings(home, hermes.url, {"memory": {"nudge_interval": 0}, "skills": {"creation_nudge_interval": 0}})
        _add_settings(home, config)
        if named.own:  # Its set-up may need it there.
            _put(named, plugins)
        for command in setup:
            hermes.shell(command, home)
        made = [] if named.own else sorted(file.parent for file in plugins.glob("*/__init__.py"))
        plugin = _as_a_folder(max(made, key=_is_provider), named.shown_as) if made else named
        if not (made or named.own):
            _put(named, plugins)
        # Hermes's test for a provider goes by a word, so a folder that passes it may have hooks instead, or as well.
        _add_settings(home, {"plugins": {"enabled": [plugin.name] * (not (plugin.is_provider and plugin.entry))}})
        _add_settings(home, {"memory": {"provider": plugin.name}} if plugin.is_provider else {})
    if plugin.is_provider and (bundled := _bundled(plugin.name, hermes)) and str(bundled) != plugin.folder:
        raise Trouble(f"Hermes would load its own provider named {plugin.name} instead; give the folder another name")
    plugin.paths, plugin.version = named.paths, named.version
    return plugin


def _put(plugin: MemoryPlugin, plugins: Path) -> None:
    if not (plugin.entry or plugin.folder):
        raise Trouble(f"{plugin.shown_as} names no plugin for Hermes; give its installer as `setup` in a --sample")
    if not plugin.entry:
        (plugins / Path(plugin.folder).name).symlink_to(plugin.folder)
    elif plugin.is_provider:
        (plugins / plugin.name).mkdir()
        (plugins / plugin.name / "__init__.py").write_text(_FORWARDING.format(entry=plugin.entry), encoding="utf-8")


def _bundled(name: str, hermes: Forked) -> Path | None:
    folders = (Path(path, "plugins", "memory", name) for path in hermes.about["paths"])
    return next(filter(_is_provider, folders), None)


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
    if bundled := _bundled(given, hermes):
        return _as_a_folder(bundled, given)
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
    """By the name of a package or of an entry point."""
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
    file.write_text(yaml.safe_dump(_merged(yaml.safe_load(file.read_bytes()), more)))


def _merged(old: object, new: object) -> object:
    if isinstance(new, dict):
        return as_object(old) | {key: _merged(as_object(old).get(key), value) for key, value in new.items()}
    return [*as_list(old), *new] if isinstance(new, list) else new
