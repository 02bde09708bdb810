"""One kind of wrong act in one case, with what it takes to tell its cause from others."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from mse_conform.runner.report import Finding, Status
from mse_ref.spec import Json

EXPECTED = "a written expectation is not met"
_LONGEST_WORDING = 400
# A quoted code, such as "not_learned", says what happened. Any other value only says which case it was.
_VALUE = re.compile(
    r"""(?P<code>["'][a-z]+(?:_[a-z]+)+["'])|"(?:[^"\\]|\\.)*"?|(?<!\w)'(?:[^'\\]|\\.)*'?"""
    r"""|\{.*\}|\{.*|\[.*\]|\[.*|(?<![^\s(])[^\s(]*[\d/](?:\S*\w)?"""
)


def wording_of(message: str) -> str:
    """What stays the same when one defect shows in another case."""
    line = message[:_LONGEST_WORDING].partition("\n")[0]
    return re.sub(r"_(?:,? _)+", "_", _VALUE.sub(lambda found: found["code"] or "_", line))


class Origin(StrEnum):
    """Where a case comes from. All but the generated ones are fixed: the same on every seed."""

    WRITTEN = "written"
    ENUMERATED = "enumerated"
    GENERATED = "generated"


class Symptom(NamedTuple):
    requirement: str
    cause: str


@dataclass(eq=False)
class Breach:
    finding: Finding
    """As it first showed in the case."""
    named: bool = False
    """Whether a check or a host gave the cause its name."""
    place: int = 0
    """In the trace's order."""
    step: int = 0
    moments: list[int] = field(default_factory=list)
    """Each time that it showed: the event that the subject was handling, or else the call."""
    stacks: list[str] = field(default_factory=list)
    """The subject's lines that made each wrong call."""
    provoked: bool = False
    """Whether the kit had injected a fault by then."""
    case: str = ""
    origin: Origin = Origin.GENERATED
    batch: int = 0
    """Its place in the whole run, which decides between shards."""
    confirmed: Finding | None = None
    """Shrunk, and seen again in a fresh process."""

    @property
    def symptom(self) -> Symptom:
        return Symptom(self.finding.requirement, self.finding.cause)

    @property
    def is_expectation(self) -> bool:
        return self.finding.cause == EXPECTED

    @property
    def kind(self) -> tuple[Symptom, str]:
        """Breaches of one kind are taken for one defect. Of an expectation nothing is known but its case."""
        return self.symptom, self.case if self.is_expectation else ""

    @property
    def rank(self) -> tuple[object, ...]:
        """The lowest makes the best finding."""
        is_warning, is_bare = self.finding.status is not Status.FAIL, not (self.finding.case or self.finding.lines)
        run_order = self.batch, len(self.case), self.case, self.place
        return is_warning, is_bare, self.is_expectation, self.provoked, *run_order, self.symptom

    def to_json(self) -> Json:
        findings = {"finding": self.finding.to_json(), "confirmed": self.confirmed and self.confirmed.to_json()}
        return {**vars(self), **findings}

    @classmethod
    def from_json(cls, row: Json) -> "Breach":
        origin = Origin(row.get("origin", Origin.WRITTEN if row["case"] else Origin.GENERATED))
        findings = {key: Finding.from_json(row[key]) for key in ("finding", "confirmed") if row.get(key)}
        given = {key: value for key, value in row.items() if key in cls.__dataclass_fields__}
        return cls(**{**given, **findings, "case": row["case"] or "", "origin": origin})
