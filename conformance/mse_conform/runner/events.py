"""What the runner tells its reporters, in this order: Started, CaseJudged..., Finding..., Report."""

from collections import Counter
from dataclasses import dataclass, field

from mse_conform.runner.case import Case
from mse_conform.runner.report import Finding, Report


@dataclass(frozen=True)
class Started:
    role: str
    subject: str
    cases: int


@dataclass(frozen=True)
class CaseJudged:
    case: Case
    exercised: Counter[str] = field(default_factory=Counter)
    broken: dict[str, Finding] = field(default_factory=dict)
    """By requirement, and not yet shrunk."""
    marks: frozenset[str] = frozenset()
    error: str | None = None
    """Why the case could not be judged."""
    hung: bool = False
    batch: int = 0
    written: bool = False
    """Whether a baseline knows the case by its name."""


Event = Started | CaseJudged | Finding | Report
