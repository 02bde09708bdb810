"""`init`."""

import shlex
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from mse_conform.runner.trouble import Trouble


class Language(StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"


class StarterRole(StrEnum):
    ADAPTER = "adapter"
    TASK_ADAPTER = "task-adapter"
    MEMORY_PORT = "memory-port"
    SOURCE = "source"
    EXPERIMENT_RUNNER = "experiment-runner"
    EVOLUTION = "evolution"


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write it.")] = Path(),
    language: Annotated[Language, typer.Option(help="The subject's language.")] = Language.PYTHON,
    role: Annotated[StarterRole, typer.Option(help="What to write a starter for.")] = StarterRole.ADAPTER,
    force: Annotated[bool, typer.Option("--force", help="Overwrite files that are already there.")] = False,
) -> None:
    """Write a small subject that conforms. It comes with its test, settings and GitHub Actions workflow."""
    from mse_conform.runner.output import refuse_to_overwrite, write_bytes
    from mse_conform.starter import REQUIREMENTS, kit_source, starter_files

    if folder.exists() and not folder.is_dir():
        raise Trouble(f"{folder} is not a folder")
    files = starter_files(language, role)
    if not force:
        refuse_to_overwrite(folder, files)
    for path, content in files.items():
        write_bytes(folder / path, content)
        typer.echo(f"wrote {folder / path}")
    enter = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    test = "pytest" if language is Language.PYTHON else "node --test"
    if language is Language.PYTHON and not find_spec("pytest"):
        test = f"pip install -r {REQUIREMENTS} && {test}"
    typer.echo(f"\nTest it: {enter}{test}\nOr, with no test runner: {enter}mse-conform run")
    if "file://" in kit_source():
        typer.echo(f"The kit was installed from this machine. Name a source that CI can reach in {REQUIREMENTS}.")
