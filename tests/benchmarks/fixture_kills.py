"""How many broken mutants a folder of fixtures fails, with nothing generated. Exits 1 below 90%.

usage: python tests/benchmarks/fixture_kills.py DIR [ROLE...]
"""

import sys
from pathlib import Path

from mse_conform.fixtures.folder import FixtureFolder
from mse_conform.mutants.hunt import hunt
from mse_conform.runner.plan import Options
from mse_conform.suites import suite_for
from tests.faults import every_mutant


def survivors(folder, role, mutants):
    """A kill counts only if the requirement that the mutant is meant to break fails."""
    options = Options(cases=FixtureFolder(folder).cases(suite_for(role)))
    return [fate.mutant.name for fate in hunt(role, mutants, options, jobs=2) if not fate.as_expected]


def main(folder, roles):
    enough = True
    for role in roles:
        broken = [mutant for mutant in every_mutant(role) if mutant.expects == "fail"]
        left = survivors(folder, role, broken)
        share = 1 - len(left) / len(broken)
        print(f"{role}: {len(broken) - len(left)} of {len(broken)} killed ({share:.0%}); left: {left}")
        enough &= share >= 0.9
    return int(not enough)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:] or ["adapter", "core"]))
