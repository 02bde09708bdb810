"""The suite on the reference, on a second service in JavaScript, and on its mutants."""

import shutil

import pytest

from mse_conform.attach.target import Target
from mse_conform.data import EXAMPLES
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for
from tests.faults import every_mutant

SUITE, MUTANTS = suite_for("evolution"), every_mutant("evolution")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


def judge(target, *only):
    return report_of(SUITE, target, Options("quick", only=only, shrink=False))


def assert_conforms(target, *only):
    report = judge(target, *only)
    assert (report.verdict, report.errors, report.findings) == ("conforms", (), ())


def test_every_observable_requirement_has_a_check():
    observable = {row.id for row in SUITE.requirements.values() if not row.unobservable}
    assert {name for name, _ in SUITE.checks} == observable


def test_the_reference_conforms_in_the_loop_and_in_removals():
    assert_conforms(Target("reference"), "loop/*", "removal/*")


def test_tools_with_a_field_more_or_an_argument_less_are_spared():
    (lenient,) = (mutant.target for mutant in MUTANTS if mutant.name == "lenient-at-the-edges")
    assert_conforms(lenient, "removal/rollback", "removal/misdirected-undo", "limit/version_max")


def test_a_service_with_one_thread_and_a_backoff_is_spared():
    (habits,) = (mutant.target for mutant in MUTANTS if mutant.name == "own-habits")
    assert_conforms(habits, "struck/adopt/*/race", "cards/delivery-fails-for-a-while", "cards/sinks")


def test_a_service_that_does_nothing_does_not_pass(tmp_path):
    (tmp_path / "idle.py").write_text(
        "class Idle:\n    def __init__(self, *_, **__): pass\n    def __getattr__(self, _): return lambda *_: None\n"
    )
    assert judge(Target("python", (f"{tmp_path}/idle.py:Idle",))).verdict != "conforms"


@needs_node
def test_a_fault_in_a_javascript_service_is_found(tmp_path):
    file = shutil.copytree(EXAMPLES / "evolution", tmp_path / "own") / "approvals.mjs"
    file.write_text(file.read_text().replace(" && card.decidedBy === decider", ""))
    report = judge(Target("node", (str(file.with_name("service.mjs")),)), "tampered/adopt/decidedBy", "EV-SETTLE-01")
    assert [(found.requirement, found.status) for found in report.findings] == [("EV-SETTLE-01", "fail")]


@needs_node
def test_a_module_without_a_class_fails_to_load(tmp_path):
    (tmp_path / "service.mjs").write_text("export const service = {};")
    (found,) = judge(Target("node", (str(tmp_path / "service.mjs"),)), "loop/what-is-offered", "EV-TRUST-01").findings
    assert "its default export is not a class" in found.message


@pytest.mark.slow
@needs_node
def test_the_javascript_service_conforms():
    """A part, since each start costs a Node process."""
    target = Target("node", (str(EXAMPLES / "evolution" / "service.mjs"),))
    assert_conforms(target, "loop/*", "removal/rollback", "analyst/one-card", "struck/adopt/policy.recover*")
