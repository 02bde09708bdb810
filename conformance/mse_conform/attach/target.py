"""Which subject to judge, as plain data that can be sent to another process."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from mse_conform.runner.trouble import Trouble

DEFAULT_TIMEOUT = 20.0
UNNAMED = ""
"""The kind of a target that only adjusts the one in the settings."""


@dataclass(frozen=True)
class Target:
    kind: str
    """`reference`, `command`, `driver`, or the name of the option that gave the value, such as `hermes`."""
    value: tuple[str, ...] = ()
    live: bool = False
    host: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    """Real seconds that the subject may take to answer one message."""
    environment: tuple[tuple[str, str], ...] = ()
    """Variables for the subject alone."""
    sample: str | None = None
    """A file in which the author tells what the kit cannot guess, for the roles that take one."""

    @property
    def arguments(self) -> list[str]:
        """The command-line options that name this subject."""
        options = ["--live"] * self.live + (["--host", self.host] if self.host else [])
        options += ["--sample", self.sample] if self.sample else []
        openings = {"command": ["--"], "driver": ["--driver", "--"], "serve": ["--serve", "--"]}
        opening = openings.get(self.kind, [f"--{self.kind}"])
        return [*options, *opening, *self.value]

    @property
    def label(self) -> str:
        return shlex.join(self.value) or self.kind


def target_of(
    command: Sequence[str] | None = None,
    reference: bool = False,
    driver: bool = False,
    serve: bool = False,
    live: bool = False,
    host: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    sample: str | None = None,
    **named: str | None,
) -> Target | None:
    """From options or settings. `named` holds the ways to attach that take one value, such as `hermes`."""
    ways: dict[str, tuple[str, ...]] = {kind: (value,) for kind, value in named.items() if value is not None}
    if reference:
        ways["reference"] = ()
    if command:
        kinds = [kind for kind, chosen in (("driver", driver), ("serve", serve)) if chosen]
        ways |= dict.fromkeys(kinds or ["command"], tuple(command))
    if len(ways) > 1:
        stray = f"; {command[0]!r} was read as the start of a command" if command else ""
        raise Trouble(f"name one subject, not {' and '.join(ways)}{stray}")
    if host and not live:
        raise Trouble("--host is for --live runs")
    kind, value = next(iter(ways.items()), (UNNAMED, ()))
    target = Target(kind, value, live, host, timeout, sample=sample)
    return None if target == Target(UNNAMED) else target
