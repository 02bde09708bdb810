"""Makes up cases: a random history of one or two scopes, with small samples so that much happens in it."""

from collections.abc import Iterator, Mapping
from random import Random

from mse_conform.suites.evolution.model.terms import SPEC
from mse_ref.spec import Json

_CASE = SPEC.schemas.get("evolution.case")["$defs"]
_SITUATIONS = ("automation:job", "automation:job", "automation:job", "weekly", "daily", "hostile")
_WEIGHTS = {
    "outcome": 5,
    "revise": 2,
    "repeat": 1,
    "run": 5,
    "observe": 1,
    "record": 1,
    "review": 3,
    "rules": 0.5,
    "audit": 0.5,
    "propose": 7,
    "analyse": 2,
    "undo": 3,
    "rollback": 3,
    "decide": 6,
    "rewrite": 0.7,
    "reconcile": 6,
    "flush": 0.5,
    "adopt": 4,
    "session": 3,
    "lateContext": 1,
    "capture": 1,
    "sink": 1,
    "wait": 2,
    "restart": 2,
}
_PORTS_OF = {
    "outcome": ("evaluation.getTrustedTaskLearningProjection",),
    "run": ("automations.resolveQualityEvidence",),
    "session": ("agent.inject", "policy.authorize"),
    "reconcile": ("policy.getProposal", "evaluation.enterFence", "evaluation.leaveFence", "delivery.publish"),
    "flush": ("delivery.publish",),
    **dict.fromkeys(("propose", "suggest", "undo"), ("policy.recoverOrCreateProposal", "evaluation.leaveFence")),
}
# How often a step gets each optional field. What makes a request fail is rare, so that histories get somewhere.
_ODDS = {
    "situation": 1,
    "results": 1,
    "via": 0.5,
    "retire": 0.35,
    "session": 0.6,
    "agent": 0.3,
    "operation": 0.5,
    "which": 0.5,
    "then": 0.7,
    "back": 0.7,
    "claim": 0.25,
    "wording": 0.3,
    "automation": 0.6,
    "ms": 1,
    "change": 1,
    "fault": 0.15,
    "reject": 0.2,
    "tamper": 0.1,
    "scope": 0.12,
    "age": 0.15,
    "occurrence": 0.5,
}
_RARELY = 0.04
_NEVER = ("times", "overflow", "bytes", "repeats")


class Walker:
    def __init__(self, random: Random, capabilities: frozenset[str]) -> None:
        sample = random.choice((1, 1, 2, 3))
        settings = {
            "minSample": sample,
            "evaluationWindow": sample + random.choice((0, 1, 3, 10)),
            "adoptFailureRate": random.choice((0.4, 0.5, 0.25)),
            "retireFailureRate": random.choice((0.4, 0.5, 0.8)),
            "maxEvidenceSamples": random.choice((1, 2, 8)),
            "maxInjectedRules": random.choice((1, 2, 3, 12)),
            "maxCandidates": random.choice((1, 10, 10, 10)),
            "reconcileLimit": random.choice((1, 50, 50, 50)),
            "reconcileIntervalMs": random.choice((0, 0, 0, 20_000)),
            "defaultProposalTtlMs": 60_000,
            "autonomousRollback": random.random() < 0.8,
        }
        self.setup: Json = {"settings": settings}
        if random.random() < 0.15:
            self.setup["without"] = [random.choice(("delivery", "automations"))]

    def moves(self) -> Mapping[str, float]:
        return _WEIGHTS

    def steps(self, move: str, random: Random) -> Iterator[Json]:
        step = _step(move, random)
        if move == "propose" and not step.get("retire") and random.random() < 0.6:
            yield {"do": "outcome", "results": "FF", **{k: step[k] for k in ("situation", "scope") if k in step}}
        yield step
        if move == "analyse":
            yield from (_step("outcome", random) for _ in range(random.random() < 0.2))
            yield _step("suggest", random) | {key: step[key] for key in ("occurrence", "scope") if key in step}


def _step(name: str, random: Random) -> Json:
    step: Json = {"do": name}
    for field, schema in _CASE["steps"]["$defs"][name].get("properties", {}).items():
        wanted = field not in _NEVER and random.random() < _ODDS.get(field, _RARELY)
        if wanted and (field != "fault" or name in _PORTS_OF):
            step[field] = _value(
                name, field, _CASE[schema["$ref"].split("/")[-1]] if "$ref" in schema else schema, random
            )
    return step


def _value(step: str, field: str, schema: Json, random: Random) -> object:
    match field:
        case "situation":
            return random.choice(_SITUATIONS)
        case "automation":
            return "job"
        case "results":
            return "".join(random.choices("FSPU", (12, 6, 1, 1), k=1 if step == "revise" else random.randint(1, 3)))
        case "fault":
            return {"at": random.choice(_PORTS_OF[step]), "kind": random.choice(schema["properties"]["kind"]["enum"])}
        case "wording":
            return random.choice(("other", "hostile", "untidy"))
        case "ms" | "ttl" | "age":
            return random.choice((1, 2, 5000, 45_000, 60_000))
        case "back" | "version":
            return random.randint(1, 3)
    if "enum" in schema:
        return random.choice(schema["enum"])
    return True if schema["type"] == "boolean" else random.choice(("one", "two"))
