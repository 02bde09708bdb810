"""Times each command and API that users call, small and large, and prints the table of the page of figures.

usage: uv run python tests/benchmarks/figures.py [--against COMMIT] [--only GLOB]...

Times are on the wall clock, with every processor free to help. A command is repeated until it has taken half a
second, and its median counts. COMMIT gets an environment of its own and runs its own examples, job by job in turn with
this checkout. A ratio under 1 means that this checkout is faster.
"""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.traces.file import HEADER

ROOT = Path(__file__).resolve().parents[2]
# Node's own variables can triple its start-up, and an installed package has its bytecode.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("NODE_", "PYTHON", "VIRTUAL"))}
STARTER = "--python {examples}/starter/python/bridge.py:Bridge"
# Name, size, and what follows `mse-conform`. Each runs in an empty folder.
COMMANDS = (
    ("`--help`", "", "--help"),
    ("`explain`", "", "explain MSE-ADOPT-01"),
    ("`init`", "", "init"),
    ("`run adapter --python`", "quick", f"run adapter {STARTER} --profile quick"),
    ("`run adapter --hermes`", "default", "run adapter --hermes {examples}/hermes_plugin"),
    ("`run adapter --dsh`", "quick", "run adapter --dsh {examples}/dsh_plugin --profile quick"),
    ("`run core -- mse-ref`", "the cases on credit", "run core --only 'credit/*' -- mse-ref"),
    ("`run task-adapter`", "default", "run task-adapter --reference"),
    ("`run memory-port`", "default", "run memory-port --reference"),
    ("`run source`", "default", "run source --reference"),
    ("`run experiment-runner`", "quick", "run experiment-runner --reference --profile quick"),
    ("`run evolution`", "quick", "run evolution --reference --profile quick"),
    ("`fixtures generate`", "adapter, `--small`", "fixtures generate --out set --role adapter --small"),
    ("`fixtures generate`", "adapter and core", "fixtures generate --out set --role adapter --role core"),
    ("`fixtures check`", "one case", f"fixtures check {{inputs}}/cases {STARTER}"),
    ("`replay`", "one case", f"replay {{inputs}}/cases/turn.yaml {STARTER}"),
    ("`audit`", "10 turns", "audit {inputs}/10.jsonl"),
    ("`audit`", "2,000 turns", "audit {inputs}/2000.jsonl"),
    ("`mutants`", "one mutant", "mutants adapter --only accepts-early"),
)
# This alone takes minutes, so it is timed only when --only names it.
ON_REQUEST = (("`run core -- mse-ref`", "default", "run core -- mse-ref"),)
# Timing these in two commits would take the whole past four minutes. Name them with --only to compare them.
UNCOMPARED = ("`run adapter --hermes`", "`run adapter --dsh`", "`run experiment-runner`", "`run evolution`")
TURN = ({"do": "turn"}, {"do": "tool"}, {"do": "request"}, {"do": "end"})


class Checkout:
    def __init__(self, root, scripts):
        self.root, self.scripts = root, scripts
        self.environment = {**ENVIRONMENT, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run([scripts / "python", "-m", "compileall", "-q", "mse_ref", "conformance"], cwd=root, check=True)

    @classmethod
    def of_commit(cls, commit, folder):
        folder.mkdir()
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        install = ["uv", "sync", "--quiet", "--locked", "--no-dev", "--compile-bytecode"]
        subprocess.run(install, cwd=folder, env=ENVIRONMENT, check=True)
        return cls(folder, folder / ".venv" / "bin")

    def command(self, line, inputs):
        """Its seconds, or None if it ends badly."""
        words = [word.format(examples=self.root / "docs" / "examples", inputs=inputs) for word in shlex.split(line)]
        samples = []
        while sum(samples) < 0.5:
            with tempfile.TemporaryDirectory() as folder:
                began = time.perf_counter()
                ran = subprocess.run(["mse-conform", *words], cwd=folder, env=self.environment, capture_output=True)
                samples.append(time.perf_counter() - began)
            if ran.returncode:
                print(f"{self.root.name}: mse-conform {line} exits {ran.returncode}", file=sys.stderr)
                return None
        return statistics.median(samples)

    def library(self, globs):
        command = [self.scripts / "python", Path(__file__).with_name("library.py"), *globs]
        printed = subprocess.run(command, env=self.environment, stdout=subprocess.PIPE, check=True).stdout
        return {(name, size): seconds for name, size, seconds in map(json.loads, printed.splitlines())}


def write_inputs(folder):
    (folder / "cases").mkdir()
    cases = {"version": 1, "role": "adapter", "cases": [{"name": "turn", "steps": TURN}]}
    (folder / "cases" / "turn.yaml").write_text(json.dumps(cases))
    with closing(attach(suite_for("adapter"), Target("reference"))) as subject:
        start, *turn = [each for each in subject.play(Case("turn", TURN)).exchanges if each.kind != "note"][:-1]
    turn_id, receipt = turn[0].params["turnId"], next(e.params["receipt"] for e in turn if e.method == "core.accept")
    template = trace_lines(turn)
    for count in (10, 2000):
        turns = (
            template.replace(turn_id, f"t-{n}").replace(receipt, f"r-{n}").replace('"at": 0', f'"at": {20_000 * n}')
            for n in range(count)
        )
        (folder / f"{count}.jsonl").write_text("".join([json.dumps(HEADER), "\n", trace_lines([start]), *turns]))


def trace_lines(exchanges):
    rows = {}
    for each in exchanges:
        rows[each.began] = {"id": str(each.began), "kind": each.kind, "method": each.method, "params": each.params}
        rows[each.ended] = {"answers": str(each.began), "result": each.result}
    text = "".join(json.dumps({"at": 0, **row}) + "\n" for _, row in sorted(rows.items()))
    return re.sub(r'"receiptExpiresAt": \d+', '"receiptExpiresAt": null', text)


def measured(checkouts, globs, inputs):
    """Each job's name and size, and its seconds in each checkout."""
    for name, size, line in COMMANDS if globs == ["*"] else (*COMMANDS, *ON_REQUEST):
        if any(fnmatchcase(name, glob) for glob in globs):
            timed = checkouts[:1] if name in UNCOMPARED and globs == ["*"] else checkouts
            yield name, size, [each.command(line, inputs) if each in timed else None for each in checkouts]
    tables = [checkout.library(globs) for checkout in checkouts]
    for key in tables[0]:
        yield *key, [table.get(key) for table in tables]


def shown(seconds):
    if seconds is None:
        return "failed"
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--only", metavar="GLOB", action="append", help="Names of jobs, such as '*fixtures*'.")
    asked, sound = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        checkouts, headings = [Checkout(ROOT, Path(sys.executable).parent)], ["Job", "Size", "Time"]
        if asked.against:
            checkouts.append(Checkout.of_commit(asked.against, Path(scratch, "other")))
            headings.append(f"Against {asked.against}")
        print_row(*headings)
        print_row(*["---"] * len(headings))
        for name, size, (own, *others) in measured(checkouts, asked.only or ["*"], scratch):
            print_row(name, size, shown(own), *(f"{own / other:.2f}" if own and other else "" for other in others))
            sound &= own is not None
    return int(not sound)


if __name__ == "__main__":
    sys.exit(main())
