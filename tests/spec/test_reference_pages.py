import runpy
from pathlib import Path

GENERATOR = runpy.run_path(str(Path(__file__).parents[2] / "docs/generate_reference.py"))


def test_the_reference_pages_are_current():
    written = {file.name: file.read_text(encoding="utf-8") for file in GENERATOR["FOLDER"].glob("*.md")}
    current = GENERATOR["pages"]()
    stale = sorted(name for name in written | current if written.get(name) != current.get(name))
    assert not stale, "run: uv run python docs/generate_reference.py"


def test_prose_stays_text_outside_code_spans():
    assert GENERATOR["text"]("a <b>\n *c* `<d>`") == r"a \<b> \*c\* `<d>`"
