"""Every path through the machine `settlement`, up to a small length, as a case."""

from collections.abc import Iterator
from itertools import product

from mse_conform.runner.case import Case
from mse_conform.suites.mse.adapter.model.facts import SETTLEMENT
from mse_ref.spec import Json

LENGTHS = {"quick": 2, "default": 4, "thorough": 6}
"""The most events in a path, by profile."""
_FAULTS: dict[str, Json] = {
    "busy": {"times": "always"},
    "written": {"kind": "none"},
    "refused": {"code": "invalid_store"},
}
_PAUSES: dict[str, dict[str, Json]] = {
    "pause": {"pause": {"do": "pause"}, "resume": {"do": "resume"}},
    "legacy": {"pause": {"do": "legacy"}, "resume": {"do": "legacy", "present": False}},
}
"""The ways to hold an adapter, by the capability that each needs."""
_STOPS: dict[str, Json] = {
    "stop": {"do": "session-end"},
    "exit": {"do": "restart"},
    "close": {"do": "session-end", "reason": "closed"},
    "dispose": {"do": "dispose"},
}
"""The ways to stop one. The last two need the capability of that name."""


def settlement_paths(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    if "clock" not in capabilities:
        busy_once = ({"do": "fault", "op": "complete"}, {"do": "turn"})
        yield Case("settlement-paths/busy-in-real-time", busy_once, {"realTime": True}, shows=("MSE-RETRY-01",))
        return
    pauses = [way for way in _PAUSES if way in capabilities]
    stops = [way for way in _STOPS if way in capabilities | {"stop", "exit"}]
    # The first attempt comes with the turn's end, so nothing can happen before it.
    for path in (path for path in _paths(SETTLEMENT.initial, LENGTHS[profile]) if path[0] in _FAULTS):
        ways = list(product(pauses if "pause" in path else ["pause"], stops if "stop" in path else ["stop"]))
        # The longest paths are most of all paths, so they get one way each.
        for pause, stop in ways[:1] if len(path) == LENGTHS[profile] else ways:
            name = "-".join({"pause": pause, "stop": stop}.get(event, event) for event in path)
            yield Case(f"settlement-paths/{name}", tuple(_steps(path, _PAUSES[pause] | {"stop": _STOPS[stop]})))


def _paths(state: str, length: int) -> Iterator[tuple[str, ...]]:
    for event in SETTLEMENT.events(state) if length else ():
        yield (event,)
        target = SETTLEMENT.target(state, event, {"attempts_left"})
        yield from ((event, *rest) for rest in _paths(str(target), length - 1))


def _steps(path: tuple[str, ...], host_steps: dict[str, Json]) -> Iterator[Json]:
    yield {"do": "turn"}
    yield {"do": "request"}
    if "expire" in path:  # An adapter's own deadline would otherwise come long before the receipt's.
        yield {"do": "wait", "until": "receipt-end", "ms": 1500}
    for place, event in enumerate(path):
        # A resume may bring the next attempt at once, so that attempt's fate is set first.
        fate = path[place + 1] if event == "resume" and place + 1 < len(path) else event
        if fate in _FAULTS:
            yield {"do": "fault", "op": "complete", **_FAULTS[fate]}
        if event in host_steps:
            yield host_steps[event]
        elif event == "expire":
            yield {"do": "wait", "until": "receipt-end"}
            yield {"do": "wait", "ms": 1}
            yield host_steps["resume"]
        elif place == 0:
            yield {"do": "end"}
        elif path[place - 1] != "resume":
            yield {"do": "wait", "until": "attempt"}
    yield {"do": "status"}
    yield {"do": "fault", "op": "complete", "kind": "none"}
