"""What the suite says of broken, odd and sound cores."""

import re
from pathlib import Path

import pytest

from mse_conform.runner.case import Case
from mse_conform.runner.generate import walk
from mse_conform.runner.judge import judge
from mse_conform.runner.plan import Options, make_plan
from mse_conform.runner.play import play
from mse_conform.runner.shrink import shrink
from mse_conform.suites import suite_for
from mse_conform.suites.mse import core
from mse_conform.suites.mse.core.forbidden import ROUTES
from mse_conform.suites.mse.core.twins import METHOD

SUITE = suite_for("core")
MANUAL = Path(__file__).parents[2] / "docs" / "public-implementations.md"


def test_every_requirement_is_cited_and_has_a_case(cases):
    observable = {name for name, row in SUITE.requirements.items() if not row.unobservable}
    judges = [file for part in ("model", "checks") for file in Path(core.__file__).parent.glob(f"{part}/*.py")]
    assert {name for file in judges for name in re.findall(r"CORE-[\w-]+", file.read_text("utf-8"))} == observable
    assert {name for case in cases.values() for name in case.shows} == observable


@pytest.mark.parametrize("figure", ["pValue", "relativeGain"])
def test_another_fraction_in_a_summary_is_a_warning(quick_core, figure):
    trace = quick_core().play(Case("evaluated", (METHOD, {"do": "evaluate"})))
    summary = trace.named("evaluate")[0].result["summary"]
    right, summary[figure] = summary[figure], 0.5
    (seen,) = judge(SUITE, trace, SUITE.requirements).broken["CORE-GATE-10"]
    assert seen.otherwise == f"summary.{figure} is {right}"


def test_each_defect_of_the_public_core_has_its_status_and_a_short_reproduction(rulings, quick_core, cases):
    table = MANUAL.read_text(encoding="utf-8").splitlines()
    for ruling in (each for each in rulings.values() if each.case):
        subject = quick_core(ruling.mutant)
        broken = play(SUITE, subject, cases[ruling.case], SUITE.requirements).broken
        assert ruling.requirement in broken, ruling
        assert broken[ruling.requirement].status == ruling.status, ruling
        assert len(broken[ruling.requirement].lines) <= 13, ruling
        assert any(
            all(part in row for part in (ruling.status, ruling.requirement, f"`{ruling.case}`")) for row in table
        )


def test_a_reproduction_is_shrunk_to_the_requests_that_matter(quick_core, cases):
    subject = quick_core("unknown-is-failed")
    found = play(SUITE, subject, cases["credit/unknown-and-cancelled"], SUITE.requirements).broken["CORE-CREDIT-06"]
    lines = shrink(SUITE, subject, found).lines
    assert [line.text.split()[0] for line in lines] == ["record", "prepare", "accept", "complete"]
    assert '"outcome": "unknown"' in lines[-1].text and lines[-1].marked


def test_the_forbidden_moves_start_from_every_state_that_forbids_one():
    out_of_reach = {"lesson": {"new", "tested"}, "receipt": {"offered", "accepted"}}
    for name, route in ROUTES.items():
        machine = SUITE.spec.machine(name)
        assert set(machine.states) - set(route.states) == out_of_reach.get(name, {"open"})
        assert set(route.events) <= {row.event for row in machine.transitions}


@pytest.mark.parametrize(
    ("name", "lacks"),
    [
        (None, set()),
        ("never-expires", set()),
        ("minimal", {"clock", "store_format", "reflection"}),
        ("other-dialect", {"store_format", "adoption_count", "usual_numbering"}),
    ],
)
def test_probing_finds_what_a_core_lacks(quick_core, name, lacks):
    probed = {"clock", "store_format", "reflection", "adoption_count", "usual_numbering"}
    assert probed - quick_core(name).greet().capabilities == lacks


def test_the_model_follows_the_reference_on_long_walks(quick_core):
    subject = quick_core()
    for number in range(12):
        case = walk(SUITE, subject.greet().capabilities, f"test/{number}", 40)
        assert play(SUITE, subject, case, SUITE.requirements).broken == {}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["minimal", "other-dialect", "undocumented-defects"])
def test_a_core_that_breaks_no_document_is_judged_in_full_and_fails_nothing(quick_core, name):
    subject = quick_core(name)
    plan = make_plan(SUITE, subject.greet(), Options("quick"))
    outcomes = [play(SUITE, subject, case, plan.scope) for batch in plan.batches for case in batch.cases()]
    musts = {name for name in plan.scope if SUITE.requirements[name].level == "MUST"}
    assert [(each.case.name, each.error) for each in outcomes if each.error or musts & set(each.broken)] == []
    assert musts <= {name for each in outcomes for name in each.exercised}


@pytest.mark.parametrize(
    ("name", "case", "broken"),
    [
        ("forgets-an-event-that-confirmed-a-preference", "replay-of-a-replaced-preference", "CORE-REPLAY-01"),
        ("reflection-resumes", "reflection-names-a-suspended-method", "CORE-REFLECT-04"),
        (
            "reflection-validates-a-suspended-row",
            "reflection-names-a-suspended-method-that-has-expired",
            "CORE-REFLECT-04",
        ),
        (
            "reflection-reopens-a-suspended-row",
            "reflection-names-a-suspended-method-that-has-expired",
            "CORE-GOVERN-06",
        ),
    ],
)
def test_what_was_withdrawn_may_not_come_back(quick_core, cases, name, case, broken):
    assert list(play(SUITE, quick_core(name), cases[f"governance/{case}"], SUITE.requirements).broken) == [broken]


def test_a_core_without_the_references_own_bounds_draws_no_warning(quick_core, cases):
    bounded = ("request_depth_max", "session_file_bytes_max", "session_offers_max")
    for name in (*(f"bounds/{limit}" for limit in bounded), "store/ledger-full", "twins/reflectionResult"):
        assert play(SUITE, quick_core("without-bounds"), cases[name], SUITE.requirements).broken == {}, name


def test_a_finding_names_a_lesson_by_what_sets_it_apart(quick_core, cases):
    played = play(
        SUITE,
        quick_core("reflection-resumes"),
        cases["governance/reflection-names-a-suspended-method"],
        SUITE.requirements,
    )
    assert played.broken["CORE-REFLECT-04"].message.endswith('near the ladder" has status "candidate", not "suspended"')
