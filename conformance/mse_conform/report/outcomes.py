"""A report as test outcomes, for JUnit and pytest: one for each requirement, and one for the run as a whole.

Some outcome is a failure or an error exactly when the command would not exit 0.
"""

from enum import StrEnum
from typing import NamedTuple

from mse_conform.report import text
from mse_conform.runner.report import Finding, Report, Result, Status, Verdict

WHOLE_RUN = "run"


class Kind(StrEnum):
    PASSED = "passed"
    WARNED = "warned"
    KNOWN = "known"
    SKIPPED = "skipped"
    FAILED = "failed"
    ERROR = "error"


class Outcome(NamedTuple):
    kind: Kind
    summary: str = ""
    detail: str = ""


def outcomes(report: Report) -> dict[str, Outcome]:
    findings = {finding.requirement: finding for finding in report.findings}
    each = {result.id: _of_requirement(report, result, findings.get(result.id)) for result in report.requirements}
    return {**each, WHOLE_RUN: _of_whole_run(report, {outcome.kind for outcome in each.values()})}


def _of_requirement(report: Report, result: Result, finding: Finding | None) -> Outcome:
    summary = text.printable(result.reason, one_line=True)
    if finding:
        detail = f"{text.finding_heading(finding)}\n\n{text.finding_body(finding)}"
        if finding.known:
            return Outcome(Kind.KNOWN, text.printable(f"known: {finding.reason or summary}", one_line=True), detail)
        return Outcome(Kind.FAILED if finding.status is Status.FAIL else Kind.WARNED, summary, detail)
    if result.status is Status.PASS:
        return Outcome(Kind.PASSED)
    if result.known:
        return Outcome(Kind.KNOWN, summary)
    if result.level == "MUST" and result.status in (Status.ERROR, Status.NOT_EXERCISED):
        cause = text.printable(report.errors[0]) if report.errors else ""
        return Outcome(Kind.ERROR, f"could not judge: {summary}", f"Could not judge: {summary}.\n{cause}".strip())
    return Outcome(Kind.SKIPPED, f"{text.status_words(result.status)}: {summary}")


def _of_whole_run(report: Report, kinds: set[Kind]) -> Outcome:
    detail = text.printable("\n".join([*report.stale, *report.errors]))
    if report.stale:
        return Outcome(Kind.FAILED, "the baseline is stale", detail)
    if report.errors:
        return Outcome(Kind.ERROR, "the run met an error", detail)
    if report.verdict is Verdict.UNDECIDED and Kind.ERROR not in kinds:
        return Outcome(Kind.ERROR, "nothing was judged", "No requirement was exercised.")
    return Outcome(Kind.PASSED)
