"""`run`, `replay` and `merge`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from mse_conform.attach.target import Target
from mse_conform.cli import judging
from mse_conform.cli.judging import BaselineFile, Reporting, WriteBaseline, reports, selects
from mse_conform.cli.options import Profile, attaches, complete_role
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import ROLES, suite_for

_ROLE_HELP = f"One of {', '.join(ROLES)}. Default: the settings' role."


@attaches
@reports
@selects
def run(
    *,
    role: Annotated[str | None, typer.Argument(metavar="[ROLE]", help=_ROLE_HELP, autocompletion=complete_role)] = None,
    target: Target | None,
    selection: dict[str, Any],
    seed: Annotated[int | None, typer.Option(metavar="N", help="The seed of the generated cases. Default: 0.")] = None,
    profile: Annotated[Profile | None, typer.Option(help="How many cases to generate.")] = None,
    reporting: Reporting,
) -> None:
    """Judge a subject in one role. Options that are left out come from mse-conform.yaml or pyproject.toml."""
    from mse_conform.request import options_for, subject_of

    standing = judging.settings()
    if (role := standing.get("role", role)) is None:
        raise Trouble(f"name a role ({', '.join(ROLES)}), or put one in mse-conform.yaml; `init` writes a starter")
    suite, settings = suite_for(role), standing.narrowed(role, target)
    files = judging.claim_for_run(reporting.files(settings, role), settings, selection)
    options = options_for(suite, settings, seed=seed, profile=profile, **selection)
    judging.judge([(suite, subject_of(settings), options)], files, reporting.verbose)


@attaches
@reports
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved counterexample, or cases that you wrote.")],
    target: Target | None,
    reporting: Reporting,
) -> None:
    """Play the cases of a file on a subject."""
    from mse_conform.case_files import read_case_file
    from mse_conform.request import subject_of
    from mse_conform.runner.plan import Options

    suite, cases = read_case_file(file)
    settings = judging.settings().narrowed(suite.role, target)
    files = judging.claim(reporting.files(), [file, *settings.inputs])
    judging.judge([(suite, subject_of(settings), Options(cases=tuple(cases), shrink=False))], files, reporting.verbose)


@reports
def merge(
    *,
    shards: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The JSON report of every shard.")],
    baseline: BaselineFile = None,
    write_baseline: WriteBaseline = None,
    reporting: Reporting,
) -> None:
    """Judge what the shards of one run covered together."""
    from mse_conform.request import baseline_for
    from mse_conform.runner import merge
    from mse_conform.runner.output import OWN_FOLDER

    standing = judging.settings()
    files = judging.claim(reporting.files(standing), [*shards, baseline, *standing.inputs], write_baseline)
    named = [merge.read_shard(file) for file in shards]
    suite = suite_for(named[0][1]["role"])
    report = merge.merge(suite, named, baseline_for(suite, baseline, write_baseline), write_baseline, OWN_FOLDER)
    judging.finish([report], files, reporting.verbose, write_baseline)
