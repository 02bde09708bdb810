"""The outcome of a run, as data."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from mse_conform.runner.case import Case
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

    def to_json(self) -> Json:
        return {**asdict(self), "case": self.case and self.case.to_json()}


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

    def status(self, requirement: str) -> Status:
        return next(result.status for result in self.requirements if result.id == requirement)

    def to_json(self) -> Json:
        fields = {**asdict(self), "findings": [finding.to_json() for finding in self.findings]}
        fields["leftOut"] = fields.pop("left_out")
        return {"version": FORMAT_VERSION, "verdict": self.verdict, "partial": bool(self.left_out), **fields}
