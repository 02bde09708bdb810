"""Adding judged cases up to a status for every requirement, and to a verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from mse_conform.runner.events import CaseJudged
from mse_conform.runner.plan import Plan
from mse_conform.runner.report import Finding, Result, Status, Verdict
from mse_ref.spec import Requirement

_MOST_ERRORS = 3


@dataclass
class Tally:
    exercised: Counter[str] = field(default_factory=Counter)
    findings: dict[str, Finding] = field(default_factory=dict)
    """The first breach of each requirement."""
    marks: set[str] = field(default_factory=set)
    errors: list[str] = field(default_factory=list)
    cases: int = 0
    steps: int = 0
    hung: bool = False

    def add(self, outcome: CaseJudged) -> None:
        self.cases += 1
        self.steps += len(outcome.case.steps)
        self.exercised.update(outcome.exercised)
        self.marks |= outcome.marks
        self.hung |= outcome.hung
        for name, finding in outcome.broken.items():
            self.findings.setdefault(name, finding)
        if outcome.error:
            self.errors.append(f"case {outcome.case.name}: {outcome.error}")

    @property
    def hopeless(self) -> bool:
        """Going on would only repeat the trouble, and each hang costs a whole deadline."""
        return self.hung or len(self.errors) >= _MOST_ERRORS

    @property
    def failed(self) -> bool:
        return any(finding.status is Status.FAIL for finding in self.findings.values())

    def result(self, requirement: Requirement, plan: Plan) -> Result:
        status, reason = self._status(requirement.id, plan)
        return Result(
            requirement.id, requirement.level, status, requirement.title, self.exercised[requirement.id], reason
        )

    def _status(self, name: str, plan: Plan) -> tuple[Status, str]:
        if name in self.findings:
            return self.findings[name].status, self.findings[name].message
        if name in plan.excused:
            return plan.excused[name]
        if self.exercised[name]:
            return Status.PASS, ""
        if self.errors:
            return Status.ERROR, "the run met an error before this was exercised"
        if name in plan.owed:
            return Status.NOT_EXERCISED, "the subject never came to a point where this could be judged"
        return Status.OUT_OF_SCOPE, "the played cases cannot show this"


def verdict_on(results: Sequence[Result], errors: Sequence[str]) -> Verdict:
    if any(result.status is Status.FAIL for result in results):
        return Verdict.FAILS
    unjudged = any(result.level == "MUST" and result.status is Status.NOT_EXERCISED for result in results)
    judged = any(result.status in (Status.PASS, Status.WARN) for result in results)
    return Verdict.UNDECIDED if errors or unjudged or not judged else Verdict.CONFORMS
