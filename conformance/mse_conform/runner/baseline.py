"""A baseline lists the failures that a team knows of, so that only new ones fail the run."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mse_conform.runner.breach import Symptom
from mse_conform.runner.suite import Suite
from mse_ref.spec import InputError, Json, load, strict_yaml
from mse_ref.spec.schemas import nearest

FORMAT_VERSION = 2
_HEADER = """\
# Known failures: `mse-conform run --baseline FILE` shows them, and fails on any other.
# An entry is one cause: how it breaks each requirement, and how many of the fixed cases show it.
# `blocked` lists what cannot be exercised until these are fixed. Reasons survive a rewrite; comments do not.
"""


@dataclass(frozen=True)
class Entry:
    """One with `breaks` stands for a cause. One without is of version 1, and stands for a requirement in a case."""

    requirement: str
    case: str | None = None
    reason: str = ""
    seen: str = ""
    """For a failure of generated cases alone: the profile and seed that showed it."""
    line: int | None = None
    breaks: dict[str, list[str]] = field(default_factory=dict, hash=False)
    """By requirement, the causes of its symptoms."""
    cases: dict[str, str] = field(default_factory=dict, hash=False)
    """By the origin of the cases, an `Extent`."""

    @property
    def symptoms(self) -> set[Symptom]:
        return {Symptom(requirement, cause) for requirement, causes in self.breaks.items() for cause in causes}


@dataclass(frozen=True)
class Baseline:
    file: str = ""
    known: tuple[Entry, ...] = ()
    blocked: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()
    later_cases: tuple[str, ...] = ()
    """The written cases that came after version 1, which its entries cover as they cover generated ones."""

    def require_cases(self, names: Collection[str]) -> None:
        for entry in self.known:
            if entry.case is not None and entry.case not in names:
                cause = f"no written case is named {entry.case!r}; {nearest(entry.case, sorted(names))}"
                raise InputError(self.file, entry.line, cause)

    @classmethod
    def from_json(cls, fields: Json) -> "Baseline":
        lists = (tuple(fields.get(key, ())) for key in ("blocked", "capabilities", "later_cases"))
        return cls(fields["file"], tuple(Entry(**row) for row in fields["known"]), *lists)


def read_baseline(file: Path, suite: Suite) -> Baseline:
    document = strict_yaml.read(file)
    load("driver").schemas.require("baseline", document)
    if document.value["role"] != suite.role:
        raise document.error(["role"], f"this baseline is for the role {document.value['role']}, not {suite.role}")

    def known(name: str, what: str, *location: str | int) -> str:
        names = suite.requirements if what == "requirement" else suite.capabilities
        if name not in names:
            raise document.error(location, f"{name!r} is not a {what}; {nearest(name, names)}")
        return name

    def listed(key: str, what: str) -> tuple[str, ...]:
        return tuple(known(name, what, key, index) for index, name in enumerate(document.value.get(key) or ()))

    entries, lines = [], dict[object, int | None]()
    for index, row in enumerate(document.value.get("known") or ()):
        breaks = row.get("breaks", {})
        for name in breaks:
            known(name, "requirement", "known", index, "breaks", name)
        requirement = next(iter(breaks), "") or known(row["requirement"], "requirement", "known", index, "requirement")
        line, reason = document.error(("known", index, "case"), "").line, str(row.get("reason") or "")
        entry = Entry(requirement, row.get("case"), reason, row.get("seen", ""), line, breaks, row.get("cases", {}))
        for key in entry.symptoms or [(requirement, entry.case)]:
            if key in lines:
                raise document.error(("known", index), f"this entry repeats the one on line {lines[key]}")
            lines[key] = line
        entries.append(entry)
    return Baseline(str(file), tuple(entries), listed("blocked", "requirement"), listed("capabilities", "capability"))


def baseline_as_yaml(suite: Suite, baseline: Baseline) -> str:
    return _HEADER + "".join(f"{line}\n" for line in _lines(suite, baseline))


def _lines(suite: Suite, baseline: Baseline) -> Iterator[str]:
    yield from (f"version: {FORMAT_VERSION}", f"role: {suite.role}")
    yield f"capabilities: [{', '.join(baseline.capabilities)}]"
    yield "known:" if baseline.known else "known: []"
    for entry in baseline.known:
        if entry.breaks:
            yield "  - breaks:"
        else:
            yield f"  - requirement: {entry.requirement}  # {suite.requirements[entry.requirement].title}"
        for requirement, causes in entry.breaks.items():
            yield f"      {requirement}:  # {suite.requirements[requirement].title}"
            yield from (f"        - {_quoted(cause)}" for cause in causes)
        if entry.cases:
            yield f"    cases: {{{', '.join(f'{origin}: {extent}' for origin, extent in entry.cases.items())}}}"
        else:
            yield f"    case: {_quoted(entry.case)}" if entry.case else f"    seen: {_quoted(entry.seen)}"
        yield f"    reason: {_quoted(entry.reason)}"
    yield "blocked:" if baseline.blocked else "blocked: []"
    yield from (f"  - {name}  # {suite.requirements[name].title}" for name in baseline.blocked)


def _quoted(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in escaped)
