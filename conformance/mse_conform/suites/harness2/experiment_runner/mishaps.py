"""What can go wrong in a port, and the cases that put each of those faults at each of the port's calls."""

from collections.abc import Iterator
from itertools import product

from mse_conform.runner.case import Case
from mse_conform.suites.harness2.experiment_runner.jobs import FIXED, PROMPT, REJECTED
from mse_ref.spec import Json

BUDGET: Json = {"wallMs": 20_000, "trialMs": 3000}
"""Short enough for the slow and hanging calls below to meet it."""
_ANY_PORT: dict[str, Json] = {
    **{does: {"does": does} for does in ("error", "cancel", "hang")},
    "hang-deaf": {"does": "hang", "deaf": True},
    "cancel-deaf": {"does": "cancel", "deaf": True},
    "slow": {"ms": 900},
    "late": {"ms": 7000},
}
_RECEIPT_FIELDS = ("trialId", "candidateHash", "caseId", "environmentId", "cleanup", "metrics")
_EDITS: dict[str, Json] = {
    "fixed-file": {FIXED: "{}"},
    "removed-file": {PROMPT: None},
    "new-file": {"new.md": ""},
    "rejected-file": {PROMPT: REJECTED},
    "no-file": {},
}
FAULTS: dict[str, dict[str, Json]] = {
    "trial": {
        **_ANY_PORT,
        **{f"no-{name}": {"drop": [name]} for name in _RECEIPT_FIELDS},
        **{outcome: {"set": {"outcome": outcome}} for outcome in ("failed", "unknown")},
        "stale-trialId": {"stale": ["trialId"]},
        "unsettled": {"set": {"cleanup": "unknown"}},
        "nan-metric": {"set": {"metrics": {"distance": {"$notJson": "NaN"}}}},
        "null-metric": {"set": {"metrics": {"distance": None}}},
    },
    "model": {
        **_ANY_PORT,
        **{name: {"set": {"files": files}} for name, files in _EDITS.items()},
        "no-usage": {"drop": ["usage"]},
        "no-object": {"reply": "no object"},
    },
    "recall": {**_ANY_PORT, "empty": {"reply": []}, "null": {"reply": None}},
    "remember": _ANY_PORT,
}
# A stage's name aims at every attempt in that stage, so a runner's last resort is met too.
_PLACES: dict[str, tuple[int | str, ...]] = {
    "trial": (1, 2, 3, 4, "holdout", "last"),
    "model": ("inv", "dom", "agg", "experience"),
    "recall": (1,),
    "remember": (1,),
}
_LAX_GATE = {"port": "compare", "set": {"eligible": True}}


def failing_calls(profile: str) -> Iterator[Case]:
    """The gate passes anything, so only the runner stands between a fault and an eligible result."""
    if profile == "quick":
        return
    for port, faults in FAULTS.items():
        for at, (name, fault) in product(_PLACES[port], faults.items()):
            run = {"do": "run", "job": {"budget": BUDGET}}
            struck = run | {"faults": [{"port": port, "at": at, **fault}, _LAX_GATE]}
            yield Case(f"failing-calls/{port}/{at}/{name}", (struck, run))
