import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest


def about():
    report = json.loads(Path("out.json").read_text())
    return report["about"]["profile"], report["about"]["seed"], report["verdict"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "mse-conform.yaml",
            "\ufeff# ours\r\n\r\nrole: echo\r\npython: {0}\r\nprofile: quick\r\nseed: 4\r\njson: out.json",
        ),
        (
            "pyproject.toml",
            '\ufeff[project]\r\nname = "x"\r\n\r\n[tool.mse-conform] # ours\r\nrole = "echo"\r\npython = "{0}"\r\n'
            'profile = "quick"\r\nseed = 4\r\njson = "out.json"\r\n',
        ),
    ],
    ids=["yaml", "toml"],
)
def test_a_bare_run_takes_the_settings_and_options_outrank_them(kit, echo, name, content):
    Path(name).write_bytes(content.format(echo("one")[1]).encode())
    assert kit("run").code == 1 and about() == ("quick", 4, "fails")
    assert kit("replay", ".mse-conform/TOY-ECHO-01.yaml").code == 1
    assert kit("run", "--seed", 0, "--reference").code == 0 and about() == ("quick", 0, "conforms")


def test_the_baseline_of_the_settings_is_for_their_subject_alone(kit, echo):
    Path("mse-conform.yaml").write_text(f"role: echo\npython: {echo('one')[1]}\nprofile: quick\nbaseline: known.yaml\n")
    assert kit("run", "--write-baseline", "known.yaml").code == 1
    assert kit("run").code == kit("run", "echo", *echo("one")).code == 0
    assert kit("run", *echo("one", name="Messy")).code == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("mse-conform.yaml", "role: core\n\nprofle: quick\n", ":3: profle: unknown key; did you mean 'profile'?"),
        ("mse-conform.yaml", "role: adaptor\n", ":1: 'adaptor' is not a role; did you mean 'adapter'?"),
        ("mse-conform.yaml", "hermes: a\ndsh: b\n", ":2: name one subject, not hermes and dsh"),
        ("mse-conform.yaml", "seed: 1\nseed: 2\n", ":2: the key 'seed' was already given on line 1"),
        ("mse-conform.yaml", "command: node x.js\n", ":1: command: 'node x.js' is not of type 'array'"),
        (
            "pyproject.toml",
            "[a]\nsed = 1\n[tool.mse-conform]\n\nsed = 1\n",
            ":5: sed: unknown key; did you mean 'seed'",
        ),
        ("pyproject.toml", "[tool.mse-conform]\nseed = 1\nseed = 2\n", ":3: not valid TOML"),
        ("pyproject.toml", "[tool.mse-conform]\nseed = 2020-01-01\n", ":2: seed: "),
        ("pyproject.toml", "\n[tool.mse_conform]\n", ":2: unknown table; did you mean [tool.mse-conform]?"),
    ],
)
def test_a_mistake_is_refused_with_its_line(kit, name, content, message):
    Path(name).write_text(content)
    ran = kit("run")
    assert ran.code == 2 and name + message in ran.text


def test_settings_in_two_places_or_none_are_refused(kit):
    Path("pyproject.toml").write_text("[broken")
    assert "name a role" in kit("run").text
    Path("pyproject.toml").write_text("[tool.mse-conform]\nseed = 1\n")
    Path("mse-conform.yaml").write_text("seed: 2\n")
    assert "keep them in one place" in kit("run").text


def test_version(kit):
    assert kit("--version").text == f"mse-conform {metadata.version('mse-conform')}\n"


@pytest.mark.parametrize("group", [(), ("fixtures",)])
def test_help_cuts_no_summary_short(kit, group, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    ran = kit(*group, "-h")
    assert ran.code == 0 and "..." not in ran.text.partition("Commands:")[2]


def test_the_shell_completes_roles():
    asking = {"_MSE_CONFORM_COMPLETE": "complete_bash", "COMP_WORDS": "mse-conform run ta", "COMP_CWORD": "2"}
    command = Path(sys.executable).with_name("mse-conform")
    assert subprocess.run([command], env=asking, capture_output=True, text=True).stdout.split() == ["task-adapter"]
