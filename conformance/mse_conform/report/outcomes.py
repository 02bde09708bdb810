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
    applies: bool = True
    """False for a requirement of a capability that the subject lacks."""


def outcomes(report: Report) -> dict[str, Outcome]:
    each = {result.id: _of_requirement(report, result) for result in report.requirements}
    return {**each, WHOLE_RUN: _of_whole_run(report, {outcome.kind for outcome in each.values()})}


def _told(requirement: str, finding: Finding) -> list[str]:
    """A cause is told once, under the requirement that it leads with. The others point there."""
    if finding.requirement == requirement:
        return [f"{text.finding_heading(finding)}\n\n{text.finding_body(finding)}"]
    pointer = f"  The cause is told under {finding.requirement}: {finding.message}"
    return [
        text.printable(f"{text.finding_heading(other)}\n\n  {other.message}\n{pointer}")
        + text.printable(f"\n  Replay: {other.replay}") * bool(other.replay)
        for other in finding.also
        if other.requirement == requirement
    ][:1]


def _of_requirement(report: Report, result: Result) -> Outcome:
    summary = text.printable(result.reason, one_line=True)
    if told := [(finding, part) for finding in report.findings for part in _told(result.id, finding)]:
        finding, detail = told[0][0], "\n\n".join(part for _, part in told)
        if finding.known:
            return Outcome(Kind.KNOWN, text.printable(f"known: {finding.reason or summary}", one_line=True), detail)
        return Outcome(Kind.FAILED if result.status is Status.FAIL else Kind.WARNED, summary, detail)
    if result.status is Status.PASS:
        return Outcome(Kind.PASSED)
    if result.known:
        return Outcome(Kind.KNOWN, summary)
    if result.level == "MUST" and result.status in (Status.ERROR, Status.NOT_EXERCISED):
        cause = text.printable(report.errors[0]) if report.errors else ""
        return Outcome(Kind.ERROR, f"could not judge: {summary}", f"Could not judge: {summary}.\n{cause}".strip())
    applies = result.status is not Status.NOT_APPLICABLE
    return Outcome(Kind.SKIPPED, f"{text.status_words(result.status)}: {summary}", applies=applies)


def _of_whole_run(report: Report, kinds: set[Kind]) -> Outcome:
    detail = text.printable("\n".join(message for messages in text.complaints(report).values() for message in messages))
    if report.stale or report.lost:
        return Outcome(Kind.FAILED, "the baseline is stale" if report.stale else "a capability is lost", detail)
    if report.errors:
        return Outcome(Kind.ERROR, "the run met an error", detail)
    if report.verdict is Verdict.UNDECIDED and Kind.ERROR not in kinds:
        return Outcome(Kind.ERROR, "nothing was judged", "No requirement was exercised.")
    return Outcome(Kind.PASSED)
