"""Tagging text with the classes of the listed phrases that it holds.

A table of phrases, rather than regular expressions: it costs nothing to compile, its work is linear, and a longer
phrase hides a shorter one, so that 注意力 is never read as 注意.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping

from mse_ref.core.language.script import is_han
from mse_ref.spec.hints import NamedTuple

LITERAL = "\ufffc"
"""Stands in for each character of a quoted span."""

_TOKEN = re.compile(r"[A-Za-z][A-Za-z0-9_]*(?:['’][A-Za-z]+)?|\d+(?:[.,:]\d+)*|\ufffc+|\w")


class Word(NamedTuple):
    """A listed phrase, or else an English word, a number, a quoted span or one other character."""

    text: str
    start: int
    end: int
    tags: frozenset[str]

    def is_a(self, *tags: str) -> bool:
        return bool(self.tags) and not self.tags.isdisjoint(tags)


class Phrases:
    """Built with set operations alone, because a one-shot core builds it for every prompt."""

    def __init__(self, classes: Iterable[Mapping[str, list[str]]]) -> None:
        self._classes = [
            (tag, frozenset(_plain("\n".join(phrases)).splitlines()))
            for table in classes
            for tag, phrases in table.items()
        ]
        self._listed = frozenset[str]().union(*(phrases for _, phrases in self._classes))
        self._sorted = sorted(self._listed)
        self._tags: dict[str, frozenset[str]] = {}

    def words(self, text: str, start: int, end: int) -> list[Word]:
        tokens = [(_plain(token[0]), *token.span()) for token in _TOKEN.finditer(text, start, end)]
        words, first = [], 0
        while first < len(tokens):
            phrase, last = tokens[first][0], first
            spelling = phrase
            for at in range(first + 1, len(tokens)):
                spelling += tokens[at][0] if is_han(spelling) else " " + tokens[at][0]
                if spelling in self._listed:
                    phrase, last = spelling, at
                elif not self._starts_a_phrase(spelling):
                    break
            words.append(Word(phrase, tokens[first][1], tokens[last][2], self._tags_of(phrase)))
            first = last + 1
        return words

    def _starts_a_phrase(self, spelling: str) -> bool:
        at = bisect(self._sorted, spelling)
        return at < len(self._sorted) and self._sorted[at].startswith(spelling)

    def _tags_of(self, phrase: str) -> frozenset[str]:
        if phrase not in self._listed:
            return frozenset()
        if phrase not in self._tags:
            self._tags[phrase] = frozenset(tag for tag, phrases in self._classes if phrase in phrases)
        return self._tags[phrase]


def _plain(text: str) -> str:
    """Users leave apostrophes out, so they count only where another word would result: "we're" and "were"."""
    plain = text.lower().replace("’", "'")
    if "'" not in plain:
        return plain
    return plain.replace("we'", "we’").replace("i'd", "i’d").replace("'", "")
