"""The memory-plugin suite."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, cast

from mse_conform.runner.narration import Line, brief
from mse_conform.runner.suite import Effort, Suite
from mse_conform.runner.trace import Exchange
from mse_conform.suites.memory.plugin.model import PLUGIN, SPEC, view
from mse_conform.suites.memory.plugin.subject import InHermes
from mse_conform.suites.memory.plugin.world import World
from mse_ref.spec import Json

_TOLD = {"exit": "exits", "new": "/new", "compact": "compacts the conversation", "backup": "is restored from a backup"}


class Walker:
    """Each fact is asked twice at most, since a plugin may store the questions too."""

    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        self.setup: Json = {}
        self._questions: list[Json] = []
        self._taught = 0

    def moves(self) -> Mapping[str, float]:
        return {"teach": 2, "ask": 3 * len(self._questions), "chat": 1, "note": 1, "compact": 1, "new": 1}

    def steps(self, move: str, random: Random) -> Iterable[Json]:
        if move == "ask":
            return [self._questions.pop(random.randrange(len(self._questions)))]
        if move != "teach":
            return [{"do": move}]
        self._taught += 1
        fact = {"fact": f"f{self._taught}"}
        self._questions += [{"do": "ask", **fact}] * 2
        return [{"do": "teach", **fact}]


def narrate(exchange: Exchange) -> Line | None:
    method, given = exchange.method, exchange.params
    if method.startswith(PLUGIN):
        return Line("hermes", "plugin", method.removeprefix(PLUGIN), exchange.code) if exchange.code else None
    if method == "start":
        where = f" in the profile {given['profile']}" * (given["profile"] != "default")
        whose = f" for {given['user']}" * bool(given["user"])
        return Line("hermes", "hermes", f"{'resumes the' if given['resumed'] else 'opens a'} session{whose}{where}")
    if method in _TOLD:
        return Line("hermes", "hermes", _TOLD[method])
    speaker = given["user"] or "user" if given.get("origin", "user") == "user" else given["origin"]
    marks = [name for name in ("interrupted", "picture", "locked", "traced") if given.get(name)]
    marks += [f"{given['size']:,} characters"] if given.get("size") else []
    text = f"{given['tool']} {brief(given['call']['args'], 110)}" if given["tool"] else brief(given["text"], 90)
    if given["tool"]:
        speaker = f"{speaker}'s model" if given["user"] else "model"
    outcome = {"teach": "teaches", "ask": "recalls" if exchange.result["recalled"] else "does not recall"}
    detail = f"{outcome[method]} {given['marker']}" if method in outcome else ""
    return Line(speaker, "hermes", text + f" ({', '.join(marks)})" * bool(marks), detail)


SUITE = Suite(
    role="memory-plugin",
    protocol="memory",
    world=cast(Any, World),  # It stands on a real host, and not on a driver's link.
    walker=Walker,
    view=view,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(0, 0), "default": Effort(0, 0), "thorough": Effort(25, 7)},
    binding="",
    reference="mse_ref.integrations.hermes:Provider",
    attachers=dict.fromkeys(("hermes", "hermes live", "python", "reference"), InHermes),
    waivers={name: code.meaning for name, code in SPEC.codes["waiver"].items()},
    narrate=narrate,
    load_requirement="MEM-LOAD-01",
    takes_sample=True,
    in_real_host=True,
)
