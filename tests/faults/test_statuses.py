"""Every mutant of every role gets the status that it expects.

A first try plays the cases likeliest to settle it, and only a miss costs the whole profile.
`mse-conform mutants ROLE --also tests.faults` plays all of that on those that must only warn.
"""

import os
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
import yaml

from mse_conform.mutants.hunt import fate_of, unguarded
from mse_conform.mutants.registry import mutants_of
from mse_conform.runner.plan import Options, Shard, scenarios
from mse_conform.suites import ROLES, suite_for
from tests.faults import every_mutant

TELLING_CASES = yaml.safe_load(Path(__file__).with_name("telling_cases.yaml").read_text())
MUTANTS = [pytest.param(role, each, id=f"{role}/{each.name}") for role in ROLES for each in every_mutant(role)]
SHARE_FOR_WARNINGS = 0.2
PARTS_FOR_HARMLESS = {"evolution": 3}
"""Where cases are costly, each harmless mutant plays one of so many shards."""


@cache
def written(role):
    return scenarios(suite_for(role))


def likeliest_cases(role, mutant):
    telling = TELLING_CASES.get(role, {}).get(mutant.name)
    names = [telling] if telling else []
    if mutant.expects == "warn":  # It must also fail nothing, so each gets its own share of the other cases.
        random = Random(mutant.name)
        names += [case.name for case in written(role) if mutant.requirement in case.shows]
        names += [case.name for case in written(role) if random.random() < SHARE_FOR_WARNINGS]
    return tuple(names)


def whole_try(role, mutant):
    if mutant.expects == "pass" and (parts := PARTS_FOR_HARMLESS.get(role)):
        return Options("quick", shard=Shard(Random(mutant.name).randint(1, parts), parts))
    return Options("default" if mutant.expects == "fail" else "quick")


@pytest.mark.slow
@pytest.mark.parametrize(("role", "mutant"), MUTANTS)
def test_the_mutant_gets_its_status(role, mutant):
    if suite_for(role).in_real_host:
        if not (host := os.environ.get("MSE_TEST_HERMES")):
            pytest.skip("left out: the tests in real hermes; set MSE_TEST_HERMES to its executable (docs/live.md)")
        mutant = replace(mutant, target=replace(mutant.target, host=host))
    likeliest = likeliest_cases(role, mutant)
    if not (likeliest and fate_of(role, Options(only=likeliest), mutant).as_expected):
        fate = fate_of(role, whole_try(role, mutant), mutant)
        assert fate.as_expected, fate.outcome


@pytest.mark.parametrize("role", ROLES)
def test_the_kit_ships_a_mutant_for_every_observable_must(role):
    assert unguarded(suite_for(role), mutants_of(role)) == []


@pytest.mark.parametrize("role", ROLES)
def test_each_name_stands_for_one_mutant(role):
    names = Counter(mutant.name for mutant in every_mutant(role))
    assert [name for name, count in names.items() if count > 1] == []
    assert TELLING_CASES.get(role, {}).keys() - names.keys() == set()
