"""Which subject to judge, as plain data that can be sent to another process."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mse_conform.runner.trouble import Trouble

DEFAULT_TIMEOUT = 20.0
SECRET_CHARACTERS = 8
"""A value that the user passes is masked from this length on."""
UNNAMED = ""
"""The kind of a target that only adjusts the one in the settings."""


@dataclass(frozen=True)
class Target:
    kind: str
    """`reference`, `command`, `driver`, or the name of the option that gave the value, such as `python`."""
    value: tuple[str, ...] = ()
    live: bool = False
    host: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    """Real seconds that the subject may take to answer one message."""
    environment: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """Variables for the subject alone."""
    sample: str | None = None
    """A file in which the author tells what the kit cannot guess, for the roles that take one."""
    host_version: str | None = None
    env: tuple[str, ...] = field(default=(), repr=False)
    """The user's NAME or NAME=VALUE, which `environment` holds resolved."""
    tools: tuple[str, ...] = ()
    """Those of an agent's tools that the scripted model may call."""

    @property
    def secrets(self) -> list[str]:
        return [value for _, value in _resolved(self.env) if len(value) >= SECRET_CHARACTERS]

    @property
    def arguments(self) -> list[str]:
        """The command-line options that name this subject."""
        options = ["--live"] * self.live + (["--host", self.host] if self.host else [])
        options += ["--sample", self.sample] if self.sample else []
        options += ["--host-version", self.host_version] if self.host_version else []
        options += [word for name in self.tools for word in ("--tool", name)]
        for word in self.env:
            name, _, value = word.partition("=")
            options += ["--env", name if len(value) >= SECRET_CHARACTERS else word]
        openings = {"command": ["--"], "driver": ["--driver", "--"], "serve": ["--serve", "--"]}
        opening = openings.get(self.kind, [f"--{self.kind}"])
        return [*options, *opening, *self.value]

    @property
    def paths(self) -> list[Path]:
        """Whatever in its options may be a file or a folder."""
        words = [*self.value, self.sample or "", self.host or ""]
        parts = (part for word in words for part in (word, word.rpartition(":")[0], word.partition("=")[2]))
        return [Path(part) for part in parts if part]

    @property
    def sources(self) -> list[Path]:
        """Where the subject's own code may be, as far as its name tells."""
        if self.kind not in ("python", "agent"):
            return [Path(word) for word in self.value if word and os.path.exists(word)]
        module = self.value[0].rpartition(":")[0]
        folder = module.replace(".", "/")
        return [Path(name) for name in (module, f"{folder}.py", folder) if os.path.exists(name)][:1]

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
    host_version: str | None = None,
    env: Sequence[str] | None = None,
    tool: Sequence[str] | None = None,
    **named: str | None,
) -> Target | None:
    """From options or settings. `named` holds the ways to attach that take one value, such as `python`."""
    ways: dict[str, tuple[str, ...]] = {
        kind.replace("_", "-"): (value,) for kind, value in named.items() if value is not None
    }
    if reference:
        ways["reference"] = ()
    if command:
        kinds = [kind for kind, chosen in (("driver", driver), ("serve", serve)) if chosen]
        ways |= dict.fromkeys(kinds or ["command"], tuple(command))
    if len(ways) > 1:
        stray = f"; {command[0]!r} was read as the start of a command" if command else ""
        raise Trouble(f"name one subject, not {' and '.join(ways)}{stray}")
    kind, value = next(iter(ways.items()), (UNNAMED, ()))
    passed = tuple(env or ())
    if not all(re.fullmatch(r"[A-Za-z_][\w.-]*(=[^\0]*)?", word) for word in passed):
        raise Trouble("--env takes NAME or NAME=VALUE, one at a time")
    target = Target(
        kind, value, live, host, timeout, _resolved(passed), sample, host_version, passed, tuple(tool or ())
    )
    return None if target == Target(UNNAMED) else target


def _resolved(words: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """A bare name takes the value that it has here, and is left out if it has none."""
    parts = (word.partition("=") for word in words)
    return tuple(
        (name, value if given else os.environ[name]) for name, given, value in parts if given or name in os.environ
    )
