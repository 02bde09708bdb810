"""Wording around a rule does the same to every rule.

In a frame, `{}` takes any rule, `{and}` one with future wording, and `{now}` one without.
"""

import re
from pathlib import Path

import pytest
import yaml

from mse_ref.core.language.capture import find_correction

LANGUAGES = yaml.safe_load(Path(__file__).with_name("frames.yaml").read_text("utf-8"))
FUTURE = ("from now on", "going forward", "next time", "以后", "今后", "下次", "从现在起")


def framed(language, kind):
    for frame in LANGUAGES[language][kind]:
        slot = re.search(r"\{(and|now)?\}", frame)
        for rule in LANGUAGES[language]["rules"]:
            if slot[1] is None or rule.startswith(FUTURE) == (slot[1] == "and"):
                yield frame, rule, frame.replace(slot[0], rule)


def stored(prompt):
    found = find_correction(prompt)
    return found and found.removesuffix(".")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_rule_is_stored_without_the_talk_around_it(language):
    assert [prompt for _, rule, prompt in framed(language, "kept") if stored(prompt) != (stored(rule) or rule)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_rule_that_is_not_the_users_own_lasting_wish_is_refused(language):
    assert [prompt for _, _, prompt in framed(language, "refused") if stored(prompt)] == []
