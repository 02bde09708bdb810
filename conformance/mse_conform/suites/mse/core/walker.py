"""Makes up conversations over a few lessons, sessions and scopes, so that calls keep meeting the same things."""

from collections.abc import Iterable
from random import Random

from mse_conform.suites.mse.core.model.call import LIMITS
from mse_ref.spec import Json

_TOPICS = ("walnut lantern kettle saddle", "violin barrel anchor pillow")
_TAILS = ("the ladder", "the candle", "the mirror" + " €€€€€€€€€" * 16)
_SHAPES: tuple[Json, ...] = ({}, {}, {}, {}, {"improved": 4}, {"regressedIn": "holdout"}, {"unknownCostOf": "baseline"})
_LIFE = LIMITS["lesson_ttl_ms"]
_WAITS = (1, LIMITS["receipt_ttl_ms"], LIMITS["budget_window_ms"], _LIFE // 2, _LIFE)


class Walker:
    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        self.setup: Json = {"config": {"evaluationTokensPerDay": 5000, **random.choice([{}, {}, {"maxLessons": 1}])}}
        self._capabilities = capabilities
        self._lessons: dict[str, Json] = {}
        self._turns: list[str] = []

    def moves(self) -> dict[str, float]:
        lessons, turns, methods = bool(self._lessons), bool(self._turns), bool(self._methods())
        return {
            "record": 6 if len(self._lessons) < 3 else 2,
            "prepare": 5 * lessons,
            "settle": 4 * turns,
            "evaluate": 3 * methods,
            "govern": 2 * lessons,
            "ticket": methods,
            "look": lessons,
            "state": 1,
            "carry": 0.5 * methods,
            "again": lessons,
            "reflect": 0.5 * ("reflection" in self._capabilities),
            "restart": 0.5,
            "wait": lessons and "clock" in self._capabilities,
        }

    def steps(self, move: str, random: Random) -> Iterable[Json]:
        if move in ("again", "restart"):
            return [{"do": move, **({"reorder": True} if move == "again" and random.random() < 0.3 else {})}]
        steps: list[Json] = getattr(self, f"_{move}")(random)
        return steps

    def _methods(self) -> list[str]:
        return [name for name, step in self._lessons.items() if step["kind"] == "method"]

    def _record(self, random: Random) -> list[Json]:
        if self._lessons and random.random() < 0.25:
            name = random.choice(list(self._lessons))
            seen = {"expectedVersion": f"${name}.version", "expectedGeneration": f"${name}.generation"}
            condition = {"newGeneration": True, **seen}
            return [{**self._lessons[name], **random.choice([{}, condition])}]
        name, kind = f"lesson{len(self._lessons)}", random.choice(["correction", "method"])
        step = {"do": "record", "as": name, "kind": kind, "instruction": _instruction(random), **_place(random)}
        rivals = [other for other, earlier in self._lessons.items() if earlier["kind"] == kind]
        self._lessons[name] = step
        supersedes = {"supersedes": f"${random.choice(rivals)}"} if rivals and random.random() < 0.4 else {}
        promoted = [{"do": "evaluate", "lesson": name}] if kind == "method" and random.random() < 0.6 else []
        return [{**step, **supersedes}, *promoted]

    def _prepare(self, random: Random) -> list[Json]:
        self._turns.append(name := f"turn{len(self._turns)}")
        identity = _turn(random)
        origin = {"origin": "tool"} if random.random() < 0.05 else {}
        accepted = [{"do": "accept", "turn": name}] if random.random() < 0.6 else []
        return [{"do": "prepare", "as": name, **identity, **origin, "prompt": _topic(random)}, *accepted]

    def _settle(self, random: Random) -> list[Json]:
        named = random.sample(list(self._lessons), min(len(self._lessons), random.choice([1, 1, 2])))
        checks: list[Json] = [{"lesson": name, "passed": random.random() < 0.7} for name in named]
        if random.random() < 0.15:
            checks[0]["version"] = random.randint(1, 4)
        outcome = {"outcome": random.choice(["failed", "unknown", "cancelled"])}
        steps: list[Json] = [{"do": "accept"}, {"do": "cancel"}, {"do": "complete", **outcome}]
        step = random.choice([*steps, *[{"do": "complete", "checks": checks}] * 4])
        return [{**step, "turn": random.choice(self._turns[-2:])}]

    def _state(self, random: Random) -> list[Json]:
        rule = f"From now on keep the {_topic(random).replace(' ', ' and the ')}"
        return [{"do": "prepare", **_turn(random), "prompt": rule}]

    def _carry(self, random: Random) -> list[Json]:
        export = {"do": "exportLesson", "lesson": random.choice(self._methods())}
        return [export, {"do": "importLesson", **_place(random)}]

    def _evaluate(self, random: Random) -> list[Json]:
        return [{"do": "evaluate", "lesson": random.choice(self._methods()), "trials": random.choice(_SHAPES)}]

    def _govern(self, random: Random) -> list[Json]:
        return [{"do": random.choice(["suspend", "rollback", "resume"]), "lesson": random.choice(list(self._lessons))}]

    def _ticket(self, random: Random) -> list[Json]:
        name = random.choice(self._methods())
        settle = {"do": "evaluate", "lesson": name, "ticket": "$job.ticket"}
        ends: list[list[Json]] = [[], [{"do": "evaluationCancel"}], [settle]]
        return [{"do": "evaluationRequest", "as": "job", "lesson": name}, *random.choice(ends)]

    def _look(self, random: Random) -> list[Json]:
        history = {"do": "history", "lesson": random.choice(list(self._lessons))}
        diagnose = {"do": "diagnose", "sessionId": "a", "prompt": _topic(random)}
        return [random.choice([{"do": "status"}, history, diagnose])]

    def _reflect(self, random: Random) -> list[Json]:
        known = [self._lessons[name]["instruction"] for name in self._methods()]
        result = {"instruction": random.choice([None, _instruction(random), *known])}
        request, cancel = {"do": "reflectionRequest", **_place(random)}, {"do": "reflectionCancel"}
        return [request, *random.choice([[], [cancel]]), {"do": "reflectionResult", "result": result}]

    def _wait(self, random: Random) -> list[Json]:
        return [{"do": "wait", "ms": random.choice(_WAITS)}]


def _topic(random: Random) -> str:
    return _TOPICS[random.random() < 0.2]


def _instruction(random: Random) -> str:
    return f"Keep the {_topic(random).replace(' ', ', ')} near {random.choice(_TAILS)}"


def _turn(random: Random) -> Json:
    return {"sessionId": random.choice("abc"), "turnId": str(random.randrange(6)), **_place(random)}


def _place(random: Random) -> Json:
    places: list[Json] = [{"projectKey": "orchard"}, {"environmentId": "rig"}]
    return random.choice([*places, *[{}] * 8])
