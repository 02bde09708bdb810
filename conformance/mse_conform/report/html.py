"""One self-contained page. It loads nothing, and its policy lets only its own script run."""

import base64
import hashlib
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from mse_conform.report import text
from mse_conform.report.machine_diagram import diagram
from mse_conform.runner.lines import SourceFile
from mse_conform.runner.narration import Line
from mse_conform.runner.report import Finding, Report, Result, Status

_PAGE = Path(__file__).parent / "page"
_MOST_FILES, _MOST_LINES = 100, 3000


class Arrow(NamedTuple):
    line: Line
    left: int
    """The grid line of its left end. Each party has two columns, with its lifeline between them."""
    right: int
    direction: str


def as_html(report: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script, style = ((_PAGE / name).read_text(encoding="utf-8") for name in ("filter.js", "style.css"))
    counts = Counter(map(_shown_status, report.requirements))
    order = [Status.FAIL, Status.ERROR, Status.NOT_EXERCISED, Status.WARN, "known", *Status]
    return environment.get_template("report.html").render(
        report=report,
        text=text,
        counts={status: counts[status] for status in order if counts[status]},
        shown_status=_shown_status,
        sequence=_sequence,
        first_finding={
            each.requirement: number
            for number, finding in reversed(list(enumerate(report.findings, 1)))
            for each in (finding, *finding.also)
        },
        unrun=_unrun(report),
        machines={name: diagram(machine) for name, machine in report.coverage["machines"].items()},
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _unrun(report: Report) -> list[tuple[SourceFile, list[tuple[int, str]]]]:
    """The files that miss most, each with the lines that fit its share of the page."""
    files = sorted(report.lines, key=lambda file: -len(file.missed))[:_MOST_FILES]
    room, shown = _MOST_LINES, []
    for left, file in zip(range(len(files), 0, -1), reversed(files), strict=True):
        rows = list(file.missed.items())[: room // left]
        room -= len(rows)
        shown.append((file, rows))
    return sorted(shown, key=lambda pair: pair[0].file)


def _as_text(value: Any) -> Any:
    return text.printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _shown_status(row: Result | Finding) -> str:
    return "known" if row.known else row.status.value


def _sequence(finding: Finding) -> tuple[list[str], list[Arrow]]:
    parties = list(dict.fromkeys(end for line in finding.lines for end in (line.source, line.target)))

    def arrow(line: Line) -> Arrow:
        source, target = (2 * parties.index(end) + 2 for end in (line.source, line.target))
        if source == target:
            return Arrow(line, source - 1, source + 1, "note")
        return Arrow(line, min(source, target), max(source, target), "right" if source < target else "left")

    return parties, [arrow(line) for line in finding.lines]
