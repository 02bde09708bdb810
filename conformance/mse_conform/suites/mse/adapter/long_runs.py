"""Faults that show only with time: a cap that is reached, a leak, a breaker that never closes."""

from collections.abc import Iterator
from itertools import product

from mse_conform.runner.case import Case
from mse_ref.spec import Json

# Just past the round numbers at which adapters cap what they remember.
_TURNS = {"quick": 36, "default": 260, "thorough": 1100}
_OUTAGE_TURNS = 12
_RECOVERY_MS = 1_800_000
_CALM_MS = 120_000
_OUTAGES: dict[str, Json] = {"busy": {}, "lost": {"kind": "lost"}, "refused": {"code": "invalid_store"}}
_SHOWS = ("MSE-PREP-01", "MSE-SETTLE-01")


def long_runs(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    for name, crowd in (("one-session", {}), ("many-sessions", {"crowd": True})):
        steps = ({"do": "traffic", "count": _TURNS[profile], **crowd}, {"do": "turn"})
        yield Case(f"long-runs/{name}", steps, shows=_SHOWS)
    kinds = list(_OUTAGES)[: 1 if profile == "quick" else None] if "clock" in capabilities else []
    for op, kind in product(("prepare", "accept", "complete"), kinds):
        outage = (
            {"do": "fault", "op": op, "times": "always", **_OUTAGES[kind]},
            {"do": "traffic", "count": _OUTAGE_TURNS, "crowd": True},
            {"do": "fault", "op": op, "kind": "none"},
            {"do": "wait", "ms": _RECOVERY_MS},
            {"do": "turn"},
        )
        yield Case(f"long-runs/{op}-{kind}-then-well", outage, shows=_SHOWS)
    for op in ("prepare", "accept", "complete") if kinds else ():
        hiccup = (
            {"do": "fault", "op": op},
            {"do": "turn"},
            {"do": "end"},
            {"do": "wait", "ms": _CALM_MS},
            {"do": "session-end"},
        )
        yield Case(f"long-runs/{op}-busy-now-and-then", (*hiccup * _OUTAGE_TURNS, {"do": "turn"}), shows=_SHOWS)
