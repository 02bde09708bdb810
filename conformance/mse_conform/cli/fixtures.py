"""`fixtures generate`, `check`, `add` and `schema`."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from mse_conform.attach.target import UNNAMED, Target
from mse_conform.cli import judging
from mse_conform.cli.judging import Reporting, reports, selects
from mse_conform.cli.options import Role, attaches, complete_role
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import ROLES, suite_for

app = typer.Typer(help="Make, keep and check regression tests as plain files.", no_args_is_help=True)
Force = Annotated[bool, Option("--force", help="Overwrite files that the kit did not write.")]


@app.command()
def generate(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")],
    role: Annotated[list[str] | None, Option(help="Only for these roles.", autocompletion=complete_role)] = None,
    only: Annotated[list[str] | None, Option(metavar="GLOB", help="Only what concerns these requirement ids.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same bytes.")] = 0,
    small: Annotated[bool, Option("--small", help="Only the written scenarios: a set to review and commit.")] = False,
    force: Force = False,
) -> None:
    """Write fixtures and their manifest. They are messages, conversations, stores, scenarios and hash vectors."""
    from mse_conform.fixtures.file import Selection
    from mse_conform.fixtures.generate import generate
    from mse_conform.report.terminal import plain_console

    suites = sorted(map(suite_for, set(role or ROLES)), key=lambda suite: ROLES.index(suite.role))
    suites = [suite for suite in suites if role or not suite.in_real_host]
    with plain_console().status("Playing cases on the reference"):
        written = generate(Selection(tuple(suites), tuple(only or ()), seed, small), out, force=force)
    kinds = Counter(fixture.path.partition("/")[0] for fixture in written.fixtures)
    typer.echo(
        f"Wrote {len(written.fixtures)} files to {out}: {', '.join(f'{n} in {kind}' for kind, n in kinds.items())}."
    )
    if not (small or only):
        typer.echo("For a set that is small enough to review, add --small.")
    if written.removed:
        typer.echo(f"Removed {len(written.removed)} unedited files of an earlier selection.")


@app.command()
@attaches
@reports
@selects
def check(
    *,
    folder: Annotated[Path, Argument(metavar="DIR", help="Generated fixtures, cases of your own, or both.")],
    role: Annotated[
        str | None, Option(help="The subject's role, if DIR has several.", autocompletion=complete_role)
    ] = None,
    target: Target | None,
    selection: dict[str, Any],
    reporting: Reporting,
) -> None:
    """Play a folder's cases on a subject, and generate none."""
    from mse_conform.fixtures.folder import FixtureFolder
    from mse_conform.fixtures.role_guess import guess_role
    from mse_conform.request import options_for, subject_of

    fixtures, standing = FixtureFolder(folder), judging.settings()
    named = target if target and target.kind != UNNAMED else None
    role = role or (None if named else standing.get("role"))
    suites = [suite_for(name) for name in ([role] if role else fixtures.roles)]
    if len(suites) > 1 and (subject := named or subject_of(standing)).kind != "reference":
        suites = [guess_role(suites, subject)]
        typer.echo(f"Checking the cases of the role {suites[0].role}; --role picks another.")
    if len(suites) > 1 and any(selection[name] for name in ("only", "baseline", "write_baseline", "shard")):
        raise Trouble(f"{folder} has cases for several roles, and these options are for one; add --role")
    runs = []
    for suite in suites:
        # The settings' baseline and selection speak of the kit's own cases.
        settings = standing.narrowed(suite.role, target).without("baseline", "only")
        options = replace(options_for(suite, settings, **selection), cases=fixtures.cases(suite))
        runs.append((suite, subject_of(settings), options))
    judging.judge(runs, judging.claim_for_run(reporting.files(), settings, selection, folder), reporting.verbose)


@app.command()
def add(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved counterexample, or a trace from `record`.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder of fixtures.")],
    name: Annotated[str | None, Option(help="What to call it. Default: the name of FILE.")] = None,
    prompts: Annotated[bool, Option("--prompts", help="Keep a trace's prompts, not only what happened.")] = False,
    force: Force = False,
) -> None:
    """Keep a counterexample or a recorded trace as a fixture."""
    from mse_conform.fixtures.add import add

    for written in add(file, out, name or file.stem, force=force, prompts=prompts):
        typer.echo(f"Wrote {written}")


@app.command()
def schema(role: Role) -> None:
    """Print the JSON Schema of a role's case files, for an editor."""
    from mse_conform.fixtures.schemas import editor_schema
    from mse_conform.runner.output import json_bytes

    typer.echo(json_bytes(editor_schema(suite_for(role))), nl=False)
