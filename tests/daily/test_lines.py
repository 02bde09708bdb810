"""The share of a subject's own lines that ran, and those that did not."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from mse_conform import data
from mse_conform.attach.lines import followed, following
from mse_conform.attach.target import Target
from mse_conform.report.html import as_html
from mse_conform.runner.lines import SourceFile, without_secrets
from mse_ref.spec import load

PYTHON = '''\
"""Stays the docstring."""
from __future__ import annotations
import enum, threading
class Colour(enum.Enum):
    RED = 1
    def unused(self):
        return "<b>"  # never
def work(value):
    """So does this."""
    global done
    match value:
        case 1:
            done = [value,
                    2]
        case _:
            done = None  # never
    try:
        1 / 0
        print("发票")  # never
    except ZeroDivisionError:
        pass
    else:
        pass  # never
thread = threading.Thread(target=work, args=(1,))
thread.start(); thread.join()
assert __doc__ and work.__doc__ and done == [1, 2] and list(Colour) == [Colour.RED]
'''
JAVASCRIPT = """\
// 发票 😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀
function unused() { // never
  return 1; // never
}
export function work(value) {
  if (value > 2) {
    return 'large'; // never
  }
  if (value === 1) {
    return 'one';
  }
  return 'other';
}
"""


def missed_after(command, file, source, tmp_path):
    file.parent.mkdir()
    file.write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
    target, scratch = Target("python", (f"{file}:X",)), tmp_path / "scratch"
    scratch.mkdir()
    subprocess.run(command, env=os.environ | following(target, scratch), cwd=file.parent, check=True)
    (found,) = followed(target, scratch, str)
    assert found.missed == {n: text for n, text in enumerate(source.splitlines(), 1) if text.endswith("never")}
    return found


def test_python_statements_are_followed_in_every_thread(tmp_path):
    script = "from mse_conform.child import lines; lines.follow(); import subject, yaml"
    assert missed_after([sys.executable, "-c", script], tmp_path / "own" / "subject.py", PYTHON, tmp_path).total == 15


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_javascript_lines_add_up_over_instances(tmp_path):
    lines, file = Path(data.__file__).parent / "child" / "node" / "lines.mjs", tmp_path / "own" / "subject.mjs"
    script = f"""const {{ saveLines }} = await import('{lines.as_uri()}');
        for (const n of [1, 2]) {{ (await import('{file.as_uri()}?instance=' + n)).work(n); saveLines(); }}"""
    assert missed_after(["node", "--input-type=module", "-e", script], file, JAVASCRIPT, tmp_path).total == 8


def test_a_run_gives_the_figure_and_keeps_what_the_user_passed(kit, echo):
    source = f"import sys\nsys.path.append({str(Path(__file__).parent)!r})\nfrom echo_role import Picky\n"
    Path("own.py").write_text(source + "if not Picky:\n    print('<i> open sesame')\n")
    echo()
    files = ("--json", "r.json", "--html", "r.html", "--env", "WORD=open sesame", "--only", "words/first")
    assert "Ran 80% of the subject's own lines (4 of 5)." in kit("run", "echo", "--python", "own.py:Picky", *files).text
    report = json.loads(Path("r.json").read_text())
    assert not load("driver").schemas.problems("report", report)
    missed = [{"line": 5, "text": "    print('<i> ***')"}]
    assert report["lines"]["files"] == [{"file": "own.py", "ran": 4, "total": 5, "missed": missed}]
    assert "print(&#39;&lt;i&gt; ***&#39;)" in Path("r.html").read_text()


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ('API_KEY: str = "abc"', 'API_KEY: str = "***"'),
        ("env.get('DB_PASSWORD', 'hunter2')", "env.get('DB_PASSWORD', '***')"),
        ('get("https://me:hunter2@example.org")', 'get("https://me:***@example.org")'),
        ('use("sk-' + "a1" * 20 + '")', 'use("***")'),
        ("return token_count + a_rather_long_name_of_a_thing", "return token_count + a_rather_long_name_of_a_thing"),
        ("x " * 10**6, "x " * 80 + "..."),
    ],
    ids=range(6),
)
def test_what_looks_like_a_key_is_masked(line, shown):
    assert without_secrets(line, str) == shown


def test_the_page_is_bounded(hostile_report):
    files = tuple(SourceFile(f"{n}.py", 999, dict.fromkeys(range(1, 900), "x" * 160)) for n in range(150))
    page = as_html(replace(hostile_report, lines=files))
    assert len(page) < 2**20 and "has 50 more files" in page and "has 869 more." in page
