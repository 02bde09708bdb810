"""Findings and verdicts as plain text. Whatever a subject said stays text: it cannot steer a terminal."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len

from mse_conform.runner.case import Case
from mse_conform.runner.narration import brief
from mse_conform.runner.report import Finding, Report, Status, Verdict
from mse_ref.spec import Json

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 44
_MOST_STEPS = 30
_MOST_BENEATH = 12


def printable(text: str, *, one_line: bool = False) -> str:
    shown = _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
    return shown.replace("\n", "\\n") if one_line else shown


def indented(text: str) -> str:
    return "\n".join(f"  {line}" for line in printable(text).split("\n"))


def finding_heading(finding: Finding) -> str:
    return f"{'KNOWN' if finding.known else finding.status.upper()}  {finding.requirement}  {finding.title}"


def index_line(finding: Finding) -> str:
    others = dict.fromkeys(other.requirement for other in finding.also if other.requirement != finding.requirement)
    status = "known" if finding.known else finding.status
    return f"{status:<5}  {finding.requirement}  {finding.message[:100]}" + f" (and {', '.join(others)})" * bool(others)


def beneath(other: Finding) -> str:
    return f"{other.requirement} ({'known' if other.known else other.status}): {other.message}"


def notes_on(finding: Finding) -> dict[str, str]:
    """What follows a finding's story, in every format."""
    case = finding.case
    shown_by = f" (one of {finding.cases:,} that show it)" * (finding.cases > 1)
    notes = {
        "Known": finding.reason,
        "Where": ", from ".join(finding.where),
        "Fix": finding.fix,
        "Rule": f"{finding.rule} [{finding.source}]" * bool(finding.source),
        "Case": case and case.name + shown_by,
        "Steps": case and _steps(case),
        "Replay": finding.replay,
    }
    return {label: note for label, note in notes.items() if note}


def _steps(case: Case) -> str:
    def told(name: str, fields: Json) -> str:
        values = (f"{key}={brief(value, 120)}" for key, value in fields.items() if key not in ("do", "expect"))
        return " ".join([name, *values])

    steps = [told(step["do"], step) for step in case.steps]
    counted = [step + f" (x{count})" * (count > 1) for step, same in groupby(steps) for count in [len(list(same))]]
    more = [f"and {len(counted) - _MOST_STEPS} more"] * (len(counted) > _MOST_STEPS)
    return "; ".join([*[told("setup", case.setup)] * bool(case.setup), *counted[:_MOST_STEPS], *more])


def losses(report: Report) -> list[str]:
    return [
        f"the subject has lost the capability {name}; if that is meant, take it out of the settings or baseline"
        for name in report.lost
    ]


def complaints(report: Report) -> dict[str, Sequence[str]]:
    """What a run has to say besides its findings, by heading."""
    said = {
        "Error": report.errors,
        "Stale baseline": report.stale,
        "Lost capability": losses(report),
        "Note": report.notes,
    }
    return {heading: messages for heading, messages in said.items() if messages}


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
        detail = f"{detail} ({line.tampering})" if line.tampering else detail
        remarks = printable(f"{detail}  {pointer}".strip(), one_line=True)
        rows.append(f"{number:>3}  {ends}  {text}{' ' * (text_width - cell_len(text))}  {remarks}".rstrip())
    if not any(line.marked for line in finding.lines):
        rows += [""] * bool(rows) + [indented(finding.message)]
    also = [f"  Also: {printable(beneath(other), one_line=True)}" for other in finding.also[:_MOST_BENEATH]]
    if rest := finding.also[_MOST_BENEATH:]:
        also.append(f"  Also: {len(rest)} more, of {', '.join(dict.fromkeys(other.requirement for other in rest))}")
    notes = [indented(f"{label}: {note}") for label, note in notes_on(finding).items()]
    return printable("\n".join([*rows, "", *also, *notes]))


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
    findings = f"{_counted(len(report.findings), 'finding')}, " * bool(report.findings)
    played = f"{_counted(report.cases, 'case')}, {_counted(report.steps, 'step')}"
    return f"{statuses}; {findings}{played}, {report.seconds:.1f} s"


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


def lines_line(report: Report) -> str:
    ran, total = sum(file.ran for file in report.lines), sum(file.total for file in report.lines)
    return f"Ran {100 * ran // total}% of the subject's own lines ({ran:,} of {total:,})." if total else ""


def waived_line(report: Report) -> str:
    commonest = sorted(report.waived, key=lambda waiver: -waiver.times)
    counts = ", ".join(f"{waiver.name} {waiver.times:,}" for waiver in commonest)
    return f"Waived: {counts}." if counts else ""
