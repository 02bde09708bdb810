"""The one file of bytecode that speeds up a one-shot call never changes what the call does."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mse_ref
from mse_ref.spec import spec_root

ENVIRONMENT = {**os.environ, "MSE_SPEC_DIR": spec_root(), "PYTHONDONTWRITEBYTECODE": "1"}


def call(root, *flags):
    request = {"config": {"adapterId": "kit", "stateRoot": str(root / "state")}, "op": "status", "input": {}}
    command = [sys.executable, *flags, "-m", "mse_ref"]
    done = subprocess.run(command, input=json.dumps(request), cwd=root, env=ENVIRONMENT, capture_output=True, text=True)
    assert json.loads(done.stdout)["lessons"] == 0, done.stderr
    return done.stderr


def compiles_the_core(root):
    return f"code object from {root / 'mse_ref/core/core.py'}" in call(root, "-v")


def make_the_core_speak(root):
    with (root / "mse_ref/core/core.py").open("a") as source:
        source.write("import sys; sys.stderr.write('edited')\n")


@pytest.fixture
def root(tmp_path):
    """A copy of the package that has answered one call."""
    root = tmp_path / "first"
    shutil.copytree(Path(mse_ref.__file__).parent, root / "mse_ref", ignore=shutil.ignore_patterns("__pycache__"))
    assert compiles_the_core(root)
    return root


def test_a_second_call_compiles_nothing_again(root):
    assert not compiles_the_core(root)


def test_an_edit_shows_in_the_next_call_and_is_then_kept(root):
    make_the_core_speak(root)
    assert [call(root), call(root)] == ["edited", "edited"]
    assert not compiles_the_core(root)


def test_a_copy_of_the_package_runs_its_own_source(root, tmp_path):
    copy = shutil.copytree(root, tmp_path / "second")
    make_the_core_speak(copy)
    assert call(copy) == "edited"


@pytest.mark.parametrize("length", [0, 1000])
def test_a_cut_off_file_is_made_again(root, length):
    (kept,) = (root / "mse_ref/cli/__pycache__").glob("modules.*")
    os.truncate(kept, length)
    assert compiles_the_core(root)
    assert not compiles_the_core(root)
