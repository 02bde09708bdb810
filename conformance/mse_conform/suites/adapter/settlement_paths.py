"""Every path through the machine `settlement`, up to a small length, as a case."""

from collections.abc import Iterator

from mse_conform.runner.case import Case
from mse_conform.suites.adapter.model.facts import SETTLEMENT
from mse_ref.spec import Json

LENGTHS = {"quick": 2, "default": 4, "thorough": 6}
"""The most events in a path, by profile."""
_FAULTS: dict[str, Json] = {
    "busy": {"times": "always"},
    "written": {"kind": "none"},
    "refused": {"code": "invalid_store"},
}
_STOPS: dict[str, Json] = {"stop": {"do": "session-end"}, "pause": {"do": "pause"}, "resume": {"do": "resume"}}


def settlement_paths(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    if "clock" in capabilities:
        for path in _paths(SETTLEMENT.initial, LENGTHS[profile]):
            # The first attempt comes with the turn's end, so nothing can happen before it.
            if path[0] in _FAULTS and ("pause" in capabilities or "pause" not in path):
                yield Case(f"settlement-paths/{'-'.join(path)}", tuple(_steps(path)))


def _paths(state: str, length: int) -> Iterator[tuple[str, ...]]:
    for event in SETTLEMENT.events(state) if length else ():
        yield (event,)
        target = SETTLEMENT.target(state, event, {"attempts_left"})
        yield from ((event, *rest) for rest in _paths(str(target), length - 1))


def _steps(path: tuple[str, ...]) -> Iterator[Json]:
    yield {"do": "turn"}
    yield {"do": "request"}
    if "expire" in path:  # An adapter's own deadline would otherwise come long before the receipt's.
        yield {"do": "wait", "until": "receipt-end", "ms": 1500}
    for place, event in enumerate(path):
        # A resume may bring the next attempt at once, so that attempt's fate is set first.
        fate = path[place + 1] if event == "resume" and place + 1 < len(path) else event
        if fate in _FAULTS:
            yield {"do": "fault", "op": "complete", **_FAULTS[fate]}
        if event in _STOPS:
            yield _STOPS[event]
        elif event == "expire":
            yield {"do": "wait", "until": "receipt-end"}
            yield {"do": "wait", "ms": 1}
            yield {"do": "resume"}
        elif place == 0:
            yield {"do": "end"}
        elif path[place - 1] != "resume":
            yield {"do": "wait", "until": "attempt"}
    yield {"do": "fault", "op": "complete", "kind": "none"}
