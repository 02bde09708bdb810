"""What following a subject's lines costs: CPU time for the same cases, with it and without, in turns.

usage: python tests/benchmarks/lines.py ROLE KIND SUBJECT [CASES]    such as: adapter dsh docs/examples/dsh_plugin 200
"""

import os
import sys
from contextlib import closing

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.child.places import FOLLOW_ANSWERS
from mse_conform.runner.plan import scenarios
from mse_conform.runner.play import play
from mse_conform.suites import suite_for

# The variable of a confirming replay turns the following off, and does nothing else while it is empty.
WAYS = {"with": (), "without": ((FOLLOW_ANSWERS, ""),)}


def seconds(suite, target, count):
    began = sum(os.times()[:4])
    with closing(attach(suite, target)) as subject:
        has = subject.greet().capabilities
        cases = [case for case in scenarios(suite) if has.issuperset(case.needs)]
        for number in range(count):
            play(suite, subject, cases[number % len(cases)], suite.requirements)
        subject.lines()
    return sum(os.times()[:4]) - began


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    role, kind, name, count = *sys.argv[1:4], int([*sys.argv, 100][4])
    suite, spent = suite_for(role), dict.fromkeys(WAYS, 0.0)
    seconds(suite, Target(kind, (name,)), 1)  # The kit's own first-time costs.
    for way in ("with", "without", "without", "with"):
        spent[way] += seconds(suite, Target(kind, (name,), environment=WAYS[way]), count)
    each = ", ".join(f"{500 * total / count:.1f} ms {way}" for way, total in spent.items())
    print(f"a case takes {each}: {spent['with'] / spent['without'] - 1:+.1%}")
