"""The stories have the results that they state, wherever a disturbance is placed."""

from contextlib import closing

import pytest

from mse_conform import hosts
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case, cases_as_yaml, read_cases
from mse_conform.runner.generate import explore
from mse_conform.runner.literals import Literals, literals_in
from mse_conform.runner.suite import Range
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.model.evidence import bindings
from mse_conform.suites.mse.adapter.model.ledger import ledger_of
from mse_ref.spec import load

SUITE = suite_for("adapter")
EVERYTHING = frozenset(SUITE.capabilities)
STORIES = SUITE.spec.data("stories/adapter")["stories"]
# They follow from the story itself, or from an ending that leaves the adapter nothing to do.
HARMLESS_WAIVERS = {"", "check_in_doubt", "unversioned_check"}


def wrong_results(profile):
    with closing(attach(SUITE, Target("reference"))) as subject:
        for play in SUITE.crossing(subject.greet().capabilities, Range()).plays(profile):
            view = SUITE.view(subject.play(Case.of(play.name, play.steps)))
            first_step = 1 + sum(map(len, play.gaps[0]))
            turn = next(
                each for each in view.turns if each.start.step == first_step and each.start.facts["session"] == "a"
            )
            result = {
                "adopted": turn.acceptance is not None,
                "outcome": turn.completes[-1].input["outcome"] if turn.completes and turn.completes[-1].ok else None,
                "bound": sorted(row.passed for row in bindings(turn)) if turn.completes else [],
            }
            waivers = {seen.waiver for entries in ledger_of([turn]).values() for seen in entries} - HARMLESS_WAIVERS
            astray = [move[:3] for move in view.moves if move.machine == "turn" and not move.target]
            if result != {"bound": [], **STORIES[play.story.name]["result"]} or waivers or astray:
                yield play.name, result, waivers, astray


@pytest.mark.parametrize("profile", ["quick", pytest.param("default", marks=pytest.mark.slow)])
def test_no_disturbance_changes_a_storys_result(profile):
    assert list(wrong_results(profile)) == []


def test_the_default_profile_has_every_pair_and_thorough_has_triples():
    crossing = SUITE.crossing(EVERYTHING, Range())
    names = {profile: [play.name for play in crossing.plays(profile)] for profile in ("default", "thorough")}
    pairs = {f"crossed/{a}+{way}-{b}" for a in STORIES for b in STORIES for way in ("after", "beside")}
    assert pairs < set(names["default"]) < set(names["thorough"])
    assert "crossed/voided+pause-over+slow-end" in names["thorough"]
    assert len(set(names["thorough"])) == len(names["thorough"])


def test_a_scenario_is_played_again_with_one_disturbance_of_each_group():
    scenario = Case("a/b", ({"do": "turn"},), needs=("pause",))
    on_a_gateway, in_the_tui = SUITE.crossing(EVERYTHING, Range(hosts.table("hermes"))).restaged([scenario])
    assert on_a_gateway.name == "crossed/a/b+well-used+on-a-gateway"
    assert (on_a_gateway.steps[-1]["host"]["platform"], on_a_gateway.needs) == ("telegram", ("pause",))
    assert in_the_tui.name == "crossed/a/b+resumed-among-others+in-the-tui"


@pytest.mark.parametrize("host", ["", *hosts.NAMES])
def test_every_value_of_a_variation_is_played_and_every_case_can_be_saved(host, tmp_path):
    table = hosts.table(host)
    assert load("meta").schemas.problems("stories", {"version": 1, "stories": {}, **(table or {})}) == []
    cases = list(SUITE.crossing(EVERYTHING, Range(table)).cases("default"))
    steps = {repr(step): step for case in cases for step in ({"do": "setup", **case.setup}, *case.steps)}.values()

    def holds(step, patch):
        return all(holds(step.get(k, {}), v) if isinstance(v, dict) else step.get(k) == v for k, v in patch.items())

    rows = (table or SUITE.spec.data("stories/adapter"))["variations"].values()
    assert [patch for row in rows for patch in row["each"] if not any(holds(step, patch) for step in steps)] == []
    for step in steps:
        part = "setup" if step["do"] == "setup" else f"steps/$defs/{step['do']}"
        fields = {key: value for key, value in step.items() if key != "do"}
        assert SUITE.spec.schemas.problems(f"adapter.case#/$defs/{part}", fields) == [], step


def test_generated_cases_hold_the_subjects_literals_and_depend_on_the_seed_alone(tmp_path):
    (tmp_path / "plugin.py").write_text("if 'zebra' in prompt or len(prompt) == 4_321: skip()")
    literals = literals_in([tmp_path])
    assert literals == Literals(("zebra",), (4320, 4321, 4322))
    first, again, other = (explore(SUITE, EVERYTHING, seed, 15, 40, Range(None, literals)) for seed in "aab")
    assert first == again
    assert [case.steps for case in first] != [case.steps for case in other]
    steps = [step for case in first for step in case.steps]
    assert any("zebra" in step.get("prompt", "") for step in steps)
    assert {step.get("size") for step in steps} & set(literals.numbers)
    (file := tmp_path / "cases.yaml").write_text(cases_as_yaml("adapter", first), "utf-8")
    assert read_cases(file, SUITE.spec, "adapter") == first
