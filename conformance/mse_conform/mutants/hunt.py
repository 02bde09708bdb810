"""Running a role's suite on its mutants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from mse_conform.mutants.registry import Mutant
from mse_conform.mutants.workers import in_order
from mse_conform.runner.case import Case
from mse_conform.runner.plan import Options, scenarios
from mse_conform.runner.report import Report, Status, Verdict
from mse_conform.runner.run import report_of
from mse_conform.runner.suite import Suite
from mse_conform.suites import suite_for
from mse_ref.spec import Json


@dataclass(frozen=True)
class Fate:
    mutant: Mutant
    as_expected: bool
    outcome: str
    """What the suite said, in a line."""
    check: str | None = None
    case: str | None = None

    def to_json(self) -> Json:
        mutant = self.mutant
        return {
            "name": mutant.name,
            "about": mutant.about,
            "expects": mutant.expects,
            "requirement": mutant.requirement,
            "blind": mutant.blind,
            "asExpected": self.as_expected,
            "outcome": self.outcome,
            "check": self.check,
            "case": self.case,
        }


def hunt(role: str, mutants: Sequence[Mutant], options: Options, jobs: int = 1) -> Iterator[Fate]:
    return in_order(partial(fate_of, role, options), mutants, jobs)


def fate_of(role: str, options: Options, mutant: Mutant) -> Fate:
    suite, options = suite_for(role), replace(options, shrink=False, fail_fast=True)
    if mutant.expects == "fail":
        # One breach settles it, most often in a case written for it, which spares making up the others.
        is_narrowed = bool(options.only or options.cases)
        options = replace(options, only=(str(mutant.requirement), *options.only))
        aimed = tuple(case for case in _scenarios(role) if mutant.requirement in case.shows)
        if not is_narrowed and (fate := _tried(suite, replace(options, cases=aimed), mutant)).as_expected:
            return fate
    elif mutant.expects == "warn" and suite.quick_warnings and options.profile == "default":
        options = replace(options, profile="quick")
    return _tried(suite, options, mutant)


@cache
def _scenarios(role: str) -> list[Case]:
    return scenarios(suite_for(role))


def _tried(suite: Suite, options: Options, mutant: Mutant) -> Fate:
    report = report_of(suite, mutant.target, options)
    everything = (each for finding in report.findings for each in (finding, *finding.also))
    found = next((finding for finding in everything if finding.requirement == mutant.requirement), None)
    if mutant.expects == "pass":
        quiet = report.verdict is Verdict.CONFORMS and not report.findings
        return Fate(mutant, quiet, "passes" if quiet else _summary(report))
    wanted = {Verdict.FAILS if mutant.expects == "fail" else Verdict.CONFORMS}
    if options.only and not report.errors:  # Chosen cases need not exercise all that they were written for.
        wanted.add(Verdict.UNDECIDED)
    if found is None or found.status is not Status(mutant.expects) or report.verdict not in wanted:
        return Fate(mutant, False, _summary(report))
    checks = ", ".join(check.__name__ for name, check in suite.checks if name == found.requirement)
    return Fate(mutant, True, found.message, checks or None, found.case.name if found.case else None)


def unguarded(suite: Suite, mutants: Sequence[Mutant]) -> list[str]:
    """The observable MUSTs that no mutant is meant to break."""
    aimed = {mutant.requirement for mutant in mutants if mutant.expects == "fail"}
    musts = [row for row in suite.requirements.values() if row.level == "MUST" and not row.unobservable]
    return [row.id for row in musts if row.id not in aimed]


def _summary(report: Report) -> str:
    said = [f"{finding.requirement}: {finding.message}" for finding in report.findings]
    idle = [result.id for result in report.requirements if result.status is Status.NOT_EXERCISED]
    unexercised = [f"not exercised: {', '.join(idle)}"] if idle else []
    return "; ".join([*said, *report.errors] or unexercised) or "survives"
