"""Writing a baseline from what a run found."""

from collections.abc import Collection, Iterator
from pathlib import Path

from mse_conform.runner.baseline import Baseline, Entry, baseline_as_yaml, read_baseline
from mse_conform.runner.breach import Breach, Origin
from mse_conform.runner.causes import Cause, causes_of
from mse_conform.runner.known import FIXED, Extent
from mse_conform.runner.output import write_text
from mse_conform.runner.plan import Plan
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Suite
from mse_conform.runner.tally import Tally


def earlier_baseline(file: Path, suite: Suite) -> Baseline:
    """What is about to be replaced. A file that is no baseline of this role is refused, and so is not lost."""
    return read_baseline(file, suite) if file.is_file() and file.stat().st_size else Baseline()


def write_baseline(file: Path, suite: Suite, plan: Plan, tally: Tally, has: Collection[str], seen: str) -> None:
    """Keep every reason, and every entry that this run could not put to the test."""
    earlier = earlier_baseline(file, suite)
    failures = [breach for breach in tally.breaches if breach.finding.status is Status.FAIL]
    kept = [entry for entry in earlier.known if _is_untested(entry, plan, tally, failures, seen)]
    taken = {symptom for entry in kept for symptom in entry.symptoms}
    known = [*kept, *(_entry(own, earlier, tally, seen) for own in _bugs(failures, tally.cases, taken))]
    # Only written cases count, since another seed may not come as far as this one did.
    blocked = [
        name
        for name, row in suite.requirements.items()
        if known and row.level == "MUST" and name not in tally.surely_exercised
        if name in plan.owed or name in earlier.blocked
    ]
    write_text(file, baseline_as_yaml(suite, Baseline(str(file), tuple(known), tuple(blocked), tuple(sorted(has)))))


def _is_untested(entry: Entry, plan: Plan, tally: Tally, failures: list[Breach], seen: str) -> bool:
    if not plan.scope.issuperset(entry.breaks or [entry.requirement]):
        return True
    if entry.case:
        return entry.case not in tally.played[Origin.WRITTEN] and (entry.case in plan.written or not plan.generates)
    if entry.cases:
        played = (
            Extent.parse(text).cases == Extent.of((), tally.played[Origin(origin)]).cases
            for origin, text in entry.cases.items()
        )
        return not (plan.generates or all(played))
    shows = any(
        each.symptom in entry.symptoms if entry.breaks else each.finding.requirement == entry.requirement
        for each in failures
    )
    return not (shows or (plan.generates and entry.seen in ("", seen)))


def _bugs(failures: list[Breach], cases: int, taken: Collection[object]) -> Iterator[list[Breach]]:
    """The breaches of each cause. A symptom belongs to one entry, the first that has it."""
    left = [breach for breach in failures if breach.symptom not in taken]
    for cause in causes_of(left, cases, for_baseline=True):
        symptoms = {breach.symptom for breach in cause.breaches}
        if own := sorted((breach for breach in left if breach.symptom in symptoms), key=lambda breach: breach.rank):
            yield own
        left = [breach for breach in left if breach.symptom not in symptoms]


def _entry(breaches: list[Breach], earlier: Baseline, tally: Tally, seen: str) -> Entry:
    fixed = [breach for breach in breaches if breach.origin in FIXED]
    # In a generated case, an entry covers its requirements whatever the symptom, and all that comes after them.
    covered = {breach.finding.requirement for breach in fixed}
    listed = Cause(each for each in breaches if each.finding.requirement in covered) if fixed else None
    others = (each for each in breaches if each.finding.requirement not in covered)
    unlisted = [each for each in others if not (listed and listed.precedes(each))]
    symptoms = dict.fromkeys(breach.symptom for breach in (*fixed, *unlisted))
    breaks: dict[str, list[str]] = {}
    for requirement, cause in symptoms:
        breaks.setdefault(requirement, []).append(cause)
    there = {origin: [breach for breach in fixed if breach.origin is origin] for origin in FIXED}
    cases = {str(origin): str(Extent.of(own, tally.played[origin])) for origin, own in there.items() if own}
    same = [
        old for old in earlier.known if old.symptoms & set(symptoms) or (not old.breaks and old.requirement in breaks)
    ]
    reason = "; ".join(dict.fromkeys(old.reason for old in same if old.reason))
    return Entry(next(iter(breaks)), None, reason, "" if cases else seen, None, breaks, cases)
