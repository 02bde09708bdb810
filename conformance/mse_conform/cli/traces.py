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
    command: Annotated[list[str], Argument(metavar="-- COMMAND...", help="How you start the host.")],
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: a new file in .mse-conform/.")] = None,
    plugin: Annotated[str | None, Option(metavar="NAME", help="The adapter, if the kit cannot tell.")] = None,
    force: Force = False,
) -> None:
    """Record an everyday session of a real host. Only you can read the trace file."""
    from mse_conform.hosts.live.record import record
    from mse_conform.report.text import printable
    from mse_conform.runner.output import OWN_FOLDER
    from mse_conform.suites.mse.adapter.traces.audit import obstacle_in
    from mse_conform.suites.mse.adapter.traces.file import TraceFile
    from mse_conform.suites.mse.adapter.traces.survey import survey

    trace = out or OWN_FOLDER / f"trace-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.jsonl"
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
    from mse_conform.suites.mse.adapter.traces import redact as redacting
    from mse_conform.suites.mse.adapter.traces.audit import audit

    files = reporting.files()
    if trace.exists() and not trace.is_file():
        raise Trouble(f"{trace} is not a regular file, and a trace is read twice")
    if any(file.resolve() in (trace.resolve(), redact and redact.resolve()) for file in files.named.values()):
        raise Trouble("a report would overwrite a trace; name another file")
    os.umask(0o077)  # A finding quotes prompts.
    judging.claim(files, [trace])
    report = audit(trace)
    if redact:
        redacting.redact(trace, redact, report, force=force)
    for file in filter(Path.is_file, files.named.values()):
        file.chmod(0o600)
    wrote = f"  Wrote {redact}, which gives the same findings." if redact else ""
    judging.finish([report], files, reporting.verbose, after=wrote)
