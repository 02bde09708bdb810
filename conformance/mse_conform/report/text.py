"""Findings and verdicts as plain text. Whatever a subject said stays text: it cannot steer a terminal."""

import re
from collections import Counter
from collections.abc import Iterable

from rich.cells import cell_len

from mse_conform.runner.report import Finding, Report, Status, Verdict

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 44


def printable(text: str, *, one_line: bool = False) -> str:
    shown = _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
    return shown.replace("\n", "\\n") if one_line else shown


def indented(text: str) -> str:
    return "\n".join(f"  {line}" for line in printable(text).split("\n"))


def finding_heading(finding: Finding) -> str:
    return f"{'KNOWN' if finding.known else finding.status.upper()}  {finding.requirement}  {finding.title}"


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.known, finding.status is not Status.FAIL))


def status_words(status: str, known: bool = False) -> str:
    return status.replace("_", " ") + " (known)" * known


def finding_body(finding: Finding) -> str:
    source_width = max((len(line.source) for line in finding.lines), default=0)
    target_width = max((len(line.target) for line in finding.lines), default=0)
    texts = [printable(line.text, one_line=True) for line in finding.lines]
    noted = [cell_len(text) for text, line in zip(texts, finding.lines, strict=True) if line.detail or line.marked]
    text_width = min(max(noted, default=0), _WIDEST_COLUMN)
    rows = []
    for number, (text, line) in enumerate(zip(texts, finding.lines, strict=True), 1):
        ends = f"{line.source:<{source_width}} -> {line.target:<{target_width}}"
        if line.source == line.target:
            ends = line.source.ljust(len(ends))
        pointer = f"<-- {finding.message}" if line.marked else ""
        detail = "" if pointer.endswith(f" {line.detail}") else line.detail
        remarks = printable(f"{detail}  {pointer}".strip(), one_line=True)
        rows.append(f"{number:>3}  {ends}  {text}{' ' * (text_width - cell_len(text))}  {remarks}".rstrip())
    if not any(line.marked for line in finding.lines):
        rows += [""] * bool(rows) + [indented(finding.message)]
    notes = {"Known": finding.reason, "Fix": finding.fix, "Case": finding.case and finding.case.name}
    notes["Replay"] = finding.replay
    return printable("\n".join([*rows, "", *(indented(f"{label}: {note}") for label, note in notes.items() if note)]))


def verdict_words(report: Report) -> str:
    if report.verdict is Verdict.CONFORMS and any(row.known and row.level == "MUST" for row in report.requirements):
        return "NO NEW FAILURES" + " (partial)" * (len(report.left_out) > 1)
    word = {Verdict.CONFORMS: "CONFORMS", Verdict.FAILS: "FAILS", Verdict.UNDECIDED: "COULD NOT JUDGE"}[report.verdict]
    return word + " (partial)" * bool(report.left_out)


def verdict_line(report: Report) -> str:
    return f"{verdict_words(report)}  {report.role}: {printable(report.subject, one_line=True)}"


def counts_line(report: Report) -> str:
    counts = Counter((result.status, result.known) for result in report.requirements)
    kinds = [(status, known) for status in Status for known in (False, True)]
    statuses = ", ".join(f"{counts[kind]} {status_words(*kind)}" for kind in kinds if counts[kind])
    return f"{statuses}; {_counted(report.cases, 'case')}, {_counted(report.steps, 'step')}, {report.seconds:.1f} s"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def coverage_line(report: Report) -> str:
    machines = report.coverage["machines"].values()
    reached = {
        "states": [hit for machine in machines for hit in machine["states"].values()],
        "transitions": [row["reached"] for machine in machines for row in machine["transitions"]],
        "codes": [hit for codes in report.coverage["codes"].values() for hit in codes.values()],
    }
    return ", ".join(f"{sum(hits)}/{len(hits)} {name}" for name, hits in reached.items() if hits)
