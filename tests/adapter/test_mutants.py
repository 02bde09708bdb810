import pytest

from mse_conform.mutants.hunt import fate_of, unguarded
from mse_conform.mutants.registry import mutants_of
from mse_conform.runner.plan import Options
from mse_conform.suites import suite_for

SUITE = suite_for("adapter")
MUTANTS = mutants_of("adapter")


def test_every_observable_must_has_a_mutant():
    assert unguarded(SUITE, MUTANTS) == []


def test_a_plugin_that_registers_nothing_fails(plugin, judge):
    report = judge(plugin("def register(ctx): pass"), {"do": "turn"}, {"do": "end"})
    assert (report.verdict, [finding.requirement for finding in report.findings]) == ("fails", ["MSE-PREP-01"])


@pytest.mark.slow
@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.name)
def test_the_mutant_gets_its_status(mutant):
    fate = fate_of("adapter", Options(profile="default" if mutant.expects == "fail" else "quick"), mutant)
    assert fate.as_expected, fate.outcome
