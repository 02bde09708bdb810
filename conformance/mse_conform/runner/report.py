"""The outcome of a run, as data."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from mse_conform.runner.case import Case
from mse_conform.runner.lines import SourceFile, lines_json, together
from mse_conform.runner.narration import Line
from mse_ref.spec import Json

FORMAT_VERSION = 1


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    WARN = "warn"
    NOT_APPLICABLE = "not_applicable"
    UNOBSERVABLE = "unobservable"
    OUT_OF_SCOPE = "out_of_scope"
    NOT_EXERCISED = "not_exercised"
    ERROR = "error"


class Verdict(StrEnum):
    CONFORMS = "conforms"
    FAILS = "fails"
    UNDECIDED = "undecided"

    @property
    def exit_code(self) -> int:
        return {Verdict.CONFORMS: 0, Verdict.FAILS: 1, Verdict.UNDECIDED: 2}[self]


@dataclass(frozen=True)
class Result:
    id: str
    level: str
    status: Status
    title: str
    exercised: int = 0
    reason: str = ""
    known: bool = False
    """The baseline excuses this failure, or this gap."""


@dataclass(frozen=True)
class Finding:
    requirement: str
    status: Status
    title: str
    message: str
    fix: str
    lines: tuple[Line, ...] = ()
    case: Case | None = None
    """The fewest steps found that show the breach."""
    replay: str = ""
    """The command that plays the saved case again."""
    known: bool = False
    reason: str = ""
    """What the baseline says of a known failure."""
    cause: str = ""
    """What the message has in common with that of the same defect in any other case."""
    where: tuple[str, ...] = ()
    """The subject's lines that made the wrong call or gave the wrong answer, innermost first."""
    rule: str = ""
    source: str = ""
    cases: int = 1
    """How many cases showed this cause."""
    also: tuple["Finding", ...] = ()
    """What else the same cause breaks, and the other ways in which it breaks this requirement."""

    @classmethod
    def from_json(cls, row: Json) -> "Finding":
        parts = {
            "status": Status(row["status"]),
            "lines": tuple(Line(**line) for line in row["lines"]),
            "case": row["case"] and Case.from_json(row["case"]),
            "where": tuple(row.get("where", ())),
            "also": tuple(map(cls.from_json, row.get("also", ()))),
        }
        return cls(**{key: value for key, value in {**row, **parts}.items() if key in cls.__dataclass_fields__})

    def to_json(self) -> Json:
        return {
            **vars(self),
            "lines": list(map(asdict, self.lines)),
            "case": self.case and self.case.to_json(),
            "where": list(self.where),
            "also": [other.to_json() for other in self.also],
        }


@dataclass(frozen=True)
class Waiver:
    name: str
    times: int
    """How often it excused a duty that went unpaid."""
    ruling: str


@dataclass(frozen=True)
class Report:
    role: str
    subject: str
    verdict: Verdict
    left_out: tuple[str, ...]
    requirements: tuple[Result, ...]
    findings: tuple[Finding, ...]
    errors: tuple[str, ...]
    capabilities: tuple[str, ...]
    about: Json
    """Versions of kit, spec and subject; profile and seed."""
    coverage: Json
    cases: int
    steps: int
    seconds: float
    stale: tuple[str, ...] = ()
    """The baseline's entries whose cases now pass."""
    lost: tuple[str, ...] = ()
    """The capabilities that the settings or the baseline pin, and that the subject lacks."""
    waived: tuple[Waiver, ...] = ()
    notes: tuple[str, ...] = ()
    """What the user should know, though it changes no verdict."""
    shard: Json | None = None
    """What `merge` needs."""
    lines: tuple[SourceFile, ...] = ()
    """The subject's own files that were loaded, if its lines could be followed."""

    @classmethod
    def of_trouble(cls, why: str) -> "Report":
        return cls("", "", Verdict.UNDECIDED, (), (), (), (why,), (), {}, {"machines": {}, "codes": {}}, 0, 0, 0)

    def status(self, requirement: str) -> Status:
        return next(result.status for result in self.requirements if result.id == requirement)

    def to_json(self) -> Json:
        fields = {**asdict(self), "findings": [finding.to_json() for finding in self.findings]}
        fields["leftOut"] = fields.pop("left_out")
        if fields.pop("lines"):
            fields["lines"] = lines_json(self.lines)
        if self.shard is None:
            del fields["shard"]
        return {"version": FORMAT_VERSION, "verdict": self.verdict, "partial": bool(self.left_out), **fields}


def combined(reports: Sequence[Report]) -> Report:
    """The reports of one subject in several roles, as one."""
    if len(reports) == 1:
        return reports[0]
    verdicts = {report.verdict for report in reports}
    return Report(
        role=", ".join(report.role for report in reports),
        subject=reports[0].subject,
        verdict=next(worst for worst in (Verdict.FAILS, Verdict.UNDECIDED, Verdict.CONFORMS) if worst in verdicts),
        left_out=tuple(dict.fromkeys(why for report in reports for why in report.left_out)),
        requirements=tuple(result for report in reports for result in report.requirements),
        findings=tuple(finding for report in reports for finding in report.findings),
        errors=tuple(error for report in reports for error in report.errors),
        capabilities=tuple(sorted({name for report in reports for name in report.capabilities})),
        about={**reports[0].about, "spec": " ".join(dict.fromkeys(report.about["spec"] for report in reports))},
        coverage={
            part: {
                f"{report.role}.{name}": table for report in reports for name, table in report.coverage[part].items()
            }
            for part in ("machines", "codes")
        },
        cases=sum(report.cases for report in reports),
        lost=tuple(name for report in reports for name in report.lost),
        waived=tuple(waiver for report in reports for waiver in report.waived),
        lines=together(file for report in reports for file in report.lines),
        notes=tuple(dict.fromkeys(note for report in reports for note in report.notes)),
        steps=sum(report.steps for report in reports),
        seconds=round(sum(report.seconds for report in reports), 2),
    )
