"""What a role gives the runner."""

from __future__ import annotations

import pkgutil
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from mse_conform.runner.case import Case
from mse_conform.runner.checks import Check, checks_in
from mse_conform.runner.crossing import Crossing
from mse_conform.runner.literals import Literals
from mse_conform.runner.narration import Line, narrate_plainly
from mse_conform.runner.trace import Exchange, Trace
from mse_ref.spec import Json, Requirement, Spec, load

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from mse_conform.attach.link import Link
    from mse_conform.attach.target import Target
    from mse_conform.runner.report import Status


class World(Protocol):
    """Plays the subject's neighbours for one case. It is made with the link and the set-up, and starts the subject."""

    def do(self, step: Json) -> None:
        """Play one step. Shrinking removes steps at will, so a step that no longer applies does nothing."""

    def finish(self) -> None:
        """Give the subject its chance to do whatever it still owes."""


class Walker(Protocol):
    """Makes up one case without seeing the subject. It is made with a random source and the capabilities."""

    setup: Json

    def moves(self) -> Mapping[str, float]:
        """The moves that are legal now, with their weights. None ends the case."""

    def steps(self, move: str, random: Random) -> Iterable[Json]:
        """Make the move."""


class Range(NamedTuple):
    """What one subject's cases may hold beyond its role's."""

    table: Mapping[str, Json] | None = None
    """Its host's disturbances and variations."""
    literals: Literals = Literals()


class Greeting(NamedTuple):
    """What the handshake settled."""

    capabilities: frozenset[str]
    about: Json
    """Names and versions for the report."""
    left_out: tuple[str, ...] = ()
    """How this way of attaching narrows the run. When given, only what the played cases show is in scope."""
    cases: tuple[Case, ...] | None = None
    """The cases to play instead of the role's own."""
    excused: Mapping[str, tuple[Status, str]] | None = None
    """Requirements that this way of attaching cannot judge on this subject, each with its status and the reason."""
    unprobed: str = ""
    """Why this way of attaching cannot tell whether the subject has the other capabilities."""
    fixes: Mapping[str, str] | None = None
    """By requirement: how to mend it in this host, in place of the spec's general advice."""
    range: Range = Range()
    costly: tuple[str, ...] | None = None
    """Given where an event costs a process or a request: globs of the cases that are left to `thorough`."""
    notes: tuple[str, ...] = ()
    """For the report: what was measured or is advised, and changes no verdict."""


class Subject(Protocol):
    def greet(self) -> Greeting: ...

    def play(self, case: Case) -> Trace: ...

    def close(self) -> None: ...


class Effort(NamedTuple):
    cases: int
    """How many cases are generated."""
    moves: int
    """The most moves in one of them."""


@dataclass(frozen=True)
class Suite:
    role: str
    protocol: str
    world: Callable[[Link, Json], World]
    walker: Callable[[Random, frozenset[str]], Walker]
    view: Callable[[Trace], Any]
    """Turns a trace into what the checks read."""
    checks_module: str
    efforts: Mapping[str, Effort]
    """For each of the profiles quick, default and thorough."""
    binding: str
    """MODULE:CLASS that serves a Python subject of this role in the child process."""
    reference: str
    """MODULE:NAME of the reference subject."""
    attachers: Mapping[str, Callable[[Suite, Target], Subject]] = field(default_factory=dict)
    """Ways to attach, by `Target.kind`, beyond or instead of the common ones."""
    enumerate: Callable[[str, frozenset[str]], Iterable[Case]] | None = None
    """Cases made by rule, given the profile and the capabilities."""
    values: Callable[[Literals], Callable[[Json], SearchStrategy[Json] | None]] | None = None
    """For each step of a generated case: the changes that Hypothesis may draw for it."""
    host_table: Callable[[str], Mapping[str, Json] | None] = lambda kind: None
    """For `Range.table`, by `Target.kind`."""
    waivers: Mapping[str, str] = field(default_factory=dict)
    """The ruling for each."""
    narrate: Callable[[Exchange], Line | None] = narrate_plainly
    coverage: Callable[[Any], Iterable[str]] | None = None
    """The marks, from `runner.coverage`, that a view reached."""
    machines: tuple[str, ...] = ()
    code_kinds: tuple[str, ...] = ()
    load_requirement: str | None = None
    """What a subject breaks by failing to load. Without one, that only stops the run."""
    narrowing: Mapping[str, str] = field(default_factory=dict)
    """Capabilities whose absence makes the verdict partial, each with what to tell the user."""
    quick_warnings: bool = False
    """Whether `mutants` by default plays only the quick profile on those that should warn, where cases are costly."""
    takes_sample: bool = False
    """Whether its attachers read `Target.sample`."""
    in_real_host: bool = False
    """Whether every subject, its reference too, runs in a real host."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A suite goes to another process by name, as the `SUITE` of its module."""
        modules = list(sys.modules.items())
        home = next(name for name, module in modules if getattr(module, "__dict__", {}).get("SUITE") is self)
        return pkgutil.resolve_name, (f"{home}:SUITE",)

    @property
    def spec(self) -> Spec:
        return load(self.protocol)

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        return {name: row for name, row in self.spec.requirements.items() if row.role == self.role}

    @property
    def capabilities(self) -> dict[str, str]:
        return dict(self.spec.data(f"requirements/{self.role}").get("capabilities", {}))

    def crossing(self, capabilities: frozenset[str], range: Range) -> Crossing:
        own = self.spec.data(f"stories/{self.role}") if self.role in self.spec.names("stories") else {}
        return Crossing([own, range.table or {}], capabilities)

    @cached_property
    def checks(self) -> list[tuple[str, Check]]:
        return checks_in(self.checks_module)
