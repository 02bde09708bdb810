"""Writing a report's files."""

import os
from dataclasses import dataclass
from pathlib import Path

from mse_conform.runner.output import write_json, write_text
from mse_conform.runner.report import Report
from mse_conform.runner.trouble import Trouble


@dataclass(frozen=True)
class ReportFiles:
    json: Path | None = None
    junit: Path | None = None
    markdown: Path | None = None
    html: Path | None = None

    def check(self, baseline: Path | None = None) -> None:
        """Refuse before a long run what would fail after it. `baseline` is one that the run will write."""
        files = [file for file in (self.json, self.junit, self.markdown, self.html, baseline) if file]
        for index, file in enumerate(files):
            nearest = next(place for place in (file.absolute(), *file.absolute().parents) if os.path.exists(place))
            if nearest.is_dir() == (nearest == file.absolute()):
                raise Trouble(f"cannot write {file}: {nearest} is {'a' if nearest.is_dir() else 'not a'} folder")
            if not os.access(nearest, os.W_OK):
                raise Trouble(f"cannot write {file}: {nearest} is read-only")
            if file.resolve() in map(Path.resolve, files[:index]):
                raise Trouble(f"two outputs would both be written to {file}")

    def write(self, report: Report) -> None:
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
