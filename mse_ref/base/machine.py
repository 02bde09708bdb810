"""Stepping a state machine of the specs. A status changes only through here."""

from mse_ref.spec import Machine


class ForbiddenTransition(Exception):
    def __init__(self, machine: Machine, state: str, event: str) -> None:
        allowed = ", ".join(machine.events(state)) or "nothing"
        super().__init__(f"{machine.name} cannot take {event} in state {state}; it allows {allowed}")


def step(machine: Machine, state: str, event: str, **guards: bool) -> str:
    """The state after `event`. Each keyword gives the truth of the guard that the table names so."""
    target = machine.target(state, event, {name for name, holds in guards.items() if holds})
    if target is None:
        raise ForbiddenTransition(machine, state, event)
    return target
