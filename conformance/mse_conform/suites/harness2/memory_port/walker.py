"""Makes up writes, repeats and restarts."""

from collections.abc import Iterator, Mapping
from random import Random

from mse_ref.spec import Json

_MOST_RUNS = 6


class Walker:
    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        self.setup: Json = {}
        self._runs = 0

    def moves(self) -> Mapping[str, float]:
        return {"new": 4 * (self._runs < _MOST_RUNS), "again": 3 * bool(self._runs), "recall": 1, "restart": 1}

    def steps(self, move: str, random: Random) -> Iterator[Json]:
        session = random.choice(["own", "own", "other"])
        cancel = random.choice([{}, {}, {}, {"cancel": "before"}, {"cancel": "during"}])
        if move == "new":
            self._runs += 1
            kind = random.choice(["eligible", "eligible", "eligible", "ineligible", "bare", "long"])
            like = random.randint(1, self._runs)
            yield {"do": "remember", "run": self._runs, "session": session, "kind": kind, "like": like, **cancel}
        elif move == "again":
            yield {"do": "remember", "run": random.randint(1, self._runs), **cancel}
        else:
            yield {"do": "recall", "session": session} if move == "recall" else {"do": "restart"}
