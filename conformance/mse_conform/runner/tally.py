"""Adding judged cases up to a status for every requirement, and to a verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mse_conform.runner.baseline import Baseline
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.plan import STOPPED_EARLY, Plan
from mse_conform.runner.report import Finding, Result, Status, Verdict
from mse_ref.spec import Requirement

_MOST_ERRORS = 3


class Breach(NamedTuple):
    batch: int
    """Its place in the whole run, which decides between shards."""
    finding: Finding


@dataclass
class Tally:
    baseline: Baseline = field(default_factory=Baseline)
    exercised: Counter[str] = field(default_factory=Counter)
    surely_exercised: set[str] = field(default_factory=set)
    """By written cases, and so on every seed."""
    played: set[str] = field(default_factory=set)
    """The written cases that were judged."""
    breaches: dict[tuple[str, str | None], Breach] = field(default_factory=dict)
    """By requirement and written case. None stands for all other cases, of which the first is kept."""
    findings: dict[str, Finding] = field(default_factory=dict)
    """The first new breach of each requirement, or else its first known one."""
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
        for finding in outcome.broken.values():
            self.add_breach(outcome.case.name if outcome.written else None, Breach(outcome.batch, finding))
        if outcome.error:
            self.errors.append(f"case {outcome.case.name}: {outcome.error}")
        elif outcome.written and outcome.exercised:
            self.played.add(outcome.case.name)
            self.surely_exercised.update(outcome.exercised)

    def add_breach(self, case: str | None, breach: Breach) -> None:
        name = breach.finding.requirement
        self.breaches.setdefault((name, case), breach)
        entry, chosen = self.baseline.entry_for(name, case), self.findings.get(name)
        if chosen is None or (chosen.known and not entry):
            self.findings[name] = replace(breach.finding, known=bool(entry), reason=entry.reason if entry else "")

    def refine(self, finding: Finding) -> None:
        """Put a shrunk or saved finding in place of the one that it came from."""
        name, before = finding.requirement, self.findings[finding.requirement]
        self.findings[name] = finding
        for key, breach in self.breaches.items():
            if key[0] == name and breach.finding.case is before.case:
                self.breaches[key] = breach._replace(finding=finding)

    @property
    def hopeless(self) -> bool:
        """Going on would only repeat the trouble, and each hang costs a whole deadline."""
        return self.hung or len(self.errors) >= _MOST_ERRORS

    @property
    def failed(self) -> bool:
        return any(finding.status is Status.FAIL and not finding.known for finding in self.findings.values())

    def stale(self, plan: Plan) -> list[str]:
        return [
            f"{self.baseline.file}:{entry.line}: {entry.case} no longer breaks {entry.requirement}; remove this entry"
            for entry in self.baseline.known
            if entry.case in self.played
            and entry.requirement in plan.scope
            and (entry.requirement, entry.case) not in self.breaches
        ]

    def result(self, requirement: Requirement, plan: Plan) -> Result:
        name = requirement.id
        status, reason = self._status(name, plan)
        known = name in self.findings and self.findings[name].known
        if status is Status.NOT_EXERCISED and name in self.baseline.blocked and self.baseline.known:
            known, reason = True, "a known failure blocks this"
        return Result(name, requirement.level, status, requirement.title, self.exercised[name], reason, known)

    def _status(self, name: str, plan: Plan) -> tuple[Status, str]:
        if name in self.findings:
            return self.findings[name].status, self.findings[name].message
        if name in plan.excused:
            return plan.excused[name]
        if self.exercised[name]:
            return Status.PASS, ""
        if self.errors:
            return Status.ERROR, "the run met an error before this was exercised"
        if name in plan.owed and STOPPED_EARLY in plan.left_out:
            return Status.NOT_EXERCISED, STOPPED_EARLY
        if name in plan.owed:
            return Status.NOT_EXERCISED, "the subject never came to a point where this could be judged"
        return Status.OUT_OF_SCOPE, "the played cases cannot show this"


def verdict_on(results: Sequence[Result], errors: Sequence[str], stale: Sequence[str] = ()) -> Verdict:
    new = [result for result in results if not result.known]
    if stale or any(result.status is Status.FAIL for result in new):
        return Verdict.FAILS
    unjudged = any(result.level == "MUST" and result.status is Status.NOT_EXERCISED for result in new)
    judged = any(result.exercised or result.status is Status.WARN for result in results)
    return Verdict.UNDECIDED if errors or unjudged or not judged else Verdict.CONFORMS
