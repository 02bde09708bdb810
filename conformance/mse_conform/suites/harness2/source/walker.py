"""Makes up reads, and changes of the engine between them."""

from collections.abc import Iterator, Mapping
from random import Random

from mse_conform.suites.harness2.reading import limit
from mse_ref.spec import Json, load


class Walker:
    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        self.setup: Json = {}
        self._has_engine = "engine" in capabilities

    def moves(self) -> Mapping[str, float]:
        return {"own": 4, "other": 3, "job": 3 * self._has_engine, "wait": 2, "restart": 0.3}

    def steps(self, move: str, random: Random) -> Iterator[Json]:
        spec = load("harness2")
        if move == "own":
            yield {"do": "read"}
        elif move == "other":
            read = spec.schemas.get("source.case")["$defs"]["steps"]["$defs"]["read"]
            yield {"do": "read", "session": random.choice(read["properties"]["session"]["enum"])}
        elif move == "job":
            change = {"status": random.choice(list(spec.machine("status").states)), "eligible": random.random() < 0.5}
            yield {"do": "job", "job": random.randrange(6), **(change if random.random() < 0.8 else {})}
        elif move == "wait":
            yield {"do": "wait", "ms": random.choice([1, limit("view_cache_ms"), limit("stale_after_ms") + 1])}
        else:
            yield {"do": "restart"}
