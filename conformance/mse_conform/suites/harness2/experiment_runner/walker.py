"""Makes up jobs, faults, restarts and repeats."""

from collections.abc import Iterator, Mapping
from random import Random

from mse_conform.suites.harness2.experiment_runner.mishaps import BUDGET, FAULTS
from mse_conform.suites.harness2.reading import limit
from mse_ref.spec import Json

_KILL = {"does": "kill"}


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
            sizes = {"k": random.choice([1, 1, 1, 2, 3]), "budget": BUDGET}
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
    faults = [_KILL, _KILL, *FAULTS[port].values()]
    return {"port": port, "at": random.choice(places.get(port, [1])), **random.choice(faults)}
