"""How many mutants that nobody chose does the adapter suite catch? Too long for CI.

usage: uv run --with mutmut==3.10.0 tests/benchmarks/mechanical_mutants.py [--count N] [--seed N] [--jobs N] [NAME...]

mutmut's operators change one place each in a conforming plugin, and a random sample of the changes is judged with the
quick profile. The plugin itself has no finding, so the first failure or warning ends a run. Survivors are sorted in
mechanical_mutants.yaml: a harmless one is neither run again nor counted, and a harmful one gets the default profile.
"""

import argparse
import difflib
import hashlib
import multiprocessing
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml

from mse_conform.attach.target import Target
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Verdict
from mse_conform.runner.run import run
from mse_conform.suites import suite_for

PLUGIN = Path(__file__).parents[1] / "adapter" / "outbox_plugin"
SORTING = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
CAUGHT = ("fail", "warn", "undecided")
TARGET = 0.95


class Mutant(NamedTuple):
    name: str
    """From the change alone, so that it outlasts edits elsewhere in the plugin."""
    change: str
    source: str


def sample(count, seed, names):
    """Mutants are drawn by a hash of their names, so an edit of the plugin leaves most of the sample as it was."""
    import libcst
    from mutmut.mutation.mutators import mutation_operators

    source = (PLUGIN / "__init__.py").read_text(encoding="utf-8")
    module, changes, seen = libcst.parse_module(source), {}, Counter()
    for node, owner in nodes_in(module, ""):
        for kind, _, operator in mutation_operators:
            for changed in operator(node) if isinstance(node, kind) else ():
                key = (owner, module.code_for_node(node), module.code_for_node(changed))
                seen[key] += 1
                digest = hashlib.sha256(repr((key, seen[key])).encode()).hexdigest()[:5]
                changes[f"{owner or 'module'}-{digest}"] = node, changed
    chosen = names or sorted(changes, key=lambda name: Random(f"{seed}/{name}").random())[:count]
    print(f"{len(chosen)} of {len(changes)} mutants", flush=True)
    for name in chosen:
        mutated = module.deep_replace(*changes[name]).code
        _, _, *rows = difflib.unified_diff(source.splitlines(), mutated.splitlines(), n=0, lineterm="")
        yield Mutant(name, "\n".join(f"    {row}" for row in rows), mutated)


def nodes_in(node, owner):
    """Each with the name of its function. Annotations do not run."""
    kind = type(node).__name__
    owner = node.name.value if kind == "FunctionDef" else owner
    if kind != "Annotation":
        yield node, owner
        for child in node.children:
            yield from nodes_in(child, owner)


def judged(source, profile):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(PLUGIN, Path(scratch, PLUGIN.name))
        (folder / "__init__.py").write_text(source, encoding="utf-8")
        events = run(suite_for("adapter"), Target("hermes", (str(folder),)), Options(profile, shrink=False))
        with closing(events):
            for event in events:
                if isinstance(event, CaseJudged) and event.breaches:
                    found = min((breach.finding for breach in event.breaches), key=lambda each: each.status != "fail")
                    return found.status.value, f"{found.requirement} in {event.case.name}"
    if event.findings:
        return event.findings[0].status.value, event.findings[0].requirement
    return ("survives" if event.verdict is Verdict.CONFORMS else "undecided"), "; ".join(event.errors)[:200]


def fate(mutant):
    if mutant.name in SORTING["harmless"]:
        return "harmless", SORTING["harmless"][mutant.name]
    outcome, detail = judged(mutant.source, "default" if mutant.name in SORTING["harmful"] else "quick")
    if outcome == "survives":
        return "missed" if mutant.name in SORTING["harmful"] else "unsorted", "\n" + mutant.change
    return outcome, detail


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in {"--count": 150, "--seed": 0, "--jobs": 2}.items():
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("names", nargs="*")
    asked = parser.parse_args()
    mutants, fates = list(sample(asked.count, asked.seed, asked.names)), Counter()
    with ProcessPoolExecutor(asked.jobs, multiprocessing.get_context("spawn")) as pool:
        unchanged = pool.submit(judged, (PLUGIN / "__init__.py").read_text(encoding="utf-8"), "quick")
        for mutant, (outcome, detail) in zip(mutants, pool.map(fate, mutants), strict=True):
            if unchanged.result()[0] != "survives":
                pool.shutdown(cancel_futures=True)
                sys.exit(f"the unchanged plugin does not pass: {unchanged.result()}")
            fates[outcome] += 1
            print(f"{outcome:<9}  {mutant.name}  {detail}", flush=True)
    caught = sum(fates[outcome] for outcome in CAUGHT)
    harmful = caught + fates["missed"] + fates["unsorted"]
    print(f"caught {caught} of {harmful} that may break a duty: {dict(fates)}")
    return caught < TARGET * harmful


if __name__ == "__main__":
    sys.exit(main())
