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
    assert page("examples/prototype/remembering.py") in page("prototype.md")
    exec(blocks("prototype.md", "python"), {})
    assert capsys.readouterr().out == blocks("prototype.md", "text")


def test_the_agent_loop_learns_recalls_and_credits_its_rule(capsys):
    exec(page("examples/prototype/agent_loop.py"), {})
    assert capsys.readouterr().out.splitlines() == [
        "not_learned        Total: 12.5",
        "correction_learned Total: 12.5",
        "recalled           Total: 12.50",
        "From now on write the invoice total with two decimals: adopted 1, verified 1",
    ]


def test_the_command_line_example(tmp_path):
    path = {"PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])}
    printed = subprocess.check_output(["sh", "-c", blocks("mse-ref.md", "sh")], cwd=tmp_path, env=os.environ | path)
    assert printed.decode() == blocks("mse-ref.md", "text")


def test_the_api_page_names_the_whole_api():
    names = [*mse_ref.__all__, *(name for name in dir(mse_ref.Engine) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"[`.(]{name}[`()]", page("engine.md"))] == []


def test_the_memory_page_names_the_whole_api_and_shows_a_file_that_imports(tmp_path):
    names = [name for kind in (mse_ref.Memory, mse_ref.Turn) for name in dir(kind) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"[`.]{name}[`(.]", page("memory.md"))] == []
    (tmp_path / "rules.yaml").write_text(blocks("memory.md", "yaml"))
    assert len(mse_ref.Memory().import_rules(tmp_path / "rules.yaml")) == 3
