"""What the README shows a newcomer."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [
    ROOT / "README.md",
    ROOT / "tests/README.md",
    *sorted([*ROOT.glob("docs/**/*.md"), *ROOT.glob("specs/**/*.md")]),
]


def blocks(language):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", README, re.MULTILINE | re.DOTALL)
    return [block for marked, block in found if marked == language]


def run(*command, cwd):
    ran = subprocess.run(command, cwd=cwd, capture_output=True, text=True, env={**os.environ, "COLUMNS": "200"})
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        assert not anchor or anchor in anchors(file), f"{target}#{anchor}"


def test_the_demo_prints_the_failure_that_the_readme_shows(tmp_path):
    printed = run(Path(sys.executable).with_name("mse-conform"), "demo", cwd=tmp_path)
    whole_finding = printed[printed.index("FAIL  ") : printed.index("FAILS")]
    assert blocks("")[0].split() == whole_finding.replace(f"{ROOT}/", "").split()
    assert list(tmp_path.iterdir()) == []


def test_the_prototype_recalls_its_lesson(tmp_path):
    assert "show invoice totals in euros" in run(sys.executable, "-c", *blocks("python"), cwd=tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("uv") and (ROOT / ".git").exists()), reason="needs uv and a git clone")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_kit_works_in_an_empty_folder(source, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("uv", "build", "--wheel", "--out-dir", tmp_path / "dist", cwd=ROOT)
        (package,) = (tmp_path / "dist").glob("*.whl")
    run("uv", "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run("uv", "pip", "install", "--python", "venv", package, cwd=tmp_path)
    (record,) = tmp_path.glob("venv/lib/*/site-packages/mse_conform-*/RECORD")
    assert [line for line in record.read_text().splitlines() if not line.startswith(("mse_", "../"))] == []
    empty, kit = tmp_path / "empty", tmp_path / "venv" / "bin" / "mse-conform"
    shutil.copytree(ROOT / "docs" / "examples" / "hermes_plugin", empty / "plugin")
    assert "CONFORMS" in run(kit, "run", "adapter", "--hermes", "plugin", "--profile", "quick", cwd=empty).upper()
    run(kit, "fixtures", "generate", "--out", "fixtures", "--role", "adapter", cwd=empty)
