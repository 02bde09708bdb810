"""Does the adapter suite's verdict hold on other seeds? Too long for CI.

usage: python tests/benchmarks/adapter_sweep.py kills [SEEDS]    every broken mutant fails, on each seed (10)
       python tests/benchmarks/adapter_sweep.py alarms [SEEDS]   right adapters pass, one on each seed (100)
       python tests/benchmarks/adapter_sweep.py hermes           mutants fail inside the example Hermes plugin too

SEEDS is a count, or FIRST-LAST. `alarms` plays only the generated cases, since no other depends on the seed.
"""

import os
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from mse_conform import data
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.mutants.adapter.in_hermes import through_hermes
from mse_conform.mutants.hunt import hunt
from mse_conform.runner.plan import GENERATED, Options, make_plan
from mse_conform.runner.play import play
from mse_conform.runner.run import range_of
from mse_conform.suites import suite_for
from tests.faults import every_mutant

SUITE = suite_for("adapter")
BROKEN = [mutant for mutant in every_mutant("adapter") if mutant.expects == "fail"]
TESTS = Path(__file__).parents[1] / "adapter"
# Each of these gaps was read in the adapter's source, so a warning of it is no false alarm.
GAPS = {
    "closure_bridge": {"PREP-05", "ADOPT-05", "SETTLE-09", "OUTCOME-04", "STATUS-06", "VIEW-10"},
    "outbox_plugin": {"ADOPT-05", "SETTLE-09", "OUTCOME-04"},
    "hermes_plugin": {"SETTLE-09"},
}
CORES = os.cpu_count() or 1
# Hermes has no hook for these, or the example plugin hides the fault from the bridge.
NOT_IN_HERMES = Path(__file__).with_name("not_in_hermes.txt")


def survivors(mutants, seed):
    fates = list(hunt("adapter", mutants, Options(seed=seed), CORES))
    wrong = [fate for fate in fates if not fate.as_expected]
    print(f"seed {seed}: {len(fates) - len(wrong)} of {len(fates)} killed", flush=True)
    for fate in wrong:
        print(f"  {fate.mutant.name}: {fate.outcome}", flush=True)
    return len(wrong)


def kills(seeds):
    return sum(survivors(BROKEN, seed) for seed in seeds or range(10))


def in_a_later_hermes(mutant):
    """Only there can a plugin ask for the legacy controller."""
    return replace(mutant, target=replace(through_hermes(mutant).target, host_version="0.20"))


def hermes(_):
    excused = {line.partition(":")[0] for line in NOT_IN_HERMES.read_text().splitlines()}
    unreachable = {"trials", "recallStatus", "commands", "details"}
    chosen = [
        in_a_later_hermes(mutant) if mutant.target.kind == "python" else mutant
        for mutant in BROKEN
        if mutant.target.kind in ("python", "hermes")
        and mutant.name not in excused
        and unreachable.isdisjoint(SUITE.requirements[mutant.requirement].needs)
    ]
    return survivors(chosen, 0)


def alarms_on(subject, greeting, seed, gaps):
    plan = make_plan(SUITE, greeting, Options(seed=seed))
    for case in (case for batch in plan.batches for case in batch.cases() if case.name.startswith(GENERATED)):
        outcome = play(SUITE, subject, case, plan.scope)
        yield from [f"{case.name}: {outcome.error}"] * bool(outcome.error)
        for name, finding in outcome.broken.items():
            if name.removeprefix("MSE-") not in gaps:
                yield f"{case.name}: {name}: {finding.message}"


def alarms(seeds):
    folders = [
        ("hermes", TESTS / "outbox_plugin"),
        ("dsh", TESTS / "closure_bridge"),
        ("hermes", data.EXAMPLES / "hermes_plugin"),
        ("dsh", data.EXAMPLES / "dsh_plugin"),
    ]
    subjects = [(folder.name, Target(kind, (str(folder),))) for kind, folder in folders]
    subjects += [("reference", Target("reference"))]
    subjects += [("perl", Target("command", ("perl", str(data.EXAMPLES / "perl" / "driver.pl"))))]
    subjects += [(mutant.name, mutant.target) for mutant in every_mutant("adapter") if mutant.expects == "pass"]
    raised, seeds = 0, seeds or range(100)
    for number, (name, target) in enumerate(subjects):
        with closing(attach(SUITE, target)) as subject:
            greeting = subject.greet()._replace(range=range_of(SUITE, target))
            for seed in seeds[number :: len(subjects)]:
                said = set(alarms_on(subject, greeting, seed, GAPS.get(name, ())))
                raised += bool(said)
                print(f"seed {seed}: {name}", *sorted(said), sep="\n  ", flush=True)
    print(f"{raised} false alarms")
    return raised


if __name__ == "__main__":
    sweeps = {"kills": kills, "alarms": alarms, "hermes": hermes}
    if len(sys.argv) < 2 or sys.argv[1] not in sweeps:
        sys.exit(__doc__)
    first, _, last = "".join(sys.argv[2:3]).rpartition("-")
    chosen = range(int(first), int(last) + 1) if first else range(int(last or 0))
    sys.exit(bool(sweeps[sys.argv[1]](chosen)))
