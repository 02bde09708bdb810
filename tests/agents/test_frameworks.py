"""The shipped adapters, the starter and the manual's page, against the real libraries."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.daily.test_manual import console, follow

if missing := [name for name in ("pydantic_ai", "agents", "langchain", "anthropic") if not find_spec(name)]:
    reason = f"the framework adapters need {', '.join(missing)}: uv run --all-extras --all-groups pytest -m slow"
    pytest.skip(reason, allow_module_level=True)

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs"
FRAMEWORKS = ("pydantic_ai", "openai_agents", "langchain")
TURNS = ("turns/tools", "turns/interrupted", "turns/provider-fails-then-the-host-exits", "adoption/offered-again")


@pytest.mark.slow
@pytest.mark.parametrize("name", FRAMEWORKS)
def test_an_adapter_conforms_in_every_story_and_disturbance(name, judge):
    report = judge(DOCS / f"examples/agents/with_{name}.py:turn", "crossed/*", *TURNS)
    assert (report.verdict.exit_code, report.findings, report.errors) == (0, (), ())
    assert not [why for why in report.left_out if why.startswith("the agent")]


@pytest.mark.slow
@pytest.mark.parametrize("name", FRAMEWORKS)
def test_an_adapter_conforms_when_streamed_and_with_an_agent_inside_a_tool(name, judge):
    report = judge(HERE / f"samples/streamed_{name}.py:turn", "crossed/plain+stream-breaks", *TURNS)
    assert (report.verdict.exit_code, report.findings, report.errors) == (0, (), ())


@pytest.mark.parametrize("name", FRAMEWORKS)
def test_the_page_shows_lines_of_the_example_that_is_judged(name):
    page, example = ((DOCS / file).read_text() for file in ("agents.md", f"examples/agents/with_{name}.py"))
    shown = re.search(rf"from mse_ref.integrations.{name} .*?(?=```)", page, re.DOTALL)[0]
    assert [line for line in shown.splitlines() if line not in example] == []


@pytest.mark.slow
def test_the_page_works_as_written(tmp_path):
    follow("agents.md", tmp_path)


@pytest.mark.slow
def test_the_starter_conforms(tmp_path):
    only = " ".join(f"--only {case}" for case in TURNS)
    console(tmp_path, f"$ mse-conform init --agent\n$ mse-conform run {only}\nCONFORMS")
    assert "openai" in (tmp_path / "requirements-conform.txt").read_text().splitlines()
