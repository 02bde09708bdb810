import pytest

from mse_conform.mutants.spec_facts import facts_of
from mse_conform.mutants.spec_hunt import Rehearsal, fate_of
from mse_conform.runner.case import Case
from mse_conform.suites import suite_for

SUITE = suite_for("core")
FACTS = {fact.name: fact for fact in facts_of(SUITE.spec)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fact", "outcome"),
    [
        ("limit/prompt_units_max", "seen"),
        ("code/reason/not_learned", "crashed"),
        ("limit/lessons_max", "survived"),
    ],
)
def test_only_a_wrong_answer_counts_as_seen(fact, outcome):
    longest = Case("longest", ({"do": "prepare", "prompt": "x" * SUITE.spec.limits["prompt_units_max"]},))
    rehearsal = Rehearsal("core", frozenset(SUITE.requirements), ((longest, frozenset()),))
    assert fate_of(FACTS[fact], [rehearsal], recheck=False).outcome == outcome
