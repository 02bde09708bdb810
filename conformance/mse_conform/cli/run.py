"""`run` and `replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from mse_conform.attach.target import Target
from mse_conform.cli.options import JsonFile, Profile, ProfileOption, Role, Seed, Verbose, attaches, required
from mse_conform.suites import suite_for

if TYPE_CHECKING:
    from mse_conform.runner.plan import Options
    from mse_conform.runner.suite import Suite

COUNTEREXAMPLES = Path(".mse-conform")


@attaches
def run(
    role: Role,
    target: Target | None,
    json: JsonFile = None,
    only: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Requirement ids or case names.")] = None,
    fail_fast: Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure.")] = False,
    seed: Seed = 0,
    profile: ProfileOption = Profile.DEFAULT,
    verbose: Verbose = False,
) -> None:
    """Judge a subject in one role."""
    from mse_conform.runner.plan import Options

    options = Options(profile.value, seed, tuple(only or ()), fail_fast, save_to=COUNTEREXAMPLES)
    _judge(suite_for(role), required(target), options, json, verbose)


@attaches
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved counterexample, or cases that you wrote.")],
    target: Target | None,
    json: JsonFile = None,
    verbose: Verbose = False,
) -> None:
    """Play the cases of a file on a subject."""
    from mse_conform.runner.case import read_cases, role_of
    from mse_conform.runner.plan import Options

    suite = suite_for(role_of(file))
    cases = tuple(read_cases(file, suite.spec, suite.role))
    _judge(suite, required(target), Options(cases=cases, shrink=False), json, verbose)


def _judge(suite: "Suite", target: Target, options: "Options", json: Path | None, verbose: bool) -> NoReturn:
    from mse_conform.report import files, terminal
    from mse_conform.runner import run

    report = terminal.show(run.run(suite, target, options), verbose=verbose)
    if json:
        files.write_json(json, report.to_json())
    raise typer.Exit(report.verdict.exit_code)
