"""Adding judged cases up to a status for every requirement, and to a verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from mse_conform.runner.baseline import Baseline, Entry
from mse_conform.runner.breach import Breach, Origin
from mse_conform.runner.causes import Cause, causes_of
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.known import FIXED, Knowledge
from mse_conform.runner.lines import SourceFile
from mse_conform.runner.plan import STOPPED_EARLY, Plan
from mse_conform.runner.report import Finding, Result, Status, Verdict
from mse_ref.spec import Requirement

_MOST_ERRORS = 3


@dataclass
class Tally:
    baseline: Baseline = field(default_factory=Baseline)
    exercised: Counter[str] = field(default_factory=Counter)
    surely_exercised: set[str] = field(default_factory=set)
    """By written cases, and so on every seed."""
    played: dict[Origin, set[str]] = field(default_factory=lambda: {origin: set() for origin in FIXED})
    """The fixed cases that were judged."""
    breaches: list[Breach] = field(default_factory=list)
    unrepeated: dict[str, str] = field(default_factory=dict)
    """By requirement: a breach that a fresh process did not show again."""
    marks: set[str] = field(default_factory=set)
    waived: Counter[str] = field(default_factory=Counter)
    lines: tuple[SourceFile, ...] = ()
    errors: list[str] = field(default_factory=list)
    cases: int = 0
    steps: int = 0
    hung: bool = False
    failed: bool = False
    """Whether a MUST has been broken in a way that the baseline does not list."""

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(self.baseline)

    def add(self, outcome: CaseJudged) -> None:
        self.cases += 1
        self.steps += len(outcome.case.steps)
        self.exercised.update(outcome.exercised)
        self.marks |= outcome.marks
        self.waived.update(outcome.waived)
        self.hung |= outcome.hung
        for breach in outcome.breaches:
            breach.case, breach.origin, breach.batch = outcome.case.name, outcome.origin, outcome.batch
        self.add_breaches(outcome.breaches)
        if outcome.error:
            self.errors.append(f"case {outcome.case.name}: {outcome.error}")
        elif outcome.origin in FIXED:
            self.played[outcome.origin].add(outcome.case.name)
        if outcome.origin is Origin.WRITTEN:
            self.surely_exercised.update(outcome.exercised)

    def add_breaches(self, breaches: Sequence[Breach]) -> None:
        """Those of one case, the earliest first."""
        self.breaches += breaches
        self.knowledge.learn(breaches)
        self.failed |= any(
            each.finding.status is Status.FAIL and each not in self.knowledge.entry_of for each in breaches
        )

    @property
    def hopeless(self) -> bool:
        """Going on would only repeat the trouble, and each hang costs a whole deadline."""
        return self.hung or len(self.errors) >= _MOST_ERRORS

    @property
    def new(self) -> list[Breach]:
        return [breach for breach in self.breaches if breach not in self.knowledge.entry_of]

    def findings(self) -> list[Finding]:
        """One for each new cause, and then one for each known one."""
        listed: dict[object, tuple[Entry, list[Breach]]] = {}
        for breach in self.breaches:
            if entry := self.knowledge.entry_of.get(breach):
                listed.setdefault(entry if entry.breaks else entry.requirement, (entry, []))[1].append(breach)
        known = sorted(((Cause(own), entry) for entry, own in listed.values()), key=lambda pair: pair[0].rank)
        return [*map(self._finding, causes_of(self.new, self.cases)), *(self._finding(*pair) for pair in known)]

    def _finding(self, cause: Cause, entry: Entry | None = None) -> Finding:
        first, *others = (replace(self._told(breach), known=bool(entry)) for breach in cause.examples)
        shown = first if entry else cause.first.confirmed or first
        also = tuple(replace(other, lines=(), rule="", source="") for other in others)
        return replace(
            shown, reason=entry.reason if entry else "", cases=min(len(cause.cases), max(1, self.cases)), also=also
        )

    def _told(self, breach: Breach) -> Finding:
        """A shard hands over the whole story of only its best breach of each kind."""
        if breach.finding.title:
            return breach.finding
        return next(other.finding for other in self.breaches if other.kind == breach.kind and other.finding.title)

    def result(self, requirement: Requirement, plan: Plan, findings: Sequence[Finding]) -> Result:
        name = requirement.id
        found = next((each for top in findings for each in (top, *top.also) if each.requirement == name), None)
        status, reason = (found.status, found.message) if found else self._status(name, plan)
        known = bool(found and found.known)
        if status is Status.NOT_EXERCISED and name in self.baseline.blocked and self.baseline.known:
            known, reason = True, "a known failure blocks this"
        return Result(name, requirement.level, status, requirement.title, self.exercised[name], reason, known)

    def _status(self, name: str, plan: Plan) -> tuple[Status, str]:
        if name in self.unrepeated:
            return Status.ERROR, self.unrepeated[name]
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


def verdict_on(results: Sequence[Result], errors: Sequence[str], changed: Sequence[str] = ()) -> Verdict:
    """`changed` is what a baseline or the settings say, and no longer holds."""
    new = [result for result in results if not result.known]
    if changed or any(result.status is Status.FAIL for result in new):
        return Verdict.FAILS
    unjudged = any(result.level == "MUST" and result.status is Status.NOT_EXERCISED for result in new)
    judged = any(result.exercised or result.status is Status.WARN for result in results)
    return Verdict.UNDECIDED if errors or unjudged or not judged else Verdict.CONFORMS
