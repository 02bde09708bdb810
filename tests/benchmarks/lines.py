"""What following a subject's lines costs: CPU time for the same cases, with it and without, in turns.

usage: python tests/benchmarks/lines.py ROLE KIND SUBJECT [CASES]    such as: adapter dsh docs/examples/dsh_plugin 200
"""

import resource
import sys
import time
from contextlib import ExitStack, closing, contextmanager

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.child.places import FOLLOW_ANSWERS
from mse_conform.runner.plan import scenarios
from mse_conform.runner.play import play
from mse_conform.suites import suite_for

# The variable of a confirming replay turns the following off, and does nothing else while it is empty.
WAYS = {"with": (), "without": ((FOLLOW_ANSWERS, ""),)}


def cpu_seconds():
    """A driver's time is counted only once it has ended."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(suite, kind, name, count):
    spent = dict.fromkeys(WAYS, 0.0)

    @contextmanager
    def counted(way):
        began = cpu_seconds()
        yield subjects[way]
        spent[way] += cpu_seconds() - began

    with ExitStack() as stack:
        targets = {way: Target(kind, (name,), environment=environment) for way, environment in WAYS.items()}
        subjects = {way: stack.enter_context(closing(attach(suite, target))) for way, target in targets.items()}
        has = frozenset.intersection(*(subject.greet().capabilities for subject in subjects.values()))
        cases = [case for case in scenarios(suite) if has.issuperset(case.needs)]
        for number in range(count):
            for way in sorted(WAYS, reverse=number % 2):
                with counted(way) as subject:
                    play(suite, subject, cases[number % len(cases)], suite.requirements)
        for way in WAYS:
            with counted(way) as subject:
                subject.lines()
                subject._drop()
    return spent


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    role, kind, name, count = *sys.argv[1:4], int([*sys.argv, 100][4])
    spent = measure(suite_for(role), kind, name, count)
    each = ", ".join(f"{1000 * total / count:.1f} ms {way}" for way, total in spent.items())
    print(f"a case takes {each}: {spent['with'] / spent['without'] - 1:+.1%}")
