"""What the runner tells its reporters, in this order: Started, CaseJudged..., Report."""

from collections import Counter
from dataclasses import dataclass, field

from mse_conform.runner.breach import Breach, Origin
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
    breaches: tuple[Breach, ...] = ()
    """One of each kind, the earliest first."""
    marks: frozenset[str] = frozenset()
    waived: Counter[str] = field(default_factory=Counter)
    error: str | None = None
    """Why the case could not be judged."""
    hung: bool = False
    batch: int = 0
    origin: Origin = Origin.GENERATED

    @property
    def broken(self) -> dict[str, Finding]:
        """The earliest breach of each requirement."""
        return {breach.finding.requirement: breach.finding for breach in reversed(self.breaches)}


Event = Started | CaseJudged | Report
