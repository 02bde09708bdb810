"""Lists what the manual shows. Run as a script, it adds what is new to surface.txt, and removes nothing."""

import ast
import importlib
import inspect
import re
import sys
from enum import EnumType
from functools import cache
from pathlib import Path

import typer

import mse_conform.cli
import mse_ref.cli
from mse_conform import pytest_plugin
from mse_conform.runner.case import step_names
from mse_conform.runner.report import Status, Verdict
from mse_conform.suites import PACKAGES, ROLES, suite_for
from mse_ref.spec import load

PINNED = Path(__file__).with_name("surface.txt")
ROOT = Path(__file__).parents[2]
NOT_GUIDES = ("architecture.md", "contributing.md")
SUITES = Path(mse_conform.__file__).with_name("suites")
MODULES = (
    *("mse_ref", "mse_ref.bridge", "mse_ref.semantic", "mse_ref.harness2", "mse_ref.evolution"),
    *("mse_conform.testing", "mse_conform.testing.snapshots"),
)


@cache
def _definitions(module):
    """From the source, since each Python prints live annotations in its own way."""
    return {getattr(node, "name", None): node for node in ast.parse(inspect.getsource(sys.modules[module])).body}


@cache
def _shown():
    """All the code in the guides and their examples."""
    pages = [ROOT / "README.md", *(page for page in ROOT.glob("docs/*.md") if page.name not in NOT_GUIDES)]
    code = [span for page in pages for span in re.findall(r"```.*?```|`[^`]+`", page.read_text("utf-8"), re.DOTALL)]
    return "\n".join([*code, *(file.read_text("utf-8") for file in ROOT.glob("docs/examples/**/*.py"))])


@cache
def _is_shown(name, then=r"\b"):
    return bool(re.search(rf"\b{name}{then}", _shown()))


def _is_public(owner, member):
    if member in ("__init__", "__call__", "__enter__", "__exit__"):
        return _is_shown(owner, r"\(")
    return not member.startswith("_") and _is_shown(member)


def _function(node):
    marks = "".join(f" @{ast.unparse(decorator)}" for decorator in node.decorator_list)
    return f"({re.sub(r'^(self|cls)(, |$)', '', ast.unparse(node.args))}) -> {ast.unparse(node.returns)}{marks}"


def _members(definition):
    for node in definition.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, _function(node)
        elif isinstance(node, ast.AnnAssign):
            yield node.target.id, ast.unparse(node).removeprefix(node.target.id)
        elif isinstance(node, ast.Assign):
            yield node.targets[0].id, ""
    for node in ast.walk(definition):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            yield node.attr, ""


def _is_ours(owner):
    return owner.__module__.startswith("mse_") and owner.__name__ in _definitions(owner.__module__)


def _python(module):
    for name in module.__all__:
        value = getattr(module, name)
        if not inspect.isclass(value):
            yield from [name + _function(_definitions(value.__module__)[name])] * _is_shown(name)
            continue
        bases = [base for base in value.__mro__[1:-1] if base.__name__ in (*module.__all__, "Exception", "Protocol")]
        if _is_shown(name):
            yield f"class {name}({', '.join(base.__name__ for base in bases)})".removesuffix("()")
        members = {}
        for owner in (owner for owner in value.__mro__ if _is_ours(owner)):
            for member, form in _members(_definitions(owner.__module__)[owner.__name__]):
                members.setdefault(member, form)
        yield from (f"{name}.{member}{form}" for member, form in members.items() if _is_public(name, member))
        if (fields := getattr(value, "__match_args__", ())) and _is_shown(name, r"\("):
            yield f"{name}({', '.join(fields)})"


def _integrations():
    """Read and not imported, since each needs its framework."""
    for module, name in re.findall(r"from (mse_ref\.integrations\.\w+) import (\w+)", _shown()):
        source = (ROOT / module.replace(".", "/")).with_suffix(".py").read_text("utf-8")
        (node,) = (node for node in ast.parse(source).body if getattr(node, "name", None) == name)
        yield f"import {module}", [f"class {name}" if isinstance(node, ast.ClassDef) else name + _function(node)]


def _commands(command, path):
    yield path
    for parameter in command.params:
        kind = parameter.type_descriptor.validation_annotation
        choices = "|".join(kind) if isinstance(kind, EnumType) else ""
        for flag in parameter.opts:
            if parameter.param_type_name == "argument":
                yield f"{path} {flag.upper() if parameter.required else f'[{flag.upper()}]'}"
            elif not flag.endswith("-completion"):  # Those are typer's.
                yield f"{path} {flag}" if parameter.is_flag else f"{path} {flag} {choices or 'VALUE'}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def _messages(suite):
    """Events and ports. Where no schema names them, the Python binding does."""

    def parts(*schemas):
        return [part for name in schemas for part in suite.spec.schemas.get(name)["$defs"]]

    def in_binding(pattern, *folders):
        files = [SUITES / folder / name for folder in folders for name in ("binding.py", "remote.py")]
        return [name for file in files if file.exists() for name in re.findall(pattern, file.read_text("utf-8"))]

    folder = PACKAGES[suite.role].replace(".", "/")
    ports = in_binding(r'call\("(\w+\.\w+)"', folder)
    operations = [name.removesuffix(".request") for name in suite.spec.schemas.names() if name.endswith(".request")]
    if suite.in_real_host:
        return [], []
    if suite.role == "adapter":
        return parts("adapter.events"), [*parts("adapter.ports")[1:], *(f"core.{name}" for name in operations)]
    if suite.role == "core":
        return [*operations, *in_binding(r'method == "(\w+)"', folder), *in_binding('"(runEvaluation)"', folder)], ports
    if suite.role == "evolution":
        return parts("events", "service", "tools"), [name for name in parts("ports") if "." in name]
    served = [name.replace("_", ".") for name in in_binding(r"def on_(\w+)", folder, "harness2")]
    return served + re.findall(r'request\("(\w+)"', (SUITES / folder / "world.py").read_text("utf-8")), ports


def _role(suite):
    events, ports = _messages(suite)
    steps = step_names(suite.spec, suite.role)
    for kind, names in {"event": events, "port": ports, "capability": suite.capabilities, "step": steps}.items():
        yield from (f"{kind} {name}" for name in names)
    yield from suite.requirements


def _driver(spec):
    yield f"version {spec.limits['protocol_version']}"
    yield from (f"event {name}" for name in ("hello", "start", "stop") if spec.schemas.get(name))
    yield from (f"hello gives {key}" for key in spec.schemas.get("hello")["$defs"]["result"]["properties"])
    yield from (f"error {code}" for code in spec.codes["error"])


def current():
    """The lines of each section."""
    sections = {f"import {name}": _python(importlib.import_module(name)) for name in MODULES}
    sections |= _integrations()
    sections["pytest fixtures"] = [name for name in vars(pytest_plugin) if name.startswith("mse_")]
    sections["mse-conform"] = [
        *_commands(typer.main.get_command(mse_conform.cli.app), "mse-conform"),
        *(f"setting {key}" for key in load("driver").schemas.get("settings")["properties"]),
        *(f"status {status}" for status in Status),
        *(f"verdict {verdict} exits {verdict.exit_code}" for verdict in Verdict),
    ]
    sections["mse-ref"] = re.findall(r"(?<=^  )mse-ref(?: \w+)?|MSE_\w+", mse_ref.cli.USAGE, re.MULTILINE)
    sections["driver"] = _driver(load("driver"))
    sections |= {f"role {role}": _role(suite_for(role)) for role in ROLES}
    return {title: set(lines) for title, lines in sections.items()}


def pinned():
    parts = re.split(r"^## (.*)\n", PINNED.read_text("utf-8"), flags=re.MULTILINE)[1:]
    return {title: set(filter(None, body.splitlines())) for title, body in zip(parts[::2], parts[1::2], strict=True)}


def _place(line):
    return line.removeprefix("class ").split()


if __name__ == "__main__":
    old, new = pinned(), current()
    merged = {title: sorted(old.get(title, set()) | new.get(title, set()), key=_place) for title in old | new}
    PINNED.write_text("\n".join(f"## {title}\n" + "\n".join(lines) + "\n" for title, lines in merged.items()), "utf-8")
