"""Tagging text with the classes of the listed phrases that it holds.

A table of phrases, rather than regular expressions: it costs nothing to compile, its work is linear, and a longer
phrase hides a shorter one, so that 注意力 is never read as 注意.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mse_ref.core.language.script import is_han

LITERAL = "\ufffc"
"""Stands in for each character of a quoted span."""

_TOKEN = re.compile(r"[A-Za-z][A-Za-z0-9_]*(?:['’][A-Za-z]+)?|\d+(?:[.,:]\d+)*|\ufffc+|\w")


class Word(NamedTuple):
    """A listed phrase, or else an English word, a number, a quoted span or one other character."""

    text: str
    start: int
    end: int
    tags: tuple[str, ...]

    def is_a(self, *tags: str) -> bool:
        return any(tag in self.tags for tag in tags)


class Phrases:
    def __init__(self, classes: Iterable[Mapping[str, list[str]]]) -> None:
        self._tags: dict[str, tuple[str, ...]] = {}
        self._reach: dict[str, int] = {}
        """For each first token, the length of the longest phrase that it starts."""
        for table in classes:
            for tag, phrases in table.items():
                for phrase in _plain("\n".join(phrases)).splitlines():
                    self._tags[phrase] = (*self._tags.get(phrase, ()), tag)
        for phrase in sorted(self._tags, key=len):
            self._reach[phrase.partition(" ")[0] if phrase.isascii() else phrase[0]] = len(phrase)

    def words(self, text: str, start: int, end: int) -> list[Word]:
        tokens = [(_plain(token[0]), *token.span()) for token in _TOKEN.finditer(text, start, end)]
        words, first = [], 0
        while first < len(tokens):
            phrase, last = tokens[first][0], first
            spelling, reach = phrase, self._reach.get(phrase, 0)
            for at in range(first + 1, len(tokens)):
                if len(spelling) >= reach:
                    break
                spelling += tokens[at][0] if is_han(spelling) else " " + tokens[at][0]
                if spelling in self._tags:
                    phrase, last = spelling, at
            words.append(Word(phrase, tokens[first][1], tokens[last][2], self._tags.get(phrase, ())))
            first = last + 1
        return words


def _plain(text: str) -> str:
    return text.lower().replace("'", "").replace("’", "")
