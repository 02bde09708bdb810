"""What changes a turn's result, and so cannot be a disturbance: each fault in each call, and each stop at each step."""

from collections.abc import Iterator
from itertools import product

from mse_conform.runner.case import Case
from mse_conform.suites.mse.adapter.model.facts import STEP_NEEDS
from mse_ref.spec import Json

_REQUEST, _TOOL, _CHECK, _END = ({"do": name} for name in ("request", "tool", "check", "end"))
_CHECKED = ({"do": "turn", "recall": "two"}, _REQUEST, _TOOL, _TOOL, _CHECK, _END)
_CALLED_IN: dict[str, tuple[tuple[str, ...], tuple[Json, ...]]] = {
    "prepare": ((), _CHECKED),
    "accept": ((), _CHECKED),
    "complete": ((), _CHECKED),
    "cancel": (
        (),
        ({"do": "turn", "offer": "oversize"}, {"do": "turn"}, {**_REQUEST, "carries": "none"}, _CHECK, _END),
    ),
    "checkArtifact": (("artifacts",), ({"do": "turn", "recall": "method"}, _REQUEST, {"do": "artifact"}, _END)),
    "reflectionRequest": (("reflection",), _CHECKED),
    "reflectionResult": (("reflection",), _CHECKED),
    "reflectionCancel": (("reflection",), ({"do": "model", "answer": "error"}, *_CHECKED)),
}
"""For each operation: the capabilities with which an adapter calls it, and steps in which it does."""
_FAULTS: dict[str, Json] = {
    "busy": {},
    "unavailable": {"code": "state_unavailable"},
    "refused": {"code": "invalid_store"},
    **{kind: {"kind": kind} for kind in ("lost", "garbage", "stall")},
}
_LONG: dict[str, Json] = {"turn": {"size": 30_000}, "end": {"size": 30_000}}
_WHOLE_TURN: tuple[Json, ...] = (
    {"do": "turn"},
    {**_REQUEST, "ends": "open"},
    {"do": "response"},
    _CHECK,
    _TOOL,
    _TOOL,
    {**_CHECK, "passed": False},
    _END,
    {"do": "wait", "until": "model"},
)
_SLOW_MODEL = {"do": "model", "delay": 3000}
_STOPS: dict[str, tuple[tuple[Json, ...], tuple[Json, ...]]] = {
    "pause": (({"do": "pause"},), ({"do": "resume"},)),
    "brief-pause": (({"do": "pause"}, {"do": "resume"}), ()),
    "legacy": (({"do": "legacy"},), ({"do": "legacy", "present": False},)),
    "dispose": (({"do": "dispose"},), ()),
    "session-end": (({"do": "session-end"},), ()),
    "close": (({"do": "session-end", "reason": "closed"},), ()),
    "exit": (({"do": "restart"},), ()),
    "interruption": (({**_END, "status": "interrupted"},), ()),
    "failure": (({**_END, "status": "failed"},), ()),
    "compaction": (({"do": "compact"},), ()),
    "revision": (({"do": "revise"},), ()),
}
"""What is put into the turn, and what lifts it afterwards."""
_CALM = {"do": "wait", "ms": 600_000}
_NEXT_TURN = ({"do": "turn", "reuse": "session"}, _REQUEST, _CHECK, _END)


def failing_calls(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    if profile == "quick" or "clock" not in capabilities:
        return
    for (op, (needs, plain)), kind, times in product(_CALLED_IN.items(), _FAULTS, (1, "always")):
        # The lasting fault meets long texts, which may change how long the adapter waits and what it sends.
        steps = plain if times == 1 else tuple(step | _LONG.get(step["do"], {}) for step in plain)
        fault, mended = {"do": "fault", "op": op, "times": times, **_FAULTS[kind]}, {"do": "fault", "op": op}
        played = (fault, *steps, _CALM, {**mended, "kind": "none"}, _CALM, *_NEXT_TURN)
        yield Case(f"failing-calls/{op}-{kind}-{'once' if times == 1 else times}", played, needs=needs)


def stopped_turns(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    if profile == "quick":
        return
    for (name, (stop, lift)), place in product(_STOPS.items(), range(1, len(_WHOLE_TURN) + 1)):
        played = (_SLOW_MODEL, *_WHOLE_TURN[:place], *stop, *_WHOLE_TURN[place:], *lift, *_NEXT_TURN)
        yield Case(f"stopped-turns/{name}-after-step-{place}", played, needs=STEP_NEEDS.get(stop[0]["do"], ()))
    for (name, (stop, lift)), kind in product(_STOPS.items(), _FAULTS if "clock" in capabilities else ()):
        played = ({"do": "fault", "op": "complete", **_FAULTS[kind]}, *_CHECKED, *stop, *lift, *_NEXT_TURN)
        yield Case(f"stopped-turns/{name}-after-{kind}-complete", played, needs=STEP_NEEDS.get(stop[0]["do"], ()))
