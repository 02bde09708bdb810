"""A seeded walk through every operation: both stores agree, and all that is said or stored fits its schema."""

import json
import random

import pytest

from mse_ref import Engine, MseError
from mse_ref.base.clock import VirtualClock
from mse_ref.base.ids import seeded_ids
from mse_ref.core.api.conversion import to_wire
from mse_ref.spec import load
from tests.core.support import (
    DAY,
    METHOD,
    METHOD_TASK,
    MINUTE,
    OTHER_METHOD,
    OTHER_RULE,
    RULE,
    TASK,
    cases,
    rows,
    stored,
    trials,
)

SCHEMAS = load("mse").schemas
OPERATIONS = [op for op in load("mse").operations() if "module" in load("mse").operation(op)]
REGISTERED = list(load("mse").data("methods")["methods"])
PROMPTS = [
    TASK,
    TASK,
    METHOD_TASK,
    f"From now on {RULE}",
    "以后采购报表统一用欧元结算",
    "以后采购报表改用日元结算",
    "生成采购报表",
]
JUNK = [None, True, -1, 1.5, 2**53, "", "\ud800", "x" * 600, [], [[]], [{}], {}, {"a": None}]
TOKENS = 100_000


class Walker:
    """Makes up requests from what earlier replies said."""

    def __init__(self, seed):
        self.chance, self.pick = (chance := random.Random(seed)), chance.choice
        self.versions, self.packets = {"lesson_" + "0" * 24: 1}, [{}]
        self.registered = list(self.versions)
        self.offer, self.turn = {"receipt": "none", "lessons": ["none"]}, {"sessionId": "s", "turnId": 0}
        self.job, self.tickets = {}, {"evaluationRequest": "none", "reflectionRequest": "none"}

    def next(self):
        op = self.pick([*OPERATIONS, *["prepare", "accept", "complete", "record"] * 3, "evaluate", "resume"])
        input = self.input(op)
        if input and self.chance.random() < 0.1:
            input = {**input, self.pick(list(input)): self.pick(JUNK)}
        return op, input

    def input(self, op):
        pick, name = self.pick, f"n{self.chance.randrange(2000)}"
        lesson_id = pick(self.registered if op in ("checkArtifact", "evaluateRegistered") else list(self.versions))
        lookup = {"lessonId": lesson_id, "expectedVersion": self.versions.get(lesson_id, 1)}
        data = {"source": rows(None, "2024-01-31"), "artifact": rows(pick([None, 1]), "2024-01-31")}
        match op:
            case "prepare" | "diagnose":
                return {"sessionId": name[:3], "turnId": pick([1, 2, name]), "origin": "user", "prompt": pick(PROMPTS)}
            case "accept" | "cancel":
                return {"receipt": self.offer["receipt"], "lessonIds": self.offer["lessons"]}
            case "complete":
                offers = self.offer.get("lessonVersions", [])
                checks = [
                    {"lessonId": o["id"], "version": o["version"], "checkId": "c", "passed": pick([True, False])}
                    for o in offers
                ]
                evidence = pick([None, {"source": "host_verifier", "checkId": "c", "checks": checks}])
                return {
                    **self.turn,
                    "outcome": pick(["verified", "failed", "unknown", "cancelled"]),
                    "evidence": evidence,
                }
            case "record":
                correction = {"kind": "correction", "instruction": pick([RULE, OTHER_RULE])}
                method = {"kind": "method", "instruction": pick([METHOD, OTHER_METHOD])}
                text = pick([correction, method, {"kind": "method", "methodId": pick(REGISTERED)}])
                slot = {"topicKey": "k", "value": pick("ab"), "replacementCue": pick([True, False])}
                more = pick([{}, {}, {"supersedes": lesson_id}, slot, {"projectKey": "p"}, {"environmentId": "e"}])
                return {"eventId": name, "source": "direct_user", **text, **more}
            case "evaluate":
                evidence = to_wire({"trials": trials(improved=pick([2, 6, 6]), regressed=pick([0, 0, 0, 1]))})
                paid = {**self.job, "ticket": self.tickets["evaluationRequest"]}
                return {**lookup, **pick([{}, paid]), "eventId": name, "suiteId": "s", **evidence}
            case "evaluationRequest":
                return {**lookup, "suiteId": "s", "maxTokens": pick([100, 500]), **to_wire({"cases": cases()})}
            case "evaluationCancel":
                return {"ticket": self.tickets["evaluationRequest"]}
            case "reflectionRequest":
                return {**self.turn, "outcome": "failed", "taskSummary": TASK, "resultSummary": "The label was blank"}
            case "reflectionResult" | "reflectionCancel":
                result = {"instruction": pick([METHOD, None]), **pick([{}, {"methodId": pick(REGISTERED)}])}
                return {"ticket": self.tickets["reflectionRequest"], "result": result}
            case "importLesson":
                return {"packet": pick(self.packets), "eventId": name}
            case "checkArtifact" | "applyMethod":
                return {**lookup, **data, "methodId": pick(REGISTERED)}
            case "status" | "list" | "inspect" | "migrate":
                return {}
        return lookup

    def hear(self, op, input, reply):
        if reply.get("receipt"):
            self.offer, self.turn = reply, {key: input[key] for key in ("sessionId", "turnId")}
        if "ticket" in reply:
            self.tickets[op] = reply["ticket"]
            self.job = {key: input[key] for key in ("lessonId", "expectedVersion") if key in input} or self.job
        if op == "record" and "methodId" in input and reply.get("id"):
            self.registered.append(reply["id"])
        if "packet" in reply:
            self.packets.append(reply["packet"])


def answer(engine, op, input):
    try:
        return engine.call(op, input)
    except MseError as error:
        assert error.code not in ("internal_error", "spec_mismatch", "invalid_store"), (op, input, error)
        return {"ok": False, "code": error.code}


def walk(seed, folder, steps):
    clock, walker, disk_ids, succeeded = VirtualClock(), Walker(seed), seeded_ids(), set()
    in_memory = Engine(clock=clock, ids=seeded_ids(), evaluation_tokens_per_day=TOKENS)
    for step in range(steps):
        if step % 7 == 0:  # So that the file is parsed and validated afresh, too.
            on_disk = Engine(folder, clock=clock, ids=disk_ids, evaluation_tokens_per_day=TOKENS)
        clock.advance(walker.chance.choices([1, 31 * MINUTE, DAY, 50 * DAY], [92, 5, 2, 0.5])[0])
        op, input = walker.next()
        reply = answer(in_memory, op, input)
        assert json.dumps(answer(on_disk, op, input)) == json.dumps(reply), (step, op, input)
        assert SCHEMAS.problems(f"{op}.reply" if reply["ok"] else "error.reply", reply) == [], (step, op, input)
        if reply["ok"]:
            succeeded.add(op)
            walker.hear(op, input, reply)
        if (folder / "lessons-v1.json").exists():
            document = stored(folder)
            assert SCHEMAS.problems("store", document) == [], (step, op, input)
            walker.versions = {row["id"]: row["version"] for row in document["lessons"]} or walker.versions
            assert document == in_memory._core.store.load()
    for ledger in folder.glob("sessions/*"):
        assert SCHEMAS.problems("ledger", json.loads(ledger.read_bytes())) == []
    return succeeded


def test_the_stores_agree_on_every_operation(tmp_path):
    assert set().union(*(walk(seed, tmp_path / str(seed), 300) for seed in range(3))) == set(OPERATIONS)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3, 9))
def test_the_stores_agree_on_long_walks(tmp_path, seed):
    walk(seed, tmp_path, 800)
