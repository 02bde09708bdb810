"""Writing a report's files, over nothing that the run needs and in place of any older verdict."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mse_conform.runner.output import write_json, write_text
from mse_conform.runner.report import Report
from mse_conform.runner.trouble import Trouble

FORMATS = ("json", "junit", "markdown", "html")
UNFINISHED = "the run did not finish"
_OPENING = re.compile(rb'"verdict":|<testsuites name="mse-conform"|(^## |<title>)(CONFORMS|FAILS|COULD NOT|NO NEW)')
_SUBJECT_ID = re.compile(r"subjectId.{1,10}?\b([0-9a-f]{8})\b")
_REPORT_SUFFIXES = ("", ".json", ".xml", ".md", ".markdown", ".html", ".htm", ".txt", ".log")


@dataclass(frozen=True)
class ReportFiles:
    json: Path | None = None
    junit: Path | None = None
    markdown: Path | None = None
    html: Path | None = None
    subject_id: str = ""
    shared: tuple[str, ...] = ()
    """The formats whose files other subjects write too. Their reports are moved aside, and not replaced."""

    @property
    def named(self) -> dict[str, Path]:
        return {name: file for name in FORMATS if (file := getattr(self, name))}

    def claim(self, inputs: Iterable[Path], baseline: Path | None = None) -> None:
        """Refuse before a long run what would fail or do harm after it. `baseline` is one that the run will write."""
        files = [*self.named.values(), *([baseline] if baseline else [])]
        for index, file in enumerate(files):
            _require_writable(file)
            if file.resolve() in map(Path.resolve, files[:index]):
                raise Trouble(f"two outputs would both be written to {file}")
        present = list(filter(os.path.exists, inputs))
        for file in filter(os.path.isfile, self.named.values()):
            if _is_needed(file, present):
                raise Trouble(f"a report would overwrite {file}, which the run may need; name another file")
        for file in filter(_is_report, (self.named[name] for name in self.shared if self.subject_id)):
            if (other := _SUBJECT_ID.search(file.read_text("utf-8", "replace"))) and other[1] != self.subject_id:
                file.replace(file.with_stem(f"{file.stem}-{other[1]}"))
        self.void(UNFINISHED)

    def void(self, why: str) -> None:
        """Put "could not judge" in the place of each report that an earlier run left."""
        others: dict[str, Any] = {name: None for name, file in self.named.items() if not _is_report(file)}
        replace(self, **others).write(Report.of_trouble(why))

    def write(self, report: Report) -> None:
        if self.subject_id:
            report = replace(report, about={**report.about, "subjectId": self.subject_id})
        if self.json:
            write_json(self.json, report.to_json())
        if self.junit:
            from mse_conform.report.junit import as_junit

            write_text(self.junit, as_junit(report))
        if self.markdown:
            from mse_conform.report.markdown import as_markdown

            write_text(self.markdown, as_markdown(report))
        if self.html:
            from mse_conform.report.html import as_html

            write_text(self.html, as_html(report))


def _require_writable(file: Path) -> None:
    nearest = next(place for place in (file.absolute(), *file.absolute().parents) if os.path.exists(place))
    if nearest.is_dir() == (nearest == file.absolute()):
        raise Trouble(f"cannot write {file}: {nearest} is {'a' if nearest.is_dir() else 'not a'} folder")
    if not os.access(nearest, os.W_OK):
        raise Trouble(f"cannot write {file}: {nearest} is read-only")


def _is_report(file: Path) -> bool:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                return bool(_OPENING.search(stream.read(1000)))
    return False


def _is_needed(file: Path, inputs: list[Path]) -> bool:
    """A subject's own files cannot all be known, so whatever looks like source code or settings counts too."""
    if any(map(file.samefile, inputs)):
        return True
    if _is_report(file) or not file.stat().st_size:
        return False
    is_inside = any(file.resolve().is_relative_to(folder.resolve()) for folder in inputs)
    return is_inside or file.suffix.lower() not in _REPORT_SUFFIXES
