"""Makes up jobs, faults, restarts and repeats."""

from collections.abc import Iterator, Mapping
from random import Random

from mse_conform.suites.harness2.experiment_runner.jobs import FIXED, PROMPT, REJECTED
from mse_conform.suites.harness2.reading import limit
from mse_ref.spec import Json

_ANY_PORT: tuple[Json, ...] = (
    *({"does": does} for does in ("error", "kill", "kill", "cancel", "hang")),
    {"does": "hang", "deaf": True},
    {"does": "cancel", "deaf": True},
    {"ms": 900},
    {"ms": 7000},
)
_ANSWERS: dict[str, tuple[Json, ...]] = {
    "trial": (
        *({"drop": [name]} for name in ("trialId", "candidateHash", "caseId", "environmentId", "cleanup", "metrics")),
        *({"set": {"outcome": outcome}} for outcome in ("failed", "unknown")),
        {"stale": ["trialId"]},
        {"set": {"cleanup": "unknown"}},
        {"set": {"metrics": {"distance": {"$notJson": "NaN"}}}},
        {"set": {"metrics": {"distance": None}}},
    ),
    "model": (
        *(
            {"set": {"files": files}}
            for files in ({FIXED: "{}"}, {PROMPT: None}, {"new.md": ""}, {PROMPT: REJECTED}, {})
        ),
        {"drop": ["usage"]},
        {"reply": "no object"},
    ),
    "recall": ({"reply": []}, {"reply": None}),
    "remember": (),
}


class Walker:
    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        self.setup: Json = {} if random.random() < 0.8 else {"memory": False}
        self._runs: list[Json] = []

    def moves(self) -> Mapping[str, float]:
        later = bool(self._runs)
        return {"new": 3, "again": 3 * later, "changed": later, "restart": later, "unlock": later, "wait": later}

    def steps(self, move: str, random: Random) -> Iterator[Json]:
        if move == "new":
            job = {"id": f"job-{len(self._runs)}", "mode": random.choice(["parallel", "sequential"])}
            sizes = {"k": random.choice([1, 1, 1, 2, 3]), "budget": {"wallMs": 20_000, "trialMs": 3000}}
            self._runs.append({"do": "run", "job": job | sizes, "cases": random.randint(1, 3)})
            yield self._runs[-1] | {"faults": [_fault(random) for _ in range(random.randrange(3))]}
        elif move == "again":
            yield random.choice(self._runs) | {"reordered": random.random() < 0.5}
        elif move == "changed":
            run = random.choice(self._runs)
            yield run | {"job": run["job"] | random.choice([{"task": "Another task."}, {"note": "unknown field"}])}
        elif move == "wait":
            yield {"do": "wait", "ms": random.choice([limit("view_cache_ms"), limit("stale_after_ms") + 1])}
            yield {"do": "look"}
        else:
            yield {"do": move}


def _fault(random: Random) -> Json:
    port = random.choice(["trial", "trial", "trial", "model", "model", "recall", "remember"])
    places: dict[str, list[int | str]] = {
        "trial": [1, 2, 3, 4, "holdout", "last"],
        "model": [1, 2, 3, 4, "select", "experience"],
    }
    return {"port": port, "at": random.choice(places.get(port, [1])), **random.choice(_ANY_PORT + _ANSWERS[port])}
