"""The core's speed at a full store and the kit's start-up, as ratios within one run. Exits 1 when a target is missed.

usage: python tests/benchmarks/core.py [ROUNDS]
"""

import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mse_ref import Engine
from mse_ref.base.atomic import write_atomically
from mse_ref.spec import load

ENGLISH = (
    "invoice parcel ledger customer warehouse supplier budget payroll contract ticket schema branch release timezone "
    "currency address label total report chart backup cluster sensor recipe course patient flight tenant permit voucher"
)
CHINESE = "发票 包裹 账本 客户 仓库 供应商 预算 工资 合同 工单 分支 时区 币种 地址 标签 报表 图表 备份 集群 课程"
WORDING = {
    "English": (ENGLISH.split(), "Always check the {} {} before the {} {}", "Export the {} {} for the {} by {}"),
    "Chinese": (CHINESE.split(), "以后先核对{}{}，再处理{}{}", "帮我导出{}{}和{}，第{}批"),
}
UNLISTED_WORD = "，给饲养员"  # The core loads ICU only for Chinese that its own lists cannot cut.
SCRIPTS = Path(sys.executable).parent
# Node's own variables can triple its start-up, and an installed package has its bytecode.
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("NODE_") and k != "PYTHONDONTWRITEBYTECODE"}
sessions = map(str, itertools.count())


def fill(engine):
    """Store as many lessons as fit, half in each language. Returns the words that each was made of."""
    chance, topics = random.Random(0), {language: [] for language in WORDING}
    languages = itertools.cycle(WORDING)
    while engine.status().lessons < load("mse").limits["lessons_max"]:
        nouns, rule, _ = WORDING[language := next(languages)]
        topics[language].append(chance.sample(nouns, 4))
        engine.record(rule.format(*topics[language][-1]))
    return topics


def turn(topics, language):
    """A new session with a prompt never seen before, so that every call analyses, recalls and debits."""
    session = next(sessions)
    words = topics[language][int(session) % len(topics[language])]
    prompt = WORDING[language][2].format(*words[:3], session)
    return {"sessionId": session, "turnId": 1, "origin": "user", "prompt": prompt}


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def prepare_then_cancel(engine, request):
    start = time.perf_counter()
    reply = engine.call("prepare", request)
    spent = time.perf_counter() - start
    assert reply["reason"] == "recalled", reply
    engine.cancel(reply["receipt"])
    return spent


def floor(folder, ledger):
    """What no file store can avoid: read, parse, serialise and durably replace the main file, and write a ledger."""
    document = json.loads((folder / "lessons-v1.json").read_bytes())
    write_atomically(folder / "sessions" / f"{next(sessions)}.json", ledger)
    write_atomically(
        folder / "lessons-v1.json", json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    )


def start(command, request=None):
    done = subprocess.run(command, input=json.dumps(request).encode(), capture_output=True, env=ENVIRONMENT, check=True)
    assert request is None or json.loads(done.stdout)["reason"] == "recalled", done.stdout


def main(rounds=40):
    with tempfile.TemporaryDirectory() as scratch:
        folder, copy, shared = (Path(scratch, name) for name in ("store", "floor", "reopened"))
        on_disk, in_memory = Engine(folder), Engine()
        topics, _ = fill(on_disk), fill(in_memory)
        prepare_then_cancel(on_disk, turn(topics, "English"))
        shutil.copytree(folder, copy)
        shutil.copytree(folder, shared)
        ledger = next((folder / "sessions").iterdir()).read_bytes()
        config = {"adapterId": "prototype", "stateRoot": str(shared)}

        def one_shot(language, ending=""):
            request = {"config": config, "op": "prepare", "input": turn(topics, language)}
            request["input"]["prompt"] += ending
            return seconds(start, [SCRIPTS / "mse-ref"], request)

        def either_language():
            return turn(topics, random.choice(list(WORDING)))

        in_process = {
            "floor": lambda: seconds(floor, copy, ledger),
            "file store": lambda: prepare_then_cancel(on_disk, either_language()),
            "file store, just opened": lambda: prepare_then_cancel(Engine(shared), either_language()),
            "memory store": lambda: prepare_then_cancel(in_memory, either_language()),
        }
        processes = {
            "node -e 0": lambda: seconds(start, ["node", "-e", "0"]),
            "python -c 0": lambda: seconds(start, [sys.executable, "-c", "0"]),
            "one-shot, English": lambda: one_shot("English"),
            "one-shot, Chinese": lambda: one_shot("Chinese"),
            "one-shot, Chinese, ICU": lambda: one_shot("Chinese", UNLISTED_WORD),
            "import typer": lambda: seconds(start, [sys.executable, "-c", "import typer"]),
            "mse-conform --help": lambda: seconds(start, [SCRIPTS / "mse-conform", "--help"]),
        }
        times = medians(in_process, rounds * 5) | medians(processes, rounds)
    return report(times)


def medians(measures, rounds):
    """The measures take turns, so that a change in the machine's load hits them all alike."""
    samples = [[measure() for measure in measures.values()] for _ in range(rounds + 2)][2:]
    return dict(zip(measures, map(statistics.median, zip(*samples, strict=True)), strict=True))


def report(times):
    targets = {
        "file store": ("floor", 1.5),
        "file store, just opened": ("floor", 1.5),
        "memory store": ("floor", 0.1),
        "one-shot, English": ("node -e 0", 2.0),
        "one-shot, Chinese": ("node -e 0", 2.0),
        "one-shot, Chinese, ICU": ("node -e 0", 2.0),
        "mse-conform --help": ("import typer", 3.0),
    }
    missed = False
    for name, spent in times.items():
        verdict = ""
        if name in targets:
            base, most = targets[name]
            missed |= (ratio := spent / times[base]) > most
            verdict = f"{ratio:5.2f} x {base} (at most {most}){'  MISSED' * (ratio > most)}"
        print(f"{name:24} {spent * 1000:6.2f} ms  {verdict}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
