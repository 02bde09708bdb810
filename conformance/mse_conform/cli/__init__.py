"""The `mse-conform` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from mse_conform.cli import demo, explain, fixtures, init, mutants, mutate_spec, run, stale_reports, traces

_ENDINGS = (
    signal.SIGINT,
    signal.SIGTERM,
    signal.SIGHUP,
    signal.SIGQUIT,
    signal.SIGUSR1,
    signal.SIGUSR2,
    signal.SIGXCPU,
)

app = typer.Typer(
    help="Prove a learning plugin, core or service right. Exit 0: conforms. 1: a MUST is broken. 2: could not judge.",
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(run.run)
app.command()(run.replay)
app.command()(run.merge)
app.command()(traces.record)
app.command()(traces.audit)
app.command()(demo.demo)
app.command()(init.init)
app.add_typer(fixtures.app, name="fixtures")
app.command()(mutants.mutants)
app.command()(mutate_spec.mutate_spec)
app.command()(explain.explain)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        typer.echo(f"mse-conform {metadata.version('mse-conform')}")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for number in _ENDINGS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _interrupt)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    stale_reports.claimed.clear()
    try:
        app(prog_name="mse-conform")
    except SystemExit as ended:
        is_meant = isinstance(ended.__context__, typer.Exit) and ended.code in (1, 2)
        if is_meant or not ended.code:
            raise
        why = "the command was refused or interrupted before it could judge"
    except Exception as error:
        why = _explain(error)
    stale_reports.void(sys.argv[1:], why)
    sys.exit(2)  # Python's and Click's own status would often be 1, which blames the subject.


def _interrupt(*_: object) -> None:
    """End with children stopped and results written. A second signal would cut that short, and leave workers."""
    for number in _ENDINGS:
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def _explain(error: Exception) -> str:
    import traceback

    from mse_conform.report.text import printable
    from mse_conform.runner.trouble import Trouble
    from mse_ref.spec import InputError

    is_bug = not isinstance(error, Trouble | InputError | OSError)
    why = "this is a bug in the kit, and says nothing about your subject." if is_bug else str(error)
    with suppress(OSError):
        print(f"{traceback.format_exc() * is_bug}mse-conform: {printable(why)}", file=sys.stderr)
    return why
