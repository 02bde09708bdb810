import json
import os
import shutil
import subprocess
import sys
import textwrap
from contextlib import closing

import pytest

from mse_conform import data
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.traces.file import HEADER


@pytest.fixture(scope="session")
def real_host():
    """The executable of `hermes` or `dsh`."""

    def find(kind):
        variable = f"MSE_TEST_{kind.upper()}"
        if not os.environ.get(variable):
            pytest.skip(f"left out: the tests in real {kind}; set {variable} to its executable (docs/live.md)")
        return os.environ[variable]

    return find


@pytest.fixture
def example(tmp_path):
    """A copy of an example plugin. Its entry gets more source, and each (old, new) is replaced in it first."""

    def make(kind, source="", *changes):
        folder = tmp_path / "my-plugin"
        shutil.copytree(data.EXAMPLES / f"{kind}_plugin", folder, ignore=shutil.ignore_patterns("__pycache__"))
        entry = folder / ("__init__.py" if kind == "hermes" else "adapters/dsh/index.mjs")
        text = entry.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        entry.write_text(text + textwrap.dedent(source), encoding="utf-8")
        return folder

    return make


@pytest.fixture(scope="session")
def scripted_trace():
    """Plays steps on the reference adapter, or on another target, in the scripted host."""

    def play(*steps, target=None):
        with closing(attach(suite_for("adapter"), target or Target("reference"))) as subject:
            subject.greet()
            return subject.play(Case("case", steps))

    return play


@pytest.fixture(scope="session")
def rows_of():
    """A scripted trace as the lines that `record` would have written."""

    def rows(trace):
        placed = []
        for each in (each for each in trace.exchanges if each.method != "model.complete" and each.kind != "note"):
            asked = {"at": each.at, "id": str(each.began), "kind": each.kind, "method": each.method}
            placed.append((each.began, {**asked, "params": each.params}))
            if each.answered:
                result = {"host": "Hermes 0.19.0", "capabilities": sorted(trace.capabilities)}
                answer = {"result": result if each.method == "start" else each.result}
                answer = {"error": each.error} if each.error else answer
                placed.append((each.ended, {"at": each.ended_at, "answers": asked["id"], **answer}))
        ordered = [row for _, row in sorted(placed, key=lambda pair: pair[0])]
        exited = {"at": trace.exchanges[-1].at, "id": "0", "kind": "note", "method": "host.exited", "params": {}}
        return json.loads(json.dumps([HEADER, *ordered, exited]))

    return rows


@pytest.fixture
def save(tmp_path):
    def write(rows, name="trace.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write


@pytest.fixture
def kit(tmp_path):
    """Runs `mse-conform` as a user does."""

    def run(*words, before=(), **options):
        command = [*before, sys.executable, "-c", "from mse_conform.cli import main; main()", *map(str, words)]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options
        )

    return run
