"""Progress and colour on a terminal, plain text in a pipe."""

import os
from collections import defaultdict
from collections.abc import Iterable

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from mse_conform.report import text
from mse_conform.runner.events import CaseJudged, Event, Started
from mse_conform.runner.plan import LACKS
from mse_conform.runner.report import Finding, Report, Status, Verdict

_COLOURS = {Verdict.CONFORMS: "bold green", Verdict.FAILS: "bold red", Verdict.UNDECIDED: "bold yellow"}
_MOST_IDS_NAMED = 8
_FINDINGS_IN_VIEW = 3


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit 1 here. After `| head` the files are still owed, and so is the true exit code."""
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.file.fileno())
        self.quiet = True


def plain_console() -> Console:
    return _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def follow(events: Iterable[Event]) -> Report:
    console = plain_console()
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("starting", total=None)
        for event in events:
            if isinstance(event, Started):
                progress.update(task, total=event.cases, description=event.role)
            elif isinstance(event, CaseJudged):
                progress.advance(task)
            elif isinstance(event, Report):
                report = event
    return report


def show_report(console: Console, report: Report, *, verbose: bool = False) -> None:
    if verbose:
        for result in report.requirements:
            note = f"{result.exercised:,} times" if result.status is Status.PASS else result.reason
            console.print(text.printable(f"{result.status:<14}  {result.id}  {result.title} ({note})", one_line=True))
        for waiver in report.waived:
            console.print(f"{'waived':<14}  {waiver.name} ({waiver.times:,} times)  {waiver.ruling}")
        console.print()
    for finding in report.findings:
        show_finding(console, finding)
    if len(report.findings) > _FINDINGS_IN_VIEW:
        for finding in report.findings:
            console.print(text.printable(text.index_line(finding), one_line=True))
        console.print()
    for heading, messages in text.complaints(report).items():
        console.print(heading.upper(), style="bold yellow" if heading in ("Error", "Note") else "bold red")
        console.print(text.indented("\n".join(messages)), end="\n\n")
    console.print(text.verdict_line(report), style=_COLOURS[report.verdict])
    if report.cases or report.left_out:
        console.print(f"  {text.counts_line(report)}")
        if reached := text.coverage_line(report):
            console.print(f"  Reached {reached}.")
        for line in filter(None, (text.lines_line(report), text.waived_line(report))):
            console.print(f"  {line}")
        _show_gaps(console, report)
        if verbose:
            _show_lacking(console, report)


def show_finding(console: Console, finding: Finding) -> None:
    colour = "magenta" if finding.known else "red" if finding.status is Status.FAIL else "yellow"
    console.print(text.finding_heading(finding), style=f"bold {colour}")
    console.print(f"\n{text.finding_body(finding)}\n")


def _show_gaps(console: Console, report: Report) -> None:
    for why in report.left_out:
        console.print(text.indented(f"Partial: {why}."))
    gaps: dict[str, list[str]] = defaultdict(list)
    for result in report.requirements:
        if result.status is Status.NOT_EXERCISED:
            gaps[result.reason].append(result.id)
    for reason, ids in gaps.items():
        named = ", ".join(ids[:_MOST_IDS_NAMED]) + (", ..." if len(ids) > _MOST_IDS_NAMED else "")
        console.print(text.indented(f"Not exercised, as {reason}: {named}"))


def _show_lacking(console: Console, report: Report) -> None:
    reasons = [result.reason for result in report.requirements if result.status is Status.NOT_APPLICABLE]
    if lacking := dict.fromkeys(name for reason in reasons for name in reason.removeprefix(LACKS).split(", ")):
        console.print(f"  Not applicable, for want of these optional capabilities: {', '.join(lacking)}.")
