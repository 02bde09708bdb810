"""A project's standing options: `mse-conform.yaml`, or `[tool.mse-conform]` in `pyproject.toml`."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mse_conform.attach.target import DEFAULT_TIMEOUT, UNNAMED, Target, target_of
from mse_conform.case_files import require_role
from mse_conform.runner.trouble import Trouble
from mse_ref.spec import InputError, Json, load, strict_yaml
from mse_ref.spec.strict_yaml import Document, Location

YAML_FILES = ("mse-conform.yaml", "mse-conform.yml")
PYPROJECT = "pyproject.toml"
_TABLE = "mse-conform"
_SUBJECT_KEYS = ("command", "reference", "python", "node", "hermes", "dsh", "driver", "serve", "live", "host", "sample")


@dataclass(frozen=True)
class Settings:
    values: Json = field(default_factory=dict)
    target: Target | None = None

    def get(self, key: str, given: Any = None, default: Any = None) -> Any:
        """What the caller was given outranks the file."""
        return self.values.get(key, default) if given is None else given

    def path(self, key: str, given: Path | None = None) -> Path | None:
        value = self.get(key, given)
        return None if value is None else Path(value)

    def without(self, *keys: str) -> "Settings":
        return replace(self, values={key: value for key, value in self.values.items() if key not in keys})

    def narrowed(self, role: str, given: Target | None) -> "Settings":
        """The settings that hold for this role and subject. A selection and a baseline belong to their own."""
        own_role = self.values.get("role", role) == role
        target = self.target if own_role else None
        foreign = set() if own_role else {"baseline", "only"}
        named = given if given and given.kind != UNNAMED else None
        if named and target and (named.kind, named.value) != (target.kind, target.value):
            foreign, target = {"baseline"}, None
        return replace(self.without(*foreign), target=_overlaid(target, given) if target and given else target or named)


def _overlaid(standing: Target, given: Target) -> Target:
    return replace(
        standing,
        live=given.live or standing.live,
        host=given.host or standing.host,
        sample=given.sample or standing.sample,
        timeout=standing.timeout if given.timeout == DEFAULT_TIMEOUT else given.timeout,
    )


def find_settings(folder: Path) -> Settings | None:
    documents = [strict_yaml.read(folder / name) for name in YAML_FILES if (folder / name).is_file()]
    if (folder / PYPROJECT).is_file() and (table := _pyproject_table(folder / PYPROJECT)):
        documents.append(table)
    if len(documents) > 1:
        raise Trouble(f"both {documents[0].file} and {documents[1].file} hold settings; keep them in one place")
    return settings_from(documents[0]) if documents else None


def settings_from(document: Document) -> Settings:
    if document.value is None:
        return Settings()
    load("driver").schemas.require("settings", document)
    values = document.value
    if "role" in values:
        require_role(document)
    try:
        return Settings(values, target_of(**{key: values[key] for key in (*_SUBJECT_KEYS, "timeout") if key in values}))
    except Trouble as trouble:
        raise document.error([[key for key in values if key in _SUBJECT_KEYS][-1]], str(trouble)) from None


def _pyproject_table(file: Path) -> Document | None:
    content = strict_yaml.read_bytes(file)
    if not re.search(rb"tool\b.*\bmse[-_]conform\b|^\s*mse-conform\s*[.=]", content, re.MULTILINE):
        return None  # Whatever else is wrong with this file is not the kit's concern.
    try:
        text = content.decode("utf-8-sig")
        tools = tomllib.loads(text).get("tool", {})
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise InputError(file, line and int(line[1]), f"not valid TOML: {error}") from None
    header = re.search(r"^[ \t]*\[\s*tool\s*\.\s*['\"]?mse[-_]conform", text, re.MULTILINE)
    start = header.start() if header else 0
    lines: dict[Location, int] = {(): text.count("\n", 0, start) + 1}
    if "mse_conform" in tools:
        raise InputError(file, lines[()], f"unknown table; did you mean [tool.{_TABLE}]?")
    # tomllib keeps no positions, so a key's line is the first after the table's header that assigns it.
    for number, row in enumerate(text[start:].split("\n"), lines[()]):
        lines.setdefault((row.partition("=")[0].strip(" \t'\""),), number)
    return Document(str(file), tools[_TABLE], lines) if _TABLE in tools else None
