"""An adapter made of `Memory` passes the adapter suite."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_an_adapter_made_of_memory_conforms_without_a_warning():
    command = [Path(sys.executable).with_name("mse-conform"), "run", "adapter", "--profile", "quick"]
    subject = ["--python", "tests.memory.adapter:Adapter"]
    done = subprocess.run([*command, *subject], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, "WARN" in done.stdout) == (0, False), done.stdout
