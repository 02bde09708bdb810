"""The scripted DSH acts on an event's `host`, and a right bridge makes the same of each variation in the profile."""

import shutil

import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for
from mse_ref.spec import load

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("node"), reason="needs Node")]

TURN, REQUEST, CHECK, END = ({"do": name} for name in ("turn", "request", "check", "end"))
STOPPED = {"do": "end", "status": "interrupted"}


@pytest.fixture
def play(tmp_path):
    """Plays stories on the example, with one change to src/recall.mjs."""

    def run(stories, old="", new=""):
        file = shutil.copytree(data.EXAMPLES / "dsh_plugin", tmp_path / "plugin") / "src/recall.mjs"
        text = file.read_text()
        assert old in text
        file.write_text(text.replace(old, new))
        cases = tuple(Case(f"case-{number}", tuple(steps)) for number, steps in enumerate(stories))
        return report_of(
            suite_for("adapter"), Target("dsh", (str(file.parents[1]),)), Options(cases=cases, shrink=False)
        )

    return run


def stories():
    for variation in load("hosts").data("dsh")["variations"].values():
        for change in variation["each"]:
            step = {name: value for name, value in variation["of"].items() if value is not None} | change
            before = {"turn": [], "request": [TURN], "response": [TURN, {"do": "request", "ends": "open"}]}
            yield [*before.get(step["do"], [TURN, REQUEST, CHECK]), step, END]


def test_the_example_passes_every_variation(play):
    report = play(stories())
    assert (report.errors, report.findings) == ((), ())


@pytest.mark.parametrize(
    ("steps", "old", "new", "words"),
    [
        (
            [TURN, {"do": "step", "host": {"rejects": True}}, STOPPED],
            "await next()",
            "{ messages: [], ...await next(), kind: 'enter' }",
            "rejection of the step",
        ),
        (
            [TURN, REQUEST | {"host": {"success": "max-tokens"}}, END | {"status": "capped"}],
            ", 'max-tokens'",
            "",
            "accept",
        ),
        (
            [TURN, REQUEST | {"ends": "error", "host": {"failure": "aborted"}}, STOPPED],
            "'stop', ",
            "'stop', 'aborted', ",
            "request",
        ),
        (
            [TURN | {"host": {"messages": [["image"], ["text"]]}}, END],
            "typed.map(textOf)",
            "typed.slice(0, 1).map(textOf)",
            "prepare",
        ),
        (
            [{"do": "turn", "origin": "notice", "host": {"source": {"kind": "goal"}}}],
            "source.kind === 'user'",
            "source.form !== 'notice'",
            "as the user's",
        ),
    ],
)
def test_a_fault_shows_only_in_the_wider_range(play, steps, old, new, words):
    plain = [{name: value for name, value in step.items() if name != "host"} for step in steps]
    report = play([plain, steps], old, new)
    assert {finding.case.name for finding in report.findings} == {"case-1"}
    assert any(words in finding.message for finding in report.findings)
