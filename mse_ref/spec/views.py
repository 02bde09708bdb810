"""Typed views of the spec files. Named tuples, because a one-shot core pays for every import."""

from typing import Any, NamedTuple

Json = dict[str, Any]


def snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)


class Requirement(NamedTuple):
    id: str
    role: str
    level: str
    title: str
    text: str
    source: str
    fix: str
    needs: tuple[str, ...] = ()
    ruling: str | None = None
    unobservable: str | None = None


class Code(NamedTuple):
    name: str
    kind: str
    meaning: str
    transient: bool


class Transition(NamedTuple):
    source: str
    event: str
    target: str
    guard: str | None


class Machine(NamedTuple):
    name: str
    about: str
    initial: str
    states: dict[str, str]
    final: frozenset[str]
    transitions: tuple[Transition, ...]

    def leaving(self, state: str) -> list[Transition]:
        return [transition for transition in self.transitions if transition.source == state]

    def events(self, state: str) -> list[str]:
        """The events that `state` allows, in the table's order."""
        return list(dict.fromkeys(transition.event for transition in self.leaving(state)))

    def target(self, state: str, event: str, holds: frozenset[str] | set[str] = frozenset()) -> str | None:
        """Where the first row that applies leads. `holds` names the guards that are true now."""
        for row in self.transitions:
            if row.source == state and row.event == event and (row.guard is None or row.guard in holds):
                return row.target
        return None
