"""Made-up cases. The machine `turn` says what a host may do next; each case switches on only some of the rest."""

from collections.abc import Iterator, Mapping
from random import Random

from mse_conform.suites.mse.adapter.model.facts import ERRORS, SPEC, STEP_NEEDS, TURN
from mse_ref.spec import Json

_STEPS: Json = SPEC.schemas.get("adapter.case")["$defs"]["steps"]["$defs"]
_PROJECTS = ("/work/acme/my-app", "/work/beta/my-app", "/work/acme/my-app/docs", "/work/Acme/my-app", "/work/项目 一")
_TURN_WEIGHTS: dict[str, float] = {
    "begin": 6,
    "request": 3,
    "succeed": 9,
    "fail": 2,
    "tool": 2,
    "step": 1,
    "check": 4,
    "artifact": 2,
}
_TURN_WEIGHTS |= {"completed": 4, "capped": 0.5, "failed": 2, "interrupted": 0.5}
_ALWAYS_ON = ("begin", "request", "succeed", "completed")
_ASIDES = {"internal": 1, "fault": 2, "wait": 1, "pause": 0.5, "resume": 3, "legacy": 0.2, "dispose": 0.2, "race": 1}
_ASIDES |= {"session-end": 0.7, "restart": 0.3, "status": 1, "view": 0.4, "details": 0.4, "trial": 0.2, "model": 0.4}
_ASIDES |= {"revise": 0.3, "compact": 0.2, "switch": 3, "inside": 0.5}
_VARIETIES = ("wording", "recall", "offer", "project", "reuse", "meanwhile", "carries", "overtaken", "twice")
_NOT_VARIED = ("refused", "newProcess")
"""Only a host's own profile can refuse a step, and a new interpreter is slow."""
_TRANSIENT = [name for name, code in ERRORS.items() if code.transient]
_PERMANENT = [
    "invalid_store",
    "migration_required",
    "event_conflict",
    "evidence_not_adopted",
    "receipt_stale",
    "capacity",
]


def _choices(step: str) -> list[str]:
    """The step's fields that have a few values. Hypothesis draws the others."""
    fields = _STEPS[step]["properties"].items()
    few = (name for name, schema in fields if "enum" in schema or schema.get("type") == "boolean")
    return [name for name in few if name not in _NOT_VARIED]


class AdapterWalker:
    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        possible = [
            name
            for name in (*_TURN_WEIGHTS, *_ASIDES, *_VARIETIES)
            if capabilities.issuperset(STEP_NEEDS.get(name, ()))
        ]
        # With everything on at once, the steps that stop an adapter would hide the rest.
        self._on = {name for name in possible if random.random() < 0.5} | set(_ALWAYS_ON)
        self._on |= {"resume"} if "pause" in self._on else set()
        options: Json = {"environment": "gpu-eu.2", "project": random.choice(_PROJECTS)}
        options |= {"sharedTurnIds": True, "nestedSessionIds": True}
        self.setup: Json = {name: value for name, value in options.items() if random.random() < 0.3}
        self._states: dict[str, str] = {}
        self._session, self._paused, self._faulted = "a", False, False

    def moves(self) -> Mapping[str, float]:
        state = self._states.get(self._session, TURN.initial)
        legal = {event: _TURN_WEIGHTS[event] for event in TURN.events(state) if event in _TURN_WEIGHTS}
        if state != "answered":  # Too early to count, so seldom.
            legal |= {event: 0.5 for event in ("check", "artifact") if event in legal}
        idle = {"resume": not self._paused, "pause": self._paused, "race": not self._faulted}
        idle |= dict.fromkeys(("revise", "compact"), state == TURN.initial)
        legal |= {name: weight for name, weight in _ASIDES.items() if not idle.get(name)}
        return {name: weight for name, weight in legal.items() if name in self._on}

    def steps(self, move: str, random: Random) -> Iterator[Json]:
        if move == "switch":
            self._session = random.choice("abc")
            return
        state = self._states.get(self._session, TURN.initial)
        if move in _TURN_WEIGHTS:
            self._states[self._session] = TURN.target(state, move) or state
            step = self._turn_step(move, random)
        else:
            step = self._aside(move, random)
        named = self._session != "a" and "session" in _STEPS[step["do"]]["properties"]
        yield {**step, "session": self._session} if named else step

    def _turn_step(self, event: str, random: Random) -> Json:
        if event == "begin":
            step = self._varied("turn", random, wording=0.5, recall=0.7, offer=0.3, reuse=0.5, meanwhile=0.08)
            step |= {"variant": random.randrange(4)} if "wording" in step else {}
            return step | ({"project": random.choice(_PROJECTS)} if "project" in self._on else {})
        if event == "request":
            return {**self._varied("request", random, carries=0.5, overtaken=0.2), "ends": "open"}
        if event in ("succeed", "fail"):
            return {"do": "response", "ends": "ok" if event == "succeed" else "error"}
        if event in _STEPS:
            fields = _choices(event)
            return self._varied(event, random, **dict.fromkeys(fields, 0.4))
        return {**self._varied("end", random, twice=0.3), "status": event}

    def _aside(self, move: str, random: Random) -> Json:
        if move in ("pause", "resume", "restart"):
            self._paused = move == "pause"
        if move in ("session-end", "restart"):
            self._states = {} if move == "restart" else {**self._states, self._session: TURN.initial}
        if move == "internal":
            origin = random.choice(_STEPS["turn"]["properties"]["origin"]["enum"][1:])
            if origin not in ("subagent", "cron"):
                self._states[self._session] = TURN.initial
            return {"do": "turn", "origin": origin, "variant": random.randrange(4), "lingers": random.random() < 0.5}
        if move == "fault":
            return self._fault(random)
        choices: dict[str, list[Json]] = {
            "wait": [
                *({"ms": ms} for ms in (100, 300, 1500, 6000, 61_000)),
                {"until": "attempt"},
                {"until": "receipt-end", "ms": 400},
            ],
            "restart": [{}, {"instance": "other"}, {"project": random.choice(_PROJECTS)}],
            "model": [
                {"delay": 3000},
                {"delay": 90_000},
                {"answer": "error"},
                {"answer": "garbage"},
                {"answer": "abstain"},
            ],
        }
        if move in choices:
            return {"do": move, **random.choice(choices[move])}
        fields = dict.fromkeys(_choices(move), 0.6)
        return self._varied(move, random, **(fields | dict.fromkeys(_STEPS[move].get("required", ()), 1.0)))

    def _fault(self, random: Random) -> Json:
        op = random.choice(["complete"] * 6 + ["prepare", "accept"] * 2 + ["cancel", "reads", "reflectionRequest"])
        self._faulted |= op == "complete"
        step: Json = {"do": "fault", "op": op, "times": random.choice([1, 1, 1, 2, 2, 3, 5, "always"])}
        kind = random.choice(
            ["busy"] * 5 + ["transient", "permanent", "lost", "stall", "slow", "garbage", "huge", "none"]
        )
        if kind in ("transient", "permanent"):
            return {**step, "code": random.choice(_TRANSIENT if kind == "transient" else _PERMANENT)}
        return step if kind == "busy" else {**step, "kind": kind}

    def _varied(self, name: str, random: Random, **chances: float) -> Json:
        """A step with some of its fields drawn from the case schema."""
        step: Json = {"do": name}
        for field in sorted(chances):
            if (field not in _VARIETIES or field in self._on) and random.random() < chances[field]:
                step[field] = random.choice(_STEPS[name]["properties"][field].get("enum", [True, False]))
        return step
