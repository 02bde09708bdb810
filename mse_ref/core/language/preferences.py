"""Whether a rule chooses the value of a preference slot."""

from functools import cache
from typing import Any

from mse_ref.core.language import data
from mse_ref.core.language.phrases import Phrases, Word
from mse_ref.core.language.script import is_han

_CLASSES = ("selection", "subjects", "neutral", "rejection")
# The longest qualifier of a subject, as in 采购报表 or "monthly sales reports".
_QUALIFIER_CHARACTERS, _QUALIFIER_WORDS = 4, 2


def slot_of(instruction: str) -> tuple[str, str] | None:
    """The topic key and value, when the rule picks exactly one value and says nothing else.

    Rules with equal values count as the same rule, so one that said more would lose it.
    """
    for topic_key, slot in data.read("preferences")["slots"].items():
        words = _phrases(topic_key).words(instruction, 0, len(instruction))
        chosen = _chosen(words, slot) if any(word.is_a("selection") for word in words) else set()
        if len(chosen) == 1 and _says_nothing_else(words):
            return topic_key, chosen.pop()
    return None


def _chosen(words: list[Word], slot: dict[str, Any]) -> set[str]:
    chosen, rejecting = set(), False
    for word in words:
        values = [value for value in slot["values"] if word.is_a(value.lower())]
        if not rejecting:
            chosen.update(values)
        if values or word.is_a("rejection"):  # A rejection holds until the next value.
            rejecting = word.is_a("rejection")
    return chosen


def _says_nothing_else(words: list[Word]) -> bool:
    unknown = [at for at, word in enumerate(words) if not word.tags]
    if not unknown:
        return True
    subject = next((at for at, word in enumerate(words) if word.is_a("subjects")), -1)
    longest = _QUALIFIER_CHARACTERS if is_han(words[unknown[0]].text) else _QUALIFIER_WORDS
    return subject - longest <= unknown[0] <= unknown[-1] < subject


@cache
def _phrases(topic_key: str) -> Phrases:
    slot = data.read("preferences")["slots"][topic_key]
    return Phrases([slot["values"], {name: slot[name] for name in _CLASSES}])
