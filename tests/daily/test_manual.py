"""Follows a page of the manual as a reader would, in an empty folder.

A block marked `file=NAME` is written there, or applied if it is a diff. In a `console` block each `$` line is run: it
must exit 0, or as its comment says, and print each line below it.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
IN_THE_STARTER = ("pytest.md", "ci.md", "fixtures.md")
IN_AN_EMPTY_FOLDER = (
    "starter.md",
    "core.md",
    "harness2.md",
    "harness2-prototype.md",
    "evolution.md",
    "evolution-service.md",
)
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")},
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "COLUMNS": "200",
}


def console(folder, block):
    for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, *expected = entry.splitlines()
        command, _, code = line.partition("  # exits ")
        if command.startswith("cd "):
            folder /= command[3:]
            continue
        ran = subprocess.run(shlex.split(command), cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
        printed = ran.stdout + ran.stderr
        assert ran.returncode == int(code or 0), f"{command}\n{printed}"
        assert [text for text in expected if text not in printed] == [], f"{command}\n{printed}"
    return folder


def patch(file, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] in (sign, " ")) for sign in "-+")
    assert file.read_text(encoding="utf-8").count(old) == 1
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("page", [*IN_THE_STARTER, *IN_AN_EMPTY_FOLDER])
def test_the_page_works_as_written(page, tmp_path):
    if page in IN_THE_STARTER:
        console(tmp_path, "$ mse-conform init")
    follow(page, tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("perl"), reason="needs Perl")
def test_the_adapter_tutorial_names_what_is_missing_at_each_step(tmp_path):
    shutil.copytree(DOCS / "examples/perl", tmp_path, dirs_exist_ok=True)
    follow("write-an-adapter.md", tmp_path)
    steps = re.findall(
        r"^\| (`.*?`) \| `(MSE-\S+)` \|", (DOCS / "write-an-adapter.md").read_text("utf-8"), re.MULTILINE
    )
    assert steps
    bridge = tmp_path / "Bridge.pm"
    for methods, requirement in reversed(steps):
        names = "|".join(re.findall(r"\w+", methods))
        bridge.write_text(re.sub(rf"^sub (?:{names}) .*\{{$", r"\g<0> return;", bridge.read_text(), flags=re.MULTILINE))
        console(tmp_path, f"$ mse-conform run adapter --fail-fast -- perl driver.pl  # exits 1\nFAIL  {requirement}")


def follow(page, folder):
    blocks = BLOCK.findall((DOCS / page).read_text(encoding="utf-8"))
    assert any(language == "console" for language, _, _ in blocks)
    for language, name, block in blocks:
        if language == "console":
            folder = console(folder, block)
        elif language == "diff":
            patch(folder / name, block)
        elif name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(block, encoding="utf-8")
