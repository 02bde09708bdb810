"""Which module of a checkout DSH would load, with what settings, and whether the kit can judge it."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from mse_conform.hosts import profile
from mse_conform.hosts.dsh.versions import allows
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import InputError, Json
from mse_ref.spec.strict_yaml import require_bounded

ENTRY, BRIDGE = "adapters/dsh/index.mjs", "adapters/harness.mjs"
_RELATIVE_IMPORT = re.compile(r"""\b(?:from|import|require)[\s(]{0,9}['"](\.{1,2}/[^'"\n]{1,300})['"]""")
_COMMENT_LINE = re.compile(r"^[ \t]*(?://|/?\*).*", re.MULTILINE)
# The places where the kit can see a core: the bridge's factory, a core's command, and the service's engine.
_CORE = re.compile(r"createHarnessBridge|harness\.mjs|mse-ref|MSE_LEARN_CLI|cli\.mjs|\bmse-learn\b|\bmseLearning\b")


class Layout(NamedTuple):
    entry: str | None = None
    config: Any = None
    refusal: str | None = None
    """Why DSH would not get as far as the entry."""


class _Refused(Exception):
    pass


class _PatchLoader(yaml.SafeLoader):
    """A `!!js` value is an expression that only DSH can work out, so the plugin's default stands for it."""


_PatchLoader.add_constructor("tag:yaml.org,2002:js", lambda *_: None)
_PatchLoader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def layout_of(folder: str) -> Layout:
    root = Path(folder)
    if not root.is_dir():
        raise Trouble(f"no such checkout folder: {folder}")
    try:
        package = as_object(_parsed(root, "package.json")) if (root / "package.json").is_file() else {}
        layout = _of_the_bundle(root, package) or Layout(_usual_entry(root, package), {})
    except _Refused as refusal:
        return Layout(refusal=str(refusal))
    if layout.entry:
        _require_protocol_2(root, layout.entry)
    return layout._replace(refusal=next(_unmet_versions(package), None))


def _unmet_versions(package: Json) -> Iterator[str]:
    engines, peers = as_object(package.get("engines")), as_object(package.get("peerDependencies"))
    wanted = {name: range for name, range in peers.items() if f"{name}-".startswith("@deepseek-ai/dsh-")}
    release = profile("dsh").release
    for name, range in ({"dsh": engines["dsh"]} if "dsh" in engines else wanted).items():
        if not allows(str(range), release):
            yield f"package.json asks for {name} {range}, and this is DSH {release}"


def _parsed(root: Path, name: str) -> Any:
    try:
        content = (root / name).read_bytes()
        if name.endswith(".json"):
            return json.loads(content)
        require_bounded(content, str(root / name))
        return yaml.load(content, _PatchLoader)
    except InputError as error:
        raise Trouble(str(error)) from None
    except (OSError, ValueError, yaml.YAMLError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else " ".join(str(error).split())
        raise _Refused(f"{name} cannot be read: {cause}") from None


def _of_the_bundle(root: Path, package: Json) -> Layout | None:
    """A bundle's patch names the modules to load. The plugin is the one among them that hooks into the turn."""
    if "bundle" not in as_object(package.get("dsh")):
        return None
    named = as_object(package["dsh"]["bundle"]).get("patch")
    if not isinstance(named, str | list):
        raise _Refused("dsh.bundle.patch in package.json names no file")
    layouts = []
    for patch in map(str, [named] if isinstance(named, str) else named):
        if not isinstance(changes := _parsed(root, patch), list):
            raise _Refused(f"{patch} is not a list of changes")
        for row in (as_object(row) for change in changes for row in as_list(as_object(change).get("insert"))):
            if entry := _module_of(root, package, patch, str(row.get("name"))):
                layouts.append(Layout(entry, _switched_on(row.get("config"))))
    return max(layouts, key=lambda layout: "agent/pre-step" in _source_of(root / str(layout.entry)), default=None)


def _switched_on(config: object) -> object:
    if not isinstance(config, dict):
        return config
    given = {name: value for name, value in config.items() if value is not None}
    return given | ({"enabled": True} if "enabled" in given else {})


def _module_of(root: Path, package: Json, patch: str, name: str) -> str | None:
    """None for a module of another package."""
    own = str(package.get("name"))
    if name.startswith("."):
        file: str | None = str(Path(patch).parent / name)
    elif f"{name}/".startswith(f"{own}/"):
        file = _exported(package, "." + name.removeprefix(own))
    else:
        return None
    if file and (root / file).is_file():
        return os.path.normpath(file)
    if file and "build" in as_object(package.get("scripts")):
        raise Trouble(f"{root / file} is not there; build the plugin first")
    raise _Refused(f"{patch} names the module {name}, which the package does not have or export")


def _exported(package: Json, path: str) -> str | None:
    if (exports := package.get("exports")) is None:
        return str(package.get("main", "index.js")) if path == "." else path
    paths = exports if any(key.startswith(".") for key in as_object(exports)) else {".": exports}
    for pattern in sorted(paths, key=lambda pattern: ("*" in pattern, -len(pattern))):
        if found := re.fullmatch(re.escape(pattern).replace(r"\*", "(.+)", 1), path):
            target = next(_targets(paths[pattern]), None)
            return target and target.replace("*", "".join(found.groups()))
    return None


def _targets(export: object) -> Iterator[str]:
    if isinstance(export, str):
        yield export
    chosen = [value for name, value in as_object(export).items() if name in ("node", "import", "default")]
    for inner in chosen + as_list(export):
        yield from _targets(inner)


def _usual_entry(root: Path, package: Json) -> str | None:
    if (root / ENTRY).is_file():
        return ENTRY
    files = [name for name in (_exported(package, "."), "index.mjs") if name and (root / name).is_file()]
    # A package's main module may be its library.
    return next(
        (os.path.normpath(name) for name in files if re.search(r"(?<!\.)\bapply\b", _code_of(root / name))), None
    )


def _code_of(file: Path) -> str:
    return _COMMENT_LINE.sub("", file.read_text(encoding="utf-8", errors="replace"))


def _source_of(entry: Path) -> str:
    """The code of a module, and of all that it imports by relative paths."""
    code: dict[Path, str] = {}
    waiting = [entry]
    while waiting:
        if os.path.isfile(file := Path(os.path.normpath(waiting.pop()))) and file not in code:
            code[file] = _code_of(file)
            waiting += [file.parent / name for name in _RELATIVE_IMPORT.findall(code[file])]
    return "\n".join(code.values())


def _require_protocol_2(root: Path, entry: str) -> None:
    """An entry that has a bridge beside it and does nothing is only broken, and is judged."""
    source = _source_of(root / entry)
    stands_alone = "agent/pre-step" in source or not (root / BRIDGE).is_file()
    if stands_alone and not _CORE.search(source):
        raise Trouble(
            f"{root / entry} uses no core of MSE's protocol 2, as in the DSH-only rewrite from MSE 0.15 on; "
            "name a checkout that does, such as 0.9.0-alpha.10"
        )
