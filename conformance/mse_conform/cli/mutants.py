"""`mutants`."""

import os
import sys
from fnmatch import fnmatchcase
from typing import Annotated

import typer

from mse_conform.cli.options import Jobs, JsonFile, Profile, ProfileOption, Role, Seed
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for

_WORDS = {"fail": "killed", "warn": "warned", "pass": "passed"}


def mutants(
    role: Role,
    json: JsonFile = None,
    only: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Mutant names or requirement ids.")] = None,
    also: Annotated[str | None, typer.Option(metavar="PACKAGE", help="Also try the mutants of PACKAGE.ROLE.")] = None,
    seed: Seed = 0,
    profile: ProfileOption = Profile.DEFAULT,
    jobs: Jobs = None,
) -> None:
    """Show that the suite catches broken subjects. Exits 1 if one survives, or a harmless one is blamed."""
    from mse_conform.mutants.hunt import hunt, unguarded
    from mse_conform.mutants.registry import mutants_of
    from mse_conform.report import terminal, text
    from mse_conform.runner.crew import processors
    from mse_conform.runner.output import write_json
    from mse_conform.runner.plan import Options

    suite, console = suite_for(role), terminal.plain_console()
    sys.path.append(os.getcwd())
    try:
        declared = mutants_of(role, also)
    except ModuleNotFoundError as error:
        raise Trouble(f"--also {also}: no module named {error.name!r}") from None
    if also and declared == mutants_of(role):
        raise Trouble(f"--also {also}: it holds no mutant of the role {role}")
    chosen = [
        mutant
        for mutant in declared
        if any(fnmatchcase(mutant.name, glob) or fnmatchcase(mutant.requirement or "", glob) for glob in only or "*")
    ]
    if not chosen:
        raise Trouble("--only matches no mutant")
    fates = []
    for fate in hunt(role, chosen, Options(profile.value, seed), jobs or processors()):
        fates.append(fate)
        mutant = fate.mutant
        word, told, style = _WORDS[mutant.expects], fate.check or "", None
        if not fate.as_expected:
            word, told, style = "WRONG", f"expected to {mutant.expects}; {fate.outcome}", "bold red"
        line = f"{word:<7} {mutant.name:<44} {mutant.requirement or '':<18} {told}".rstrip()
        console.print(text.printable(line, one_line=True), style=style)
    lacking = [] if only else unguarded(suite, chosen)
    right = sum(fate.as_expected for fate in fates)
    console.print(f"\n{right} of {len(fates)} mutants got the status that they expect.")
    if lacking:
        console.print(f"No mutant breaks {', '.join(lacking)}.", style="bold red")
    if json:
        rows = [fate.to_json() for fate in fates]
        write_json(json, {"version": 1, "role": role, "mutants": rows, "unguarded": lacking})
    raise typer.Exit(int(right < len(fates) or bool(lacking)))
