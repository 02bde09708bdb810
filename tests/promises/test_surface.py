import re
import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def lines():
    surface = runpy.run_path(str(HERE / "surface.py"))
    return {
        name: {f"{title}: {line}" for title, section in surface[name]().items() for line in section}
        for name in ("pinned", "current")
    }


def test_no_promise_is_broken(lines):
    assert sorted(lines["pinned"] - lines["current"]) == []


def test_nothing_is_public_by_accident(lines):
    new = sorted(lines["current"] - lines["pinned"])
    assert new == [], "if these are meant to be public for ever, run: uv run python tests/promises/surface.py"


def test_the_manual_imports_only_what_is_public(lines):
    public = {line.replace(": class ", ": ").split("(")[0] for line in lines["pinned"]}
    root = HERE.parents[1]
    for file in (root / "README.md", *root.glob("docs/*.md"), *root.glob("docs/examples/**/*.py")):
        for module, names in re.findall(r"from (mse_[\w.]+) import (\([^)]*|[^#\n]*)", file.read_text("utf-8")):
            assert {f"import {module}: {name}" for name in re.findall(r"\w+", names)} <= public, file
