"""Which subject to judge, as plain data that can be sent to another process."""

import shlex
from dataclasses import dataclass

DEFAULT_TIMEOUT = 20.0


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
        opening = {"command": ["--"], "driver": ["--driver", "--"]}.get(self.kind, [f"--{self.kind}"])
        return [*options, *opening, *self.value]

    @property
    def label(self) -> str:
        return shlex.join(self.value) or self.kind
