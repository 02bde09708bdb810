"""How much faster `--jobs 2` is, beside what this machine gives two busy processes at the same moment.

uv run python tests/benchmarks/jobs.py [ARGUMENTS OF run]
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KIT = Path(sys.executable).with_name("mse-conform")
SPIN = [sys.executable, "-c", "sum(range(100_000_000))"]
ROUNDS = 3


def seconds(*commands):
    began = time.perf_counter()
    for process in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]:
        assert process.wait() in (0, 1)
    return time.perf_counter() - began


def main(arguments):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{jobs}.json") for jobs in (1, 2)]
        for _ in range(ROUNDS):
            one, two = (seconds([KIT, "run", "--jobs", file.stem, "--json", file, *arguments]) for file in files)
            rows.append((one, two, one / two, 2 * seconds(SPIN) / seconds(SPIN, SPIN)))
        alone, split = ({**json.loads(file.read_text()), "seconds": 0} for file in files)
    assert alone == split, "the reports differ"
    one, two, gain, ceiling = map(statistics.median, zip(*rows, strict=True))
    print(f"{' '.join(arguments)}: {alone['steps']:,} steps; medians of {ROUNDS} rounds")
    print(f"--jobs 1: {one:.1f} s, --jobs 2: {two:.1f} s, {gain:.2f} times as fast; two plain loops gain {ceiling:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["adapter", "--reference", "--profile", "thorough"])
