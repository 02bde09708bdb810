"""Options that several commands share."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from mse_conform import hosts
from mse_conform.attach.target import DEFAULT_TIMEOUT, Target, target_of
from mse_conform.suites import ROLES


class Profile(StrEnum):
    QUICK = "quick"
    DEFAULT = "default"
    THOROUGH = "thorough"


def complete_role(incomplete: str) -> list[str]:
    return [role for role in ROLES if role.startswith(incomplete)]


Role = Annotated[str, Argument(metavar="ROLE", help=f"One of {', '.join(ROLES)}.", autocompletion=complete_role)]
Jobs = Annotated[int | None, Option(min=1, metavar="N", help="Processes to use. Default: all.")]
JsonFile = Annotated[Path | None, Option("--json", metavar="FILE", help="Also write the result as JSON.")]
ProfileOption = Annotated[Profile, Option(help="How many cases to generate.")]
Seed = Annotated[int, Option(metavar="N", help="The seed of the generated cases.")]
Verbose = Annotated[bool, Option("--verbose", "-v", help="List every requirement with its status.")]


def target_from(
    command: Annotated[list[str] | None, Argument(metavar="[-- COMMAND...]", help="The subject's command.")] = None,
    reference: Annotated[bool, Option("--reference", help="Judge the kit's own reference subject.")] = False,
    python: Annotated[str | None, Option(metavar="MODULE:NAME", help="A Python class or factory.")] = None,
    node: Annotated[str | None, Option(metavar="FILE[:EXPORT]", help="An ES module: Harness² or evolution.")] = None,
    sample: Annotated[str | None, Option(metavar="FILE", help="A task adapter's job, or a source's session.")] = None,
    driver: Annotated[bool, Option("--driver", help="COMMAND speaks the driver protocol (for a core).")] = False,
    serve: Annotated[bool, Option("--serve", help="COMMAND is a core that answers JSON Lines.")] = False,
    live: Annotated[bool, Option("--live", help="Run the plugin in the real host.")] = False,
    host: Annotated[str | None, Option(metavar="EXECUTABLE", help="The real host, if it is not on PATH.")] = None,
    host_version: Annotated[
        str | None, Option(metavar="VERSION", help="Judge for a later release of the scripted host.")
    ] = None,
    tool: Annotated[
        list[str] | None, Option(metavar="NAME", help="A tool of the agent's that the kit may really call.")
    ] = None,
    env: Annotated[
        list[str] | None, Option(metavar="NAME[=VALUE]", help="Pass a variable to the subject, which gets few.")
    ] = None,
    timeout: Annotated[float, Option(min=0.1, help="Real seconds allowed for each answer.")] = DEFAULT_TIMEOUT,
    **plugins: str | None,
) -> Target | None:
    given = dict(locals())
    return target_of(**given.pop("plugins"), **given)


def _with_an_option_for_each_host(signature: inspect.Signature) -> inspect.Signature:
    command, *options, _ = signature.parameters.values()
    plugins = [
        command.replace(
            name=host.name.replace("-", "_"),
            annotation=Annotated[str | None, Option(metavar=host.metavar, help=host.help)],
        )
        for host in hosts.profiles()
    ]
    return signature.replace(parameters=[command, *plugins, *options])


vars(target_from)["__signature__"] = _with_an_option_for_each_host(inspect.signature(target_from, eval_str=True))


def with_options(name: str, build: Callable[..., Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of `build`, and hand it what `build` makes of them as its parameter `name`."""
    shared = inspect.signature(build, eval_str=True).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def wrapper(**given: Any) -> None:
            built = build(**{key: given.pop(key) for key in shared})
            command(**given, **{name: built})

        own = inspect.signature(command, eval_str=True).parameters.values()
        groups = (shared.values() if parameter.name == name else [parameter] for parameter in own)
        parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for group in groups for parameter in group]
        wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return wrapper

    return decorate


attaches = with_options("target", target_from)
