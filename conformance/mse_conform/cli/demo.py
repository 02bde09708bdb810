"""`demo`."""

import typer

from mse_conform.attach.target import Target
from mse_conform.suites import suite_for


def demo() -> None:
    """Pass one Hermes plugin, and show how another fails. Writes nothing."""
    from mse_conform import data
    from mse_conform.report import terminal
    from mse_conform.runner.plan import Options
    from mse_conform.runner.report import Verdict
    from mse_conform.runner.run import run

    def judged(plugin: str, options: Options) -> Verdict:
        return terminal.show(
            run(suite_for("adapter"), Target("hermes", (str(data.EXAMPLES / plugin),)), options)
        ).verdict

    typer.echo("First a plugin that is right, in a scripted Hermes:\n")
    right = judged("hermes_plugin", Options(profile="quick"))
    typer.echo("\nNow one whose turns all work, and which is wrong all the same:\n")
    wrong = judged("broken_plugin", Options(only=("MSE-ADOPT-01",), fail_fast=True))
    typer.echo("\nTry your own: mse-conform run adapter --hermes PLUGIN_DIR")
    raise typer.Exit(0 if (right, wrong) == (Verdict.CONFORMS, Verdict.FAILS) else 2)
