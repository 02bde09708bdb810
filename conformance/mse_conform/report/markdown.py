"""Markdown for a CI summary. What a subject or a user said appears only as code, where no markup is read."""

import re
from collections.abc import Iterator

from mse_conform.report import text
from mse_conform.runner.report import Report, Status

# GitHub drops a summary of over 1 MiB.
_MOST_BLOCK_CHARACTERS = 6000


def as_markdown(report: Report) -> str:
    return "\n\n".join(_paragraphs(report)) + "\n"


def _paragraphs(report: Report) -> Iterator[str]:
    yield f"## {text.verdict_words(report)}: {report.role} {_code(report.subject)}"
    reached = text.coverage_line(report)
    sentences = (f"{text.counts_line(report)}.", reached and f"Reached {reached}.", text.lines_line(report))
    yield " ".join(filter(None, sentences))
    if report.left_out:
        yield "\n".join(f"- Partial: {_code(why)}" for why in report.left_out)
    for heading, messages in text.complaints(report).items():
        yield from (f"### {heading}", _block("\n".join(messages)))
    for finding in report.findings:
        yield f"### {_escaped(text.finding_heading(finding))}"
        yield _block(text.finding_body(finding))
    yield f"<details><summary>All {len(report.requirements)} requirements</summary>"
    rows = ["| Requirement | Level | Status | Exercised | Title |", "|---|---|---|--:|---|"]
    for result in report.requirements:
        status = text.status_words(result.status, result.known)
        status = f"**{status}**" if result.status is Status.FAIL and not result.known else status
        rows.append(f"| {result.id} | {result.level} | {status} | {result.exercised:,} | {_escaped(result.title)} |")
    yield from ("\n".join(rows), "</details>")
    yield ", ".join(f"{key} {_code(str(value))}" for key, value in report.about.items())


def _escaped(words: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~#$@])", r"\\\1", words)


def _ticks(content: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", content)), default=0))


def _code(words: str) -> str:
    shown = text.printable(words[:_MOST_BLOCK_CHARACTERS], one_line=True)
    ticks = _ticks(shown, 1)
    return f"{ticks} {shown} {ticks}" if "`" in shown or not shown else f"`{shown}`"


def _block(content: str) -> str:
    shown, half = text.printable(content), _MOST_BLOCK_CHARACTERS // 2
    if len(shown) > _MOST_BLOCK_CHARACTERS:
        shown = f"{shown[:half]}\n...\n{shown[-half:]}"
    fence = _ticks(shown, 3)
    return f"{fence}text\n{shown}\n{fence}"
