"""Makes up trials and gates."""

from collections.abc import Iterator, Mapping
from random import Random

from mse_conform.suites.harness2.task_adapter.edits import DAMAGE
from mse_ref.spec import Json

# Each is printed or counted wrongly by some way of hashing that is nearly right.
_PIECES = (
    "\n",
    "\r\n",
    " ",
    "\t",
    "é",
    "e\u0301",
    "中文",
    "😀",
    "\u2028",
    "\x7f",
    "\x1f",
    '"',
    "\\",
    "/",
    "<&>",
    "word",
)


class Walker:
    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        self.setup: Json = {}

    def moves(self) -> Mapping[str, float]:
        return {"sound": 3, "append": 4, "damage": 2, "cancel": 2, "compare": 2, "restart": 0.3}

    def steps(self, move: str, random: Random) -> Iterator[Json]:
        trial = {"do": "trial", "case": random.randrange(9)}
        if move == "sound":
            fixture = random.choice(["given", "given", "renamed", "moved", "padded"])
            yield {**trial, "edit": random.choice(["none", "accepted", "reordered"]), "fixture": fixture}
        elif move == "append":
            yield {**trial, "edit": "append", "text": "".join(random.choices(_PIECES, k=random.randint(1, 5)))}
        elif move == "damage":
            yield trial
            yield {**trial, "edit": random.choice(DAMAGE)}
        elif move == "cancel":
            yield {
                **trial,
                "do": "cancel",
                "when": random.choice(["before", "during"]),
                "percent": random.randrange(99),
            }
        elif move == "compare":
            yield {
                "do": "compare",
                "spoil": random.choice(["unknown", "failed", "null", "null-each", "swapped", "level"]),
                "side": random.choice(["candidate", "baseline"]),
                "where": random.choice(["all", "train", "holdout", "last-holdout", "extra-holdout"]),
            }
        else:
            yield {"do": "restart"}
