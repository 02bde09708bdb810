"""What `Memory` and the matcher add at a full store, as ratios within one run. Exits 1 when a target is missed.

usage: python tests/benchmarks/memory.py [ROUNDS]

The matcher is measured only if the extra `semantic` is installed. Times are of the processor, in all threads.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads spin, which would count as work.

from core import ENVIRONMENT, SCRIPTS, WORDING, fill, medians, turn

from mse_ref import Engine, Memory
from mse_ref.semantic import EmbeddingMatcher

START_A_TURN = """
import json, os, sys
from mse_ref import Memory
request = json.load(sys.stdin)
assert Memory(request["config"]["stateRoot"]).turn(request["input"]["prompt"]).start().context
os._exit(0)
"""


def cpu(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def cpu_of_process(command, request):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=json.dumps(request).encode(), capture_output=True, env=ENVIRONMENT, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def three_calls(engine, request):
    ids = {"session_id": request["sessionId"], "turn_id": 1}
    offer = engine.prepare(request["prompt"], **ids)
    engine.accept(offer.receipt, lesson_ids=offer.lessons)
    engine.complete(**ids, outcome="unknown")


def whole_turn(memory, request):
    with memory.turn(request["prompt"], session_id=request["sessionId"]) as each:
        each.sent()
    assert each.status.adopted, each.status


def main(rounds=200):
    with tempfile.TemporaryDirectory() as scratch:
        engines = {"in memory": Engine(), "on disk": Engine(Path(scratch, "engine"))}
        memories = {"in memory": Memory(), "on disk": Memory(Path(scratch, "memory"))}
        for engine in (*engines.values(), *(memory.engine for memory in memories.values())):
            topics = fill(engine)

        def task():
            return turn(topics, random.choice(list(WORDING)))

        def one_shot(command, folder):
            config = {"adapterId": "prototype", "stateRoot": str(Path(scratch, folder))}
            return cpu_of_process(command, {"config": config, "op": "prepare", "input": turn(topics, "English")})

        ratios = {}
        for place in engines:
            measures = {
                "bare": lambda place=place: cpu(three_calls, engines[place], task()),
                "turn": lambda place=place: cpu(whole_turn, memories[place], task()),
            }
            times = medians(measures, rounds)
            ratios[f"a turn {place}, to the engine's three calls"] = times["turn"], times["bare"], 1.3
        measures = {
            "prepare": lambda: one_shot([SCRIPTS / "mse-ref"], "engine"),
            "start": lambda: one_shot([sys.executable, "-c", START_A_TURN], "memory"),
        }
        times = medians(measures, rounds // 10)
        ratios["a process that starts a turn, to a one-shot prepare"] = times["start"], times["prepare"], 1.3
        if find_spec("safetensors"):
            plain, matching = Memory(), Memory(matcher=(matcher := EmbeddingMatcher()), port_timeout=600)
            fill(plain.engine), fill(matching.engine)
            measures = {
                "plain": lambda: cpu(whole_turn, plain, task()),
                "matching": lambda: cpu(whole_turn, matching, task()),
                "encoding": lambda: cpu(matcher.encoder, [task()["prompt"]]),
            }
            times = medians(measures, rounds // 4)
            ratios["what the matcher adds, to one encoding"] = (
                times["matching"] - times["plain"],
                times["encoding"],
                2.0,
            )
    for name, (spent, base, most) in ratios.items():
        verdict = f"(at most {most}){'  MISSED' * (spent > most * base)}"
        print(f"{name:52} {spent * 1000:6.2f} ms  {spent / base:4.2f} x {verdict}")
    return int(any(spent > most * base for spent, base, most in ratios.values()))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
