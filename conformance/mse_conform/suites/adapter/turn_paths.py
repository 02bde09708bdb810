"""Each thing that can happen in a turn, before each way in which the turn can end."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from mse_conform.runner.case import Case
from mse_conform.suites.adapter.model.facts import STEP_NEEDS, TURN
from mse_ref.spec import Json

_REQUEST: Json = {"do": "request"}
_HAPPENINGS: dict[str, tuple[Json, ...]] = {
    "write": ({"do": "tool"},),
    "failed-tool": ({"do": "tool", "failed": True},),
    "provider-error": ({"do": "request", "ends": "error"},),
    "unanswered": ({"do": "request", "ends": "never"},),
    "dropped": ({"do": "request", "carries": "none"},),
    "busy-accept": ({"do": "fault", "op": "accept"}, _REQUEST),
    "pass": (_REQUEST, {"do": "check"}),
    "fail": (_REQUEST, {"do": "check", "passed": False}),
}
_ENDINGS = sorted(
    {event for state in TURN.states for event in TURN.events(state) if TURN.target(state, event) == TURN.initial}
)


def turn_paths(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    possible = [
        name
        for name, steps in _HAPPENINGS.items()
        if all(capabilities.issuperset(STEP_NEEDS.get(step["do"], ())) for step in steps)
    ]
    yield from (_case((name,), _ENDINGS) for name in possible)
    for number, pair in enumerate(permutations(possible, 2) if profile != "quick" else ()):
        yield _case(pair, _ENDINGS if profile == "thorough" else [_ENDINGS[number % len(_ENDINGS)]])


def _case(happenings: Sequence[str], endings: Sequence[str]) -> Case:
    middle = [step for name in happenings for step in _HAPPENINGS[name]]
    turns = ([{"do": "turn"}, *middle, {"do": "end", "status": ending}] for ending in endings)
    return Case(f"turn-paths/{'+'.join(happenings)}", tuple(step for turn in turns for step in turn))
