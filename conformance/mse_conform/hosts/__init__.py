"""The agent hosts in which a plugin can be judged.

A host NAME is one line in `NAMES`, its profile `specs/hosts/NAME.yaml`, and the folder NAME here. That has
`attach.py`, whose `Scripted` is the subject in the scripted host, and `real.py`, whose `Real` drives the real one.
Both are imported only when used. A subject's process imports this module too, so it loads nothing at first.
"""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from types import MappingProxyType
from typing import Any, NamedTuple

NAMES = (
    "hermes",
    "dsh",
    "codex",
    "claude-code",
    "agent",
)


class Profile(NamedTuple):
    """See specs/hosts/schemas/spec.profile.json."""

    name: str
    """Also its option, its key in the settings, and its `Target.kind`."""
    title: str
    release: str
    metavar: str
    help: str
    facts: dict[str, Any]
    command: str = ""
    """Empty, like the next two, for a host that is no program."""
    package: str = ""
    home_variable: str = ""
    hides: Sequence[str] = ()
    disturbances: Mapping[str, Any] = MappingProxyType({})
    variations: Mapping[str, Any] = MappingProxyType({})

    @property
    def label(self) -> str:
        return f"{self.title} {self.release}"


@cache
def profile(name: str) -> Profile:
    from mse_ref.spec import load

    return Profile(name, **{key: value for key, value in load("hosts").data(name).items() if key != "version"})


def profiles() -> list[Profile]:
    return [profile(name) for name in NAMES]


def table(kind: str) -> dict[str, Any] | None:
    """For `Suite.host_table`: what the scripted host of this name adds to a role's stories."""
    if kind not in NAMES:
        return None
    return {"disturbances": dict(profile(kind).disturbances), "variations": dict(profile(kind).variations)}


def real_host(name: str) -> Any:
    return _part(name, "real:Real")


def _part(name: str, part: str) -> Any:
    return pkgutil.resolve_name(f"{__name__}.{name.replace('-', '_')}.{part}")


def attachers() -> dict[str, Callable[[Any, Any], Any]]:
    """For `Suite.attachers`."""
    scripted = {name: partial(_scripted, name) for name in NAMES}
    return {**scripted, **{f"{name} live": partial(_live, name) for name in NAMES if profile(name).command}}


def _scripted(name: str, suite: Any, target: Any) -> Any:
    return _part(name, "attach:Scripted")(suite, target)


def _live(name: str, suite: Any, target: Any) -> Any:
    """A host that shows no requests cannot be watched from inside, and is driven from outside step by step."""
    shared = "commands.live" if "requests" in profile(name).hides else "live.subject"
    return pkgutil.resolve_name(f"{__name__}.{shared}:LiveSubject")(suite, target, real_host(name))
