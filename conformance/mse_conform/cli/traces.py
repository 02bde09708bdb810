"""`record` and `audit`."""

import os
import shlex
import time
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from mse_conform.cli import judging
from mse_conform.cli.judging import Reporting, reports
from mse_conform.runner.trouble import Trouble

Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]


def record(
    command: Annotated[list[str], Argument(metavar="-- COMMAND...", help="How you start `hermes` or `dsh`.")],
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: a new file in .mse-conform/.")] = None,
    plugin: Annotated[str | None, Option(metavar="NAME", help="The adapter, if the kit cannot tell.")] = None,
    force: Force = False,
) -> None:
    """Record an everyday session of a real host. Only you can read the trace file."""
    from mse_conform.hosts.live.record import record
    from mse_conform.report.text import printable
    from mse_conform.request import COUNTEREXAMPLES
    from mse_conform.suites.adapter.traces.audit import obstacle_in
    from mse_conform.suites.adapter.traces.file import TraceFile
    from mse_conform.suites.adapter.traces.survey import survey

    trace = out or COUNTEREXAMPLES / f"trace-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.jsonl"
    status = record(command, trace, plugin, force=force)
    found = survey(TraceFile(trace))
    if obstacle := obstacle_in(found):
        raise Trouble(f"{trace}: {obstacle}" + f" (the host exited with status {status})" * bool(status))
    told = f"Recorded {found.turns:,} turn{'s' * (found.turns != 1)} of {found.host}, with your prompts and lessons."
    typer.echo(printable(f"{told}\n  {shlex.join(['mse-conform', 'audit', str(trace)])}"), err=True)


@reports
def audit(
    *,
    trace: Annotated[Path, Argument(metavar="TRACE", help="A file from `record`.")],
    redact: Annotated[Path | None, Option(metavar="FILE", help="Also write a copy without private text.")] = None,
    force: Force = False,
    reporting: Reporting,
) -> None:
    """Judge a recorded session, and say what it cannot show."""
    from mse_conform.report import terminal, text
    from mse_conform.suites.adapter.traces import redact as redacting
    from mse_conform.suites.adapter.traces.audit import audit

    files = [file for file in (reporting.json, reporting.junit, reporting.markdown, reporting.html) if file]
    if trace.exists() and not trace.is_file():
        raise Trouble(f"{trace} is not a regular file, and a trace is read twice")
    if any(file.resolve() in (trace.resolve(), redact and redact.resolve()) for file in files):
        raise Trouble("a report would overwrite a trace; name another file")
    os.umask(0o077)  # A finding quotes prompts.
    reporting.files().check()
    report = audit(trace)
    terminal.show_report(terminal.plain_console(), report, verbose=reporting.verbose)
    if redact:
        redacting.redact(trace, redact, report, force=force)
        typer.echo(text.printable(f"  Wrote {redact}, which gives the same findings."))
    for file in filter(Path.is_file, files):
        file.chmod(0o600)
    judging.finish(report, reporting)
