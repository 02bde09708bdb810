"""The core's pages run as written, and print what they show."""

import os
import re
import subprocess
import sys
from pathlib import Path

import mse_ref

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE))


def test_the_prototype_tutorial(capsys):
    assert page("examples/prototype/agent_loop.py") in page("prototype.md")
    exec(blocks("prototype.md", "python"), {})
    assert capsys.readouterr().out == blocks("prototype.md", "text")


def test_the_command_line_example(tmp_path):
    path = {"PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])}
    printed = subprocess.check_output(["sh", "-c", blocks("mse-ref.md", "sh")], cwd=tmp_path, env=os.environ | path)
    assert printed.decode() == blocks("mse-ref.md", "text")


def test_the_api_page_names_the_whole_api():
    names = [*mse_ref.__all__, *(name for name in dir(mse_ref.Engine) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"[`.(]{name}[`()]", page("engine.md"))] == []
