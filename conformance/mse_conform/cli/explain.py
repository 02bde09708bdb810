"""`explain`."""

import textwrap
from typing import Annotated

import typer

from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for

_PROTOCOLS = ("mse", "memory", "harness2", "evolution")


def _complete_id(incomplete: str) -> list[str]:
    from mse_ref.spec import load

    return [name for protocol in _PROTOCOLS for name in load(protocol).requirements if name.startswith(incomplete)]


def explain(
    name: Annotated[str, typer.Argument(metavar="ID", help="A requirement id.", autocompletion=_complete_id)],
) -> None:
    """Say what a requirement asks, and how it is tested."""
    from mse_conform.mutants.registry import mutants_of
    from mse_conform.runner.plan import scenarios
    from mse_ref.spec import load
    from mse_ref.spec.schemas import nearest

    known = {key: row for protocol in _PROTOCOLS for key, row in load(protocol).requirements.items()}
    if (requirement := known.get(name.upper())) is None:
        raise Trouble(f"{name!r} is not a requirement; {nearest(name.upper(), known)}")
    suite = suite_for(requirement.role)
    parts = {
        "Source": requirement.source,
        "Ruling": requirement.ruling,
        "Needs": "; ".join(f"{need} ({suite.capabilities[need]})" for need in requirement.needs),
        "Unobservable": requirement.unobservable,
        "Fix": requirement.fix,
        "Checks": ", ".join(check.__name__ for cited, check in suite.checks if cited == requirement.id),
        "Cases": ", ".join(case.name for case in scenarios(suite) if requirement.id in case.shows),
        "Mutants": ", ".join(mutant.name for mutant in mutants_of(suite.role) if mutant.requirement == requirement.id),
    }
    typer.echo(f"{requirement.id}  {requirement.level}  {suite.role}: {requirement.title}\n")
    typer.echo(textwrap.fill(requirement.text, 100, initial_indent="  ", subsequent_indent="  ") + "\n")
    for label, content in parts.items():
        if content:
            line = f"{label}: {content}"
            typer.echo(textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))
