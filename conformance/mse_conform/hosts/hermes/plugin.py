"""Finding a plugin as Hermes does, and laying out a copy of it. None of its code runs here."""

import ast
import importlib.metadata
import importlib.util
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from mse_conform.attach.copy import mirror
from mse_conform.child.binding import own_libraries, up_to_the_root
from mse_conform.hosts import profile
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import InputError, Json, strict_yaml

_FACTS = profile("hermes").facts
_LOADER = _FACTS["loader"]
_MOST_FILES = 50
_NOT_ITS_OWN = {".venv", "venv", "node_modules", "tests"}
_PROVIDERS = {
    "register_memory_provider": "a memory provider, and not an MSE adapter; judge it with `run memory-plugin`",
    "register_provider": "a model provider, and not an MSE adapter; name a plugin that registers hooks",
}
"""By the call that makes a plugin one."""
PROVIDER_GROUPS = ("hermes_agent.memory_providers", "hermes.memory_providers", "hermes.memory_provider")
"""Packages name their provider in one of these groups of entry points. Hermes 0.19.0 reads none of them."""


@dataclass
class Plugin:
    name: str
    shown_as: str
    folder: str
    """The copy, or for an installed package its own folder."""
    entry: str | None = None
    """The value of its entry point, if Hermes loads it by one."""
    manifest: dict[str, str] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    """Where its imports are found, beyond the host's own environment."""
    imports: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    """Those that its manifest says it needs."""
    mentions: list[str] = field(default_factory=list)
    """Hermes's variables that its source names."""
    refusals: list[str] = field(default_factory=list)
    """Why Hermes would not load it."""
    warnings: list[str] = field(default_factory=list)


def lay_out(given: str, scratch: Path) -> Plugin:
    source = Path(given).resolve()
    if not source.is_dir():
        return _installed(given)
    copy, site = mirror(given, scratch / "plugins"), scratch / "site"
    site.mkdir()
    plugin = Plugin(source.name, given.rstrip("/"), str(copy), paths=[str(site)])
    nodes = list(_nodes(copy))
    plugin.imports = sorted(_imported(nodes))
    texts = {str(node.value) for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    plugin.mentions = sorted(text for text in texts if text.startswith("HERMES_") and text.isidentifier())
    has_manifest = any((copy / name).exists() for name in _LOADER["manifests"])
    install_project(plugin, len(up_to_the_root(source)), site, _LOADER["entry_points"])
    if not (plugin.entry or has_manifest):
        _require_no_provider(given, nodes, is_skipped=False)
    if not (plugin.entry or has_manifest or (copy / "__init__.py").is_file()):
        raise Trouble(
            f"{given} is not a Hermes plugin: it has neither __init__.py nor plugin.yaml, and no pyproject.toml gives "
            f"it an entry point in {_LOADER['entry_points']}; name the plugin's own folder"
        )
    is_skipped = False
    if not plugin.entry:
        is_skipped = read_as_a_folder(plugin)
        _let_it_import_itself(plugin, site)
    _require_no_provider(given, nodes, is_skipped)
    plugin.paths += own_libraries(source)
    return plugin


def _installed(name: str) -> Plugin:
    for point in importlib.metadata.entry_points(group=_LOADER["entry_points"], name=name):
        spec = importlib.util.find_spec(point.module.partition(".")[0])
        file = Path(spec.origin if spec and spec.origin else ".")
        root = file.parent.parent if file.stem == "__init__" else file.parent
        folder = str(file.parent if file.stem == "__init__" else file)
        return Plugin(name, folder, folder, point.value, paths=[str(root)])
    if any(importlib.metadata.entry_points(group=group, name=name) for group in PROVIDER_GROUPS):
        raise Trouble(f"{name} is {_PROVIDERS['register_memory_provider']}")
    raise Trouble(f"no such plugin folder: {name}; nor is a plugin of that name installed beside the kit")


def install_project(plugin: Plugin, depth: int, site: Path, group: str) -> None:
    """Do what pip would, if the folder is a project with an entry point or the package that one names."""
    copy = Path(plugin.folder)
    for root in (copy, *copy.parents)[:depth]:
        settings = _pyproject(root / "pyproject.toml", plugin)
        project, tools = as_object(settings.get("project")), as_object(settings.get("tool"))
        poetry = as_object(tools.get("poetry"))
        points = as_object(as_object(project.get("entry-points") or poetry.get("plugins")).get(group))
        for name, value in points.items():
            top, *inner = str(value).partition(":")[0].strip().split(".")
            if not top.isidentifier():
                raise Trouble(f"the entry point {name} in the pyproject.toml of {plugin.shown_as} names no module")
            package = _package(root, top, as_object(as_object(tools.get("setuptools")).get("package-dir")))
            if root == copy or (package and copy in (package, package.joinpath(*inner))):
                plugin.name, plugin.entry = name, str(value).replace(" ", "")
                _write_metadata(site, plugin, project or poetry, group)
                if package and package.stem == top:
                    plugin.paths.append(str(package.parent))
                elif package:
                    (site / top).symlink_to(package)
                return


def _pyproject(file: Path, plugin: Plugin) -> Json:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.is_file() else {}
    except (ValueError, RecursionError) as error:
        if _LOADER["entry_points"].encode() not in file.read_bytes():
            return {}
        raise Trouble(f"the pyproject.toml of {plugin.shown_as} is not valid TOML: {error}") from None


def _package(root: Path, name: str, mapped: Json) -> Path | None:
    parents = [root / str(mapped.get("", "")), root / "src", *sorted(root.iterdir())]
    places = [root / str(mapped[name])] if name in mapped else []
    places += [parent / file for parent in parents for file in (name, f"{name}.py")]
    return next((place for place in places if place.is_file() or any(place.glob("*.py"))), None)


def _write_metadata(site: Path, plugin: Plugin, project: Json, group: str) -> None:
    name, version = str(project.get("name", plugin.name)), project.get("version", "0")
    folder = site / f"{''.join(each if each.isalnum() else '_' for each in name)}-0.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n", encoding="utf-8")
    points = f"[{group}]\n{plugin.name} = {plugin.entry}\n"
    (folder / "entry_points.txt").write_text(points, encoding="utf-8")


def read_as_a_folder(plugin: Plugin) -> bool:
    """Returns whether Hermes takes it for a kind of plugin whose hooks it does not load."""
    manifest, module = _manifest(plugin), Path(plugin.folder, "__init__.py")
    if not module.is_file():
        raise LoadFailed(f"{plugin.shown_as} has no __init__.py, so Hermes finds no register function")
    if isinstance(name := manifest.get("name", plugin.name), str) and name:
        plugin.name = name
    else:
        plugin.refusals.append("Hermes cannot load a plugin whose name in plugin.yaml is not text; put it in quotes")
    plugin.manifest = {key: str(manifest.get(key, "")) for key in ("version", "description", "author")}
    plugin.variables = [str(as_object(row).get("name", row)) for row in as_list(manifest.get("requires_env"))]
    kind, skipped = str(manifest.get("kind")).strip().lower(), _LOADER["skipped_kinds"]
    if kind in skipped:
        plugin.refusals.append(
            f"Hermes loads no hooks from a plugin of the kind {kind}; take `kind` out of plugin.yaml"
        )
        return True
    text = "" if "kind" in manifest else module.read_text("utf-8", "replace")[: _LOADER["searched_characters"]]
    for words in (words for rows in skipped.values() for words in rows if all(word in text for word in words)):
        line = text.count("\n", 0, text.index(words[0])) + 1
        plugin.refusals.append(
            f"Hermes takes the plugin for a provider and loads no hooks, since it mentions {' and '.join(words)} "
            f"({plugin.shown_as}/__init__.py:{line}); put `kind: standalone` in plugin.yaml"
        )
        return True
    return False


def _manifest(plugin: Plugin) -> Json:
    file = next((file for name in _LOADER["manifests"] if (file := Path(plugin.folder, name)).exists()), None)
    if file is None:
        plugin.refusals.append(f"{plugin.shown_as} has no plugin.yaml, so Hermes does not find it; add one with a name")
        return {}
    place = f"{plugin.shown_as}/{file.name}"
    try:
        strict_yaml.require_bounded(file.read_bytes(), place)
        manifest = yaml.load(file.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)) or {}
        if isinstance(manifest, dict):
            return manifest
        problem = "it is not a mapping"
    except InputError as error:
        raise Trouble(str(error)) from None
    except yaml.MarkedYAMLError as error:
        problem, place = str(error.problem), f"{place}:{error.problem_mark.line + 1 if error.problem_mark else 1}"
    except (yaml.YAMLError, ValueError, OSError) as error:
        problem = str(error).partition("\n")[0]
    plugin.refusals.append(f"Hermes cannot read the manifest, and so skips the plugin: {problem} ({place})")
    return {}


def _let_it_import_itself(plugin: Plugin, site: Path) -> None:
    name = Path(plugin.folder).name
    is_free = name not in sys.stdlib_module_names and name not in _FACTS["modules"].split()
    if is_free and any(module.partition(".")[0] == name for module in plugin.imports):
        (site / name).symlink_to(plugin.folder)
        plugin.warnings.append(f"it imports itself as {name}, which works only where it is also installed with pip")


def _require_no_provider(given: str, nodes: list[ast.AST], is_skipped: bool) -> None:
    called = {ast.unparse(node.func).rpartition(".")[2] for node in nodes if isinstance(node, ast.Call)}
    bases = (ast.unparse(base) for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases)
    called |= {"register_memory_provider" for base in bases if base.rpartition(".")[2] == "MemoryProvider"}
    for call, kind in _PROVIDERS.items():
        if call in called and (is_skipped or not called & {"register_hook", "register_middleware"}):
            raise Trouble(f"{given} is {kind}")


def _nodes(folder: Path) -> Iterator[ast.AST]:
    files = (file for file in folder.rglob("*.py") if _NOT_ITS_OWN.isdisjoint(file.relative_to(folder).parts))
    for file in sorted(files, key=lambda file: (len(file.parts), file))[:_MOST_FILES]:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError, OSError):  # Loading the plugin tells.
            yield from ast.walk(ast.parse(file.read_bytes()))


def _imported(nodes: list[ast.AST]) -> set[str]:
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {
        node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module and not node.level
    }
