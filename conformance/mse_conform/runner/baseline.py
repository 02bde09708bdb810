"""A baseline lists the failures that a team knows of, so that only new ones fail the run."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mse_conform.runner.suite import Suite
from mse_ref.spec import InputError, Json, load, strict_yaml
from mse_ref.spec.schemas import nearest

FORMAT_VERSION = 1
_HEADER = """\
# Known failures: `mse-conform run --baseline FILE` shows them, and fails on any other.
# An entry with a case covers that written case. Any entry covers its requirement in generated cases.
# `blocked` lists what cannot be exercised until these are fixed. Reasons survive a rewrite; comments do not.
"""


@dataclass(frozen=True)
class Entry:
    requirement: str
    case: str | None = None
    reason: str = ""
    seen: str = ""
    """For a failure of generated cases alone: the profile and seed that showed it."""
    line: int | None = None


@dataclass(frozen=True)
class Baseline:
    file: str = ""
    known: tuple[Entry, ...] = ()
    blocked: tuple[str, ...] = ()

    def entry_for(self, requirement: str, case: str | None) -> Entry | None:
        """`case` is None for a generated one. What a written case breaks, some seed's cases will break too."""
        return self._entries.get((requirement, case))

    @cached_property
    def _entries(self) -> dict[tuple[str, str | None], Entry]:
        entries = {(entry.requirement, entry.case): entry for entry in self.known}
        for entry in sorted(self.known, key=lambda entry: not entry.reason):
            entries.setdefault((entry.requirement, None), entry)
        return entries

    def require_cases(self, names: Collection[str]) -> None:
        for entry in self.known:
            if entry.case is not None and entry.case not in names:
                cause = f"no written case is named {entry.case!r}; {nearest(entry.case, sorted(names))}"
                raise InputError(self.file, entry.line, cause)

    @classmethod
    def from_json(cls, fields: Json) -> "Baseline":
        return cls(fields["file"], tuple(Entry(**row) for row in fields["known"]), tuple(fields["blocked"]))


def read_baseline(file: Path, suite: Suite) -> Baseline:
    document = strict_yaml.read(file)
    load("driver").schemas.require("baseline", document)
    if document.value["role"] != suite.role:
        raise document.error(["role"], f"this baseline is for the role {document.value['role']}, not {suite.role}")

    def requirement(name: str, *location: str | int) -> str:
        if name not in suite.requirements:
            raise document.error(location, f"{name!r} is not a requirement; {nearest(name, suite.requirements)}")
        return name

    entries: dict[tuple[str, str | None], Entry] = {}
    for index, row in enumerate(document.value.get("known") or ()):
        key = requirement(row["requirement"], "known", index, "requirement"), row.get("case")
        if key in entries:
            raise document.error(("known", index), f"this entry repeats the one on line {entries[key].line}")
        line = document.error(("known", index, "case"), "").line
        entries[key] = Entry(*key, str(row.get("reason") or ""), row.get("seen", ""), line)
    blocked = [requirement(name, "blocked", index) for index, name in enumerate(document.value.get("blocked") or ())]
    return Baseline(str(file), tuple(entries.values()), tuple(blocked))


def baseline_as_yaml(suite: Suite, baseline: Baseline) -> str:
    return _HEADER + "".join(f"{line}\n" for line in _lines(suite, baseline))


def _lines(suite: Suite, baseline: Baseline) -> Iterator[str]:
    yield from (f"version: {FORMAT_VERSION}", f"role: {suite.role}", "known:" if baseline.known else "known: []")
    for entry in baseline.known:
        yield f"  - requirement: {entry.requirement}  # {suite.requirements[entry.requirement].title}"
        yield f"    case: {_quoted(entry.case)}" if entry.case else f"    seen: {_quoted(entry.seen)}"
        yield f"    reason: {_quoted(entry.reason)}"
    yield "blocked:" if baseline.blocked else "blocked: []"
    yield from (f"  - {name}  # {suite.requirements[name].title}" for name in baseline.blocked)


def _quoted(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in escaped)
