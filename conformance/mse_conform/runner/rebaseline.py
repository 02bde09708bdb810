"""Writing a baseline from what a run found."""

from pathlib import Path

from mse_conform.runner.baseline import Baseline, Entry, baseline_as_yaml, read_baseline
from mse_conform.runner.output import write_text
from mse_conform.runner.plan import Plan
from mse_conform.runner.suite import Suite
from mse_conform.runner.tally import Tally


def earlier_baseline(file: Path, suite: Suite) -> Baseline:
    """What is about to be replaced. A file that is no baseline of this role is refused, and so is not lost."""
    return read_baseline(file, suite) if file.is_file() and file.stat().st_size else Baseline()


def write_baseline(file: Path, suite: Suite, plan: Plan, tally: Tally, seen: str) -> None:
    """Keep every reason, and every entry that this run could not put to the test."""
    earlier = earlier_baseline(file, suite)
    musts = [name for name, row in suite.requirements.items() if row.level == "MUST"]
    written = {requirement for requirement, case in tally.breaches if case}

    def entry(requirement: str, case: str | None) -> Entry:
        before = earlier.entry_for(requirement, case)
        return Entry(requirement, case, before.reason if before else "", "" if case else seen)

    def untested(entry: Entry) -> bool:
        if entry.requirement not in plan.scope:
            return True
        if entry.case is None:
            return entry.requirement not in written and not (plan.generates and entry.seen in ("", seen))
        return entry.case not in tally.played and (entry.case in plan.written or not plan.generates)

    entries = {(old.requirement, old.case): old for old in earlier.known if untested(old)}
    entries |= {key: entry(*key) for key in tally.breaches if key[0] in musts and (key[1] or key[0] not in written)}
    order = list(suite.requirements)
    known = sorted(entries.values(), key=lambda entry: (order.index(entry.requirement), entry.case or ""))
    # Only written cases count, since another seed may not come as far as this one did.
    blocked = [
        name
        for name in musts
        if known and name not in tally.surely_exercised and (name in plan.owed or name in earlier.blocked)
    ]
    write_text(file, baseline_as_yaml(suite, Baseline(str(file), tuple(known), tuple(blocked))))
