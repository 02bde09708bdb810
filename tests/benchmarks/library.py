"""Times the Python API and the one-shot core for figures.py, in the environment of the checkout that is measured.

usage: python library.py GLOB...    Prints a JSON line for each job: its name, its size, and its median seconds,
or null if it fails, as it does in a release that lacks the feature.

Each job is a function that sets up and gives the action to time. The actions take turns, so that a change in the
machine's load hits them all alike.
"""

import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path

import mse_ref
from mse_ref import Engine
from mse_ref.evolution import Agent, EmbeddedEvaluation, EmbeddedPolicy, Evolution
from mse_ref.harness2 import ExperimentRunner, LedgerAdapter, ledger_job, ledger_model

ENGLISH = (
    "invoice parcel ledger customer warehouse supplier budget payroll contract ticket schema branch release timezone "
    "currency address label total report chart backup cluster sensor recipe course patient flight tenant permit voucher"
)
CHINESE = "发票 包裹 账本 客户 仓库 供应商 预算 工资 合同 工单 分支 时区 币种 地址 标签 报表 图表 备份 集群 课程"
WORDINGS = (
    (ENGLISH.split(), "Always check the {} {} before the {} {}", "Export the {} {} for the {} by {}"),
    (CHINESE.split(), "以后先核对{}{}，再处理{}{}", "帮我导出{}{}和{}，第{}批"),
)
ROUNDS = 15
MSE_REF = Path(sys.executable).with_name("mse-ref")
numbers = itertools.count()


def new_folder():
    return Path(f"folder-{next(numbers)}").resolve()


def fill(engine, lessons):
    """Half in each language. Gives a function that makes a turn which recalls one, with a new session and prompt."""
    chance, topics, wordings = random.Random(0), [], itertools.cycle(WORDINGS)
    while engine.status().lessons < lessons:
        nouns, rule, prompt = next(wordings)
        topics.append((prompt, chance.sample(nouns, 4)))
        engine.record(rule.format(*topics[-1][1]))
    coming = itertools.cycle(topics)

    def turn():
        (prompt, words), number = next(coming), next(numbers)
        return {"sessionId": str(number), "turnId": 1, "origin": "user", "prompt": prompt.format(*words[:3], number)}

    return turn


def engine_turn(lessons, on_disk):
    turn = fill(engine := Engine(new_folder() if on_disk else None), lessons)

    def action():
        ids = {"session_id": (asked := turn())["sessionId"], "turn_id": 1}
        offer = engine.prepare(asked["prompt"], **ids)
        engine.accept(offer.receipt, lesson_ids=offer.lessons)
        engine.complete(**ids, outcome="unknown")

    return action


def memory_turn(lessons, on_disk, **options):
    memory = mse_ref.Memory(new_folder() if on_disk else None, **options)
    turn = fill(memory.engine, lessons)

    def action():
        with memory.turn((asked := turn())["prompt"], session_id=asked["sessionId"]) as each:
            each.sent()
        assert each.status.adopted, each.status

    return action


def matched_turn(lessons):
    from mse_ref.semantic import EmbeddingMatcher

    return memory_turn(lessons, False, matcher=EmbeddingMatcher(), port_timeout=600)


@cache
def store(lessons):
    """A state folder, and a function that makes a request to it."""
    turn = fill(Engine(folder := new_folder()), lessons)
    config = {"adapterId": "prototype", "stateRoot": str(folder)}
    return folder, lambda: json.dumps({"config": config, "op": "prepare", "input": turn()})


def process(*command, given=str, expected=""):
    def action():
        assert expected in subprocess.run(command, input=given(), capture_output=True, text=True, check=True).stdout

    return action


def one_shot(lessons):
    return process(MSE_REF, given=store(lessons)[1], expected='"recalled"')


def served(lessons):
    request = store(lessons)[1]
    server = subprocess.Popen([MSE_REF, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def action():
        print(request(), file=server.stdin, flush=True)
        assert '"recalled"' in server.stdout.readline()

    return action


def listing(lessons):
    return process(MSE_REF, "list", "--state", store(lessons)[0], expected="Always check")


def experiment(iterations):
    job = ledger_job(k=iterations)
    return lambda: ExperimentRunner(new_folder(), model=ledger_model(), adapter=LedgerAdapter()).run(job)


@cache
def evolution(episodes):
    """Twenty situations, of which twelve have a rule and four fail often. One episode in four does not vote."""
    scope = {"workspace": "/ws/alpha", "preset": "primary"}
    rule = {"scope": scope, "status": "active", "baselineFailures": 3, "baselineTotal": 5, "adoptedAt": 0}
    rules = [rule | {"id": f"rule-{uuid.uuid4()}", "situation": f"task {n}", "guidance": "Check."} for n in range(12)]

    def episode(number):
        turn, place = divmod(number, 20)
        row = {"id": f"episode-{uuid.uuid4()}", "scope": scope, "situation": f"task {place}", "detail": "Judged."}
        row |= {"outcome": "succeeded" if place % 5 else "failed", "occurredAt": number + 1, "source": "foreground"}
        if turn % 4:
            task = {"subjectKind": "outcome", "subjectRef": str(number), "version": 1, "digest": "a" * 64}
            row |= {"source": "evaluation", "learningEligible": True, "evidenceRef": str(number)}
            row["task"] = task | {"disposition": "upsert"}
            if place < len(rules) and turn % 8 < 4:
                row |= {"ruleId": rules[place]["id"], "guidanceVersion": 1}
        return row

    history = {"version": 1, "schema": 15, "episodes": list(map(episode, range(episodes))), "rules": rules}
    settings = {"databasePath": f"{new_folder()}.db", "reconcileIntervalMs": 0}
    service = Evolution(settings, policy=EmbeddedPolicy(), evaluation=EmbeddedEvaluation(), legacy=history)
    return service, lambda: Agent(*scope.values(), str(uuid.uuid4()))


def review(episodes):
    service, agent = evolution(episodes)

    def action():
        assert len(service.call_tool(agent(), "evolution_review", {})["candidates"]) == 4

    return action


def injection(episodes):
    service, new_agent = evolution(episodes)

    def action():
        service.session_start(agent := new_agent())
        assert agent.context

    return action


LESSONS, EPISODES = ("lessons", 2, 300), ("episodes", 1000, 20_000)
JOBS = {
    "`Engine`, a turn in memory": (partial(engine_turn, on_disk=False), *LESSONS),
    "`Engine`, a turn on disk": (partial(engine_turn, on_disk=True), *LESSONS),
    "`Memory`, a turn in memory": (partial(memory_turn, on_disk=False), *LESSONS),
    "`Memory`, a turn on disk": (partial(memory_turn, on_disk=True), *LESSONS),
    "`mse-ref`, one `prepare`": (one_shot, *LESSONS),
    "`mse-ref serve`, one `prepare`": (served, *LESSONS),
    "`mse-ref list`": (listing, *LESSONS),
    "`ExperimentRunner.run`": (experiment, "candidates", 2, 4),
    "`Evolution`, a review": (review, *EPISODES),
    "`Evolution.session_start`": (injection, *EPISODES),
    "`python -c 0`, for scale": (lambda _: process(sys.executable, "-c", "0"), "", 0),
    "`node -e 0`, for scale": (lambda _: process("node", "-e", "0"), "", 0),
}


def warmed_up(name, job, size):
    try:
        action = job(size)
        action(), action()
    except Exception as error:
        print(f"{sys.prefix}: {name} raises {type(error).__name__}", file=sys.stderr)
        return None
    return action


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def main(globs):
    if any("matcher" in glob for glob in globs):  # It needs the extra `semantic`, and may download its model.
        JOBS["`Memory`, a turn with the matcher"] = (matched_turn, *LESSONS)
    actions = {
        (name, f"{size:,} {unit}" if unit else ""): warmed_up(name, job, size)
        for name, (job, unit, *sizes) in JOBS.items()
        if any(fnmatchcase(name, glob) for glob in globs)
        for size in sizes
    }
    rounds = [[action and seconds(action) for action in actions.values()] for _ in range(ROUNDS)]
    for key, samples in zip(actions, zip(*rounds, strict=True), strict=True):
        print(json.dumps([*key, samples[0] and statistics.median(samples)]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(sys.argv[1:] or "*")
