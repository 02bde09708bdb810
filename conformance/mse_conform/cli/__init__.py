"""The `mse-conform` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import signal
import sys
from typing import Annotated

import typer

from mse_conform.cli import demo, explain, fixtures, init, mutants, mutate_spec, run, traces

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
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that children are stopped and results written.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="mse-conform")
    except Exception as error:
        sys.exit(_explain(error))


def _explain(error: Exception) -> int:
    import traceback

    from mse_conform.report.text import printable
    from mse_conform.runner.trouble import Trouble
    from mse_ref.spec import InputError

    if isinstance(error, Trouble | InputError):
        print(f"mse-conform: {printable(str(error))}", file=sys.stderr)
    else:  # Python's own status for this would be 1, which blames the subject.
        traceback.print_exc()
        print("mse-conform: this is a bug in the kit, and says nothing about your subject.", file=sys.stderr)
    return 2
