"""`init`."""

import shlex
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from mse_conform import hosts
from mse_conform.runner.trouble import Trouble

_HOOK_HOSTS = [host.name for host in hosts.profiles() if host.hides]


class Language(StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"


class StarterRole(StrEnum):
    ADAPTER = "adapter"
    MEMORY_PLUGIN = "memory-plugin"
    TASK_ADAPTER = "task-adapter"
    MEMORY_PORT = "memory-port"
    SOURCE = "source"
    EXPERIMENT_RUNNER = "experiment-runner"
    EVOLUTION = "evolution"


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write it.")] = Path(),
    language: Annotated[Language, typer.Option(help="The subject's language.")] = Language.PYTHON,
    role: Annotated[StarterRole, typer.Option(help="What to write a starter for.")] = StarterRole.ADAPTER,
    agent: Annotated[bool, typer.Option("--agent", help="Write a Python agent that learns.")] = False,
    hook: Annotated[str | None, typer.Option(metavar="HOST", help=f"Write a hook: {', '.join(_HOOK_HOSTS)}.")] = None,
    hermes: Annotated[str, typer.Option(metavar="PLUGIN_DIR", help="The memory plugin to describe.")] = ".",
    host: Annotated[str | None, typer.Option(metavar="EXECUTABLE", help="Hermes, if it is not on PATH.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite files that are already there.")] = False,
) -> None:
    """Write a small subject that conforms. It comes with its test, settings and GitHub Actions workflow."""
    from mse_conform.runner.output import refuse_to_overwrite, write_bytes
    from mse_conform.starter import REQUIREMENTS, kit_source, starter_files

    if folder.exists() and not folder.is_dir():
        raise Trouble(f"{folder} is not a folder")
    if hook is not None and hook not in _HOOK_HOSTS:
        raise Trouble(f"--hook takes {' or '.join(_HOOK_HOSTS)}, not {hook!r}")
    if agent + bool(hook) + (language is not Language.PYTHON or role is not StarterRole.ADAPTER) > 1:
        raise Trouble("--agent and --hook each write one Python adapter, and go with no other choice")
    if is_a_draft := role is StarterRole.MEMORY_PLUGIN:
        from mse_conform.suites.memory.plugin.starter import drafted_files
    files = (
        drafted_files(hermes, host, folder) if is_a_draft else starter_files(language, role, "agent" if agent else hook)
    )
    if not force:
        refuse_to_overwrite(folder, files)
    for path, content in files.items():
        write_bytes(folder / path, content)
        typer.echo(f"wrote {folder / path}")
    enter = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    if is_a_draft:
        typer.echo(f"\nRead the draft, then judge the plugin: {enter}mse-conform run")
        return
    test = "pytest" if language is Language.PYTHON else "node --test"
    if language is Language.PYTHON and not all(map(find_spec, ["pytest", *["openai"] * agent])):
        test = f"pip install -r {REQUIREMENTS} && {test}"
    typer.echo(f"\nTest it: {enter}{test}\nOr, with no test runner: {enter}mse-conform run")
    if "file://" in kit_source():
        typer.echo(f"The kit was installed from this machine. Name a source that CI can reach in {REQUIREMENTS}.")
