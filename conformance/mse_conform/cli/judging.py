"""What the commands that give a verdict share: their options, and the way from a run to an exit code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer
from typer import Option

from mse_conform.attach.target import Target
from mse_conform.cli.options import JsonFile, Verbose, with_options
from mse_conform.runner.trouble import Trouble

if TYPE_CHECKING:
    from mse_conform.report.files import ReportFiles
    from mse_conform.runner.plan import Options, Shard
    from mse_conform.runner.report import Report
    from mse_conform.runner.suite import Suite
    from mse_conform.settings import Settings

_MOST_JOBS = 64
_FORMATS = ("json", "junit", "markdown", "html")
BaselineFile = Annotated[Path | None, Option(metavar="FILE", help="Known failures, which do not fail the run.")]
WriteBaseline = Annotated[Path | None, Option(metavar="FILE", help="Write this run's failures as a baseline.")]


@dataclass(frozen=True)
class Reporting:
    json: JsonFile = None
    junit: Annotated[Path | None, Option(metavar="FILE", help="Also write JUnit XML.")] = None
    markdown: Annotated[Path | None, Option(metavar="FILE", help="Also write Markdown, for a CI summary.")] = None
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write one self-contained page.")] = None
    verbose: Verbose = False

    def over(self, standing: "Settings") -> "Reporting":
        files: dict[str, Any] = {name: standing.path(name, getattr(self, name)) for name in _FORMATS}
        return replace(self, **files)

    def files(self) -> "ReportFiles":
        from mse_conform.report.files import ReportFiles

        return ReportFiles(self.json, self.junit, self.markdown, self.html)


def _selection(
    only: Annotated[list[str] | None, Option(metavar="GLOB", help="Requirement ids or case names.")] = None,
    fail_fast: Annotated[bool, Option("--fail-fast", help="Stop at the first new failure.")] = False,
    baseline: BaselineFile = None,
    write_baseline: WriteBaseline = None,
    jobs: Annotated[int | None, Option(min=1, max=_MOST_JOBS, metavar="N", help="Processes to use.")] = None,
    shard: Annotated[str | None, Option(metavar="I/N", help="Play part I of N; `merge` joins the parts.")] = None,
) -> dict[str, Any]:
    return {**locals(), "shard": None if shard is None else _shard(shard)}


def _shard(text: str) -> "Shard":
    from mse_conform.runner.plan import MAX_SHARDS, Shard

    numbers = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text.strip())
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]) <= MAX_SHARDS:
        raise Trouble(f"--shard takes I/N with 1 <= I <= N <= {MAX_SHARDS}, such as 2/3; not {text!r}")
    return Shard(int(numbers[1]), int(numbers[2]))


reports = with_options("reporting", Reporting)
selects = with_options("selection", _selection)


def settings() -> "Settings":
    from mse_conform.settings import Settings, find_settings

    return find_settings(Path()) or Settings()


def judge(runs: Sequence[tuple["Suite", Target, "Options"]], reporting: Reporting) -> NoReturn:
    from mse_conform.report import terminal
    from mse_conform.request import COUNTEREXAMPLES
    from mse_conform.runner.report import combined
    from mse_conform.runner.run import run

    options = runs[0][2]
    if (shard := options.shard) and not reporting.json:
        reporting = replace(reporting, json=COUNTEREXAMPLES / f"shard-{shard.number}-of-{shard.total}.json")
    reporting.files().check(options.write_baseline)
    report = combined([terminal.show(run(*each), verbose=reporting.verbose) for each in runs])
    if shard:
        typer.echo(f"  For `merge`: {reporting.json}")
    finish(report, reporting, options.write_baseline)


def finish(report: "Report", reporting: Reporting, write_baseline: Path | None = None) -> NoReturn:
    reporting.files().write(report)
    if write_baseline and not report.errors:
        typer.echo(f"  Wrote {write_baseline}. Give each entry a reason, and run with --baseline.")
    raise typer.Exit(report.verdict.exit_code)
