"""Steps per second for each way to attach an adapter, beside an empty Hypothesis machine in the same run.

usage: python tests/benchmarks/adapter_speed.py

A rate covers generating, playing and judging. Each figure is the best of three rounds, taken in turn.
"""

import resource
import shutil
import time
from contextlib import closing

from hypothesis import HealthCheck, Phase, settings, stateful

from mse_conform import data
from mse_conform.attach.driven import python_command
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.generate import explore
from mse_conform.runner.play import play
from mse_conform.suites import suite_for

SUITE = suite_for("adapter")
CASES, MOVES = 25, SUITE.efforts["default"].moves


def empty_machine():
    class Empty(stateful.RuleBasedStateMachine):
        steps = 0

        @stateful.rule()
        def one(self):
            Empty.steps += 1

        @stateful.rule()
        def other(self):
            Empty.steps += 1

    chosen = settings(
        max_examples=CASES, stateful_step_count=MOVES, database=None, deadline=None, phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )  # fmt: skip
    stateful.run_state_machine_as_test(Empty, settings=chosen)
    return Empty.steps


def played(subject, batches=1):
    steps = 0
    for batch in range(batches):
        for case in explore(SUITE, subject.greet().capabilities, f"speed/{batch}", CASES, MOVES):
            assert play(SUITE, subject, case, set(SUITE.requirements)).error is None
            steps += len(case.steps)
    return steps


def rate(work):
    began = time.perf_counter()
    return work() / (time.perf_counter() - began)


def main():
    targets = {
        "--python": Target("reference"),
        "-- COMMAND, Python": Target("command", tuple(python_command(SUITE.binding, SUITE.reference))),
        "--hermes": Target("hermes", (str(data.EXAMPLES / "hermes_plugin"),)),
    }
    if shutil.which("perl"):
        targets["-- COMMAND, Perl"] = Target("command", ("perl", str(data.EXAMPLES / "perl" / "driver.pl")))
    if shutil.which("node") and (data.EXAMPLES / "dsh_plugin").is_dir():
        targets["--dsh"] = Target("dsh", (str(data.EXAMPLES / "dsh_plugin"),))
    for name, target in targets.items():
        with closing(attach(SUITE, target)) as subject:
            rounds = [(rate(lambda: played(subject, 2)), rate(empty_machine)) for _ in range(3)]
        ours, empty = map(max, zip(*rounds, strict=True))
        print(f"{name:<20} {ours:7,.0f} steps/s   empty machine {empty:7,.0f}   ratio {ours / empty:.2f}")
    with closing(attach(SUITE, Target("reference"))) as subject:
        played(subject)
        measured = []
        for batches in (2, 20):
            speed = rate(lambda: played(subject, batches))  # noqa: B023
            measured.append((speed, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024))
    (few, small), (many, large) = measured
    print(f"Ten times the steps: {10 * few / many:.1f} times the time; peak memory {small:.0f} to {large:.0f} MiB")


if __name__ == "__main__":
    main()
