"""Seconds that the default run takes, as a user starts it.

usage: python tests/benchmarks/adapter_speed.py [OTHER_CHECKOUT]

With another checkout, whose environment must be set up, its own default run on its own example is timed too.
"""

import runpy
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = Path("docs/examples/hermes_plugin")


def seconds(checkout, *options):
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        command = [checkout / ".venv/bin/mse-conform", "run", "adapter", *options]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return time.monotonic() - began


def with_asyncio(folder):
    ways = runpy.run_path(str(ROOT / "tests/adapter/test_ways_to_start_a_core.py"))
    plugin = shutil.copytree(ROOT / EXAMPLE, Path(folder, "plugin"))
    with (plugin / "__init__.py").open("a", encoding="utf-8") as file:
        file.write(ways["FRAME"].format(textwrap.indent(textwrap.dedent(ways["WAYS"]["asyncio"]), "    ")))
    return plugin


def main(*others):
    plain = seconds(ROOT, "--hermes", ROOT / EXAMPLE)
    print(f"the example Hermes plugin: {plain:.1f} s", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        runs = {
            "its core started by asyncio": (ROOT, "--hermes", with_asyncio(folder)),
            "--profile quick": (ROOT, "--hermes", ROOT / EXAMPLE, "--profile", "quick"),
            **{f"in {other}": (Path(other).resolve(), "--hermes", Path(other).resolve() / EXAMPLE) for other in others},
        }
        for name, run in runs.items():
            took = seconds(*run)
            print(f"{name}: {took:.1f} s, {took / plain:.2f} times that", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
