"""What the commands that give a verdict share: their options, and the way from a run to an exit code."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer
from typer import Option

from mse_conform.attach.target import Target
from mse_conform.cli import stale_reports
from mse_conform.cli.options import JsonFile, Verbose, with_options
from mse_conform.runner.trouble import Trouble

if TYPE_CHECKING:
    from mse_conform.report.files import ReportFiles
    from mse_conform.runner.plan import Options, Shard
    from mse_conform.runner.report import Report
    from mse_conform.runner.suite import Suite
    from mse_conform.settings import Settings

_MOST_JOBS = 64
BaselineFile = Annotated[Path | None, Option(metavar="FILE", help="Known failures, which do not fail the run.")]
WriteBaseline = Annotated[Path | None, Option(metavar="FILE", help="Write this run's failures as a baseline.")]


@dataclass(frozen=True)
class Reporting:
    json: JsonFile = None
    junit: Annotated[Path | None, Option(metavar="FILE", help="Also write JUnit XML.")] = None
    markdown: Annotated[Path | None, Option(metavar="FILE", help="Also write Markdown, for a CI summary.")] = None
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write one self-contained page.")] = None
    verbose: Verbose = False

    def files(self, standing: "Settings | None" = None, role: str = "") -> "ReportFiles":
        from mse_conform.settings import Settings

        given = {"json": self.json, "junit": self.junit, "markdown": self.markdown, "html": self.html}
        return (standing or Settings()).report_files(role, **given)


def _selection(
    only: Annotated[list[str] | None, Option(metavar="GLOB", help="Requirement ids or case names.")] = None,
    fail_fast: Annotated[bool, Option("--fail-fast", help="Stop at the first new failure.")] = False,
    baseline: BaselineFile = None,
    write_baseline: WriteBaseline = None,
    capability: Annotated[list[str] | None, Option(metavar="NAME", help="Fail if the subject lacks this.")] = None,
    jobs: Annotated[int | None, Option(min=1, max=_MOST_JOBS, metavar="N", help="Default: all that help.")] = None,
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


def claim(files: "ReportFiles", inputs: Iterable[Path | None], write_baseline: Path | None = None) -> "ReportFiles":
    files.claim(filter(None, inputs), write_baseline)
    stale_reports.claimed.append(files)
    return files


def claim_for_run(
    files: "ReportFiles", standing: "Settings", selection: dict[str, Any], *inputs: Path
) -> "ReportFiles":
    from mse_conform.runner.output import OWN_FOLDER, tagged

    if (shard := selection["shard"]) and not files.json:
        subject = f"{standing.get('role')} {standing.target}"
        files = replace(files, json=tagged(OWN_FOLDER / f"shard-{shard.number}-of-{shard.total}.json", subject))
    return claim(files, [*standing.inputs, selection["baseline"], *inputs], selection["write_baseline"])


def judge(runs: Sequence[tuple["Suite", Target, "Options"]], files: "ReportFiles", verbose: bool) -> NoReturn:
    from mse_conform.report import terminal
    from mse_conform.runner.run import run

    options = runs[0][2]
    after = f"  For `merge`: {files.json}" if options.shard else ""
    finish([terminal.follow(run(*each)) for each in runs], files, verbose, options.write_baseline, after)


def finish(
    reports: Sequence["Report"],
    files: "ReportFiles",
    verbose: bool,
    write_baseline: Path | None = None,
    after: str = "",
) -> NoReturn:
    from mse_conform.report import terminal, text
    from mse_conform.runner.report import combined

    whole, console = combined(reports), terminal.plain_console()
    try:
        files.write(whole)  # First, since the terminal may have gone.
    finally:
        for report in reports:
            terminal.show_report(console, report, verbose=verbose)
    if write_baseline and not whole.errors:
        after = f"  Wrote {write_baseline}. Give each entry a reason, and run with --baseline."
    if after:
        console.print(text.printable(after))
    raise typer.Exit(whole.verdict.exit_code)
