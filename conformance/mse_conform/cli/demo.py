"""`demo`."""

import typer

from mse_conform.attach.target import Target
from mse_conform.suites import suite_for


def demo() -> None:
    """Pass one plugin, and show how another fails. Writes nothing."""
    from mse_conform import data, hosts
    from mse_conform.report import terminal
    from mse_conform.runner.plan import Options
    from mse_conform.runner.report import Verdict
    from mse_conform.runner.run import run

    host = hosts.profiles()[0]

    def judged(plugin: str, options: Options) -> Verdict:
        report = terminal.follow(run(suite_for("adapter"), Target(host.name, (str(data.EXAMPLES / plugin),)), options))
        terminal.show_report(terminal.plain_console(), report)
        return report.verdict

    typer.echo(f"First a plugin that is right, in a scripted {host.title}:\n")
    right = judged(f"{host.name}_plugin", Options(profile="quick"))
    typer.echo("\nNow one whose turns all work, and which is wrong all the same:\n")
    wrong = judged("broken_plugin", Options(only=("MSE-ADOPT-01", "turns/recall")))
    typer.echo(f"\nTry your own: mse-conform run adapter --{host.name} {host.metavar}")
    raise typer.Exit(0 if (right, wrong) == (Verdict.CONFORMS, Verdict.FAILS) else 2)
