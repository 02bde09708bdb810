"""A project's standing options: `mse-conform.yaml`, or `[tool.mse-conform]` in `pyproject.toml`."""

import os
import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mse_conform import hosts
from mse_conform.attach.target import DEFAULT_TIMEOUT, UNNAMED, Target, target_of
from mse_conform.case_files import require_role
from mse_conform.report.files import FORMATS, ReportFiles
from mse_conform.runner.output import short_digest, tagged
from mse_conform.runner.trouble import Trouble
from mse_ref.spec import InputError, Json, load, strict_yaml
from mse_ref.spec.strict_yaml import Document, Location

YAML_FILES = ("mse-conform.yaml", "mse-conform.yml")
PYPROJECT = "pyproject.toml"
_TABLE = "mse-conform"
_SUBJECT_KEYS = ("command", "reference", "python", "node", *hosts.NAMES, "driver", "serve", "live", "host")
_ATTACHING_KEYS = (*_SUBJECT_KEYS, "sample", "timeout", "host-version", "env", "tool")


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

    @property
    def inputs(self) -> list[Path]:
        """What a run with these settings reads."""
        named = [*YAML_FILES, PYPROJECT, *filter(None, [self.get("baseline")])]
        return [*map(Path, named), *(self.target.paths if self.target else ())]

    def report_files(self, role: str = "", **given: Path | None) -> ReportFiles:
        """The files that the settings name serve every subject that is judged in the folder."""
        shared = [name for name in FORMATS if name in self.values and not given.get(name)]
        subject = short_digest(f"{role} {_name(self.target)}") if shared and role and self.target else ""
        files = {name: self.path(name, given.get(name)) for name in FORMATS}
        return ReportFiles(**files, subject_id=subject, shared=tuple(shared))

    def apart(self, identity: str, *keys: str) -> "Settings":
        """With these reports in files of their own, beside the ones that were named."""
        files = {key: str(tagged(Path(self.values[key]), identity)) for key in keys if key in self.values}
        return replace(self, values={**self.values, **files})

    def without(self, *keys: str) -> "Settings":
        return replace(self, values={key: value for key, value in self.values.items() if key not in keys})

    def narrowed(self, role: str, given: Target | None) -> "Settings":
        """The settings that hold for this role and subject. Some belong to the file's own role, or its own subject."""
        own_role = self.values.get("role", role) == role
        named = given if given and given.kind != UNNAMED else None
        is_another = named and self.target and self.target.kind != UNNAMED and _name(named) != _name(self.target)
        if own_role and not is_another:
            return replace(
                self, target=_overlaid(self.target, given) if self.target and given else self.target or named
            )
        return replace(self.without("baseline", "capabilities", *([] if own_role else ["only"])), target=named)


def _name(target: Target) -> list[str]:
    return [target.kind, *map(os.path.normpath, target.value)]


def _overlaid(standing: Target, given: Target) -> Target:
    return replace(
        standing,
        kind=given.kind or standing.kind,
        value=given.value or standing.value,
        live=given.live or standing.live,
        host=given.host or standing.host,
        host_version=given.host_version or standing.host_version,
        env=standing.env + given.env,
        environment=standing.environment + given.environment,
        tools=given.tools or standing.tools,
        sample=given.sample or standing.sample,
        timeout=standing.timeout if given.timeout == DEFAULT_TIMEOUT else given.timeout,
    )


def documents_in(folder: Path) -> list[Document]:
    documents = [strict_yaml.read(folder / name) for name in YAML_FILES if (folder / name).is_file()]
    if (folder / PYPROJECT).is_file() and (table := _pyproject_table(folder / PYPROJECT)):
        documents.append(table)
    return documents


def find_settings(folder: Path) -> Settings | None:
    documents = documents_in(folder)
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
    attaching = {key: value for key, value in values.items() if key in _ATTACHING_KEYS}
    if isinstance(variables := attaching.get("env"), dict):
        attaching["env"] = [name if value is None else f"{name}={value}" for name, value in variables.items()]
    attaching |= {key: [attaching[key]] for key in ("env", "tool") if isinstance(attaching.get(key), str)}
    try:
        return Settings(values, target_of(**{key.replace("-", "_"): value for key, value in attaching.items()}))
    except Trouble as trouble:
        subjects = [key for key in attaching if key in _SUBJECT_KEYS]
        raise document.error(["env"] if "--env" in str(trouble) else subjects[-1:], str(trouble)) from None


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
