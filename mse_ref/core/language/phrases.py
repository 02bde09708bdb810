"""Tagging text with the classes of the listed phrases that it holds.

A table of phrases, rather than regular expressions: it costs nothing to compile, its work is linear, and a longer
phrase hides a shorter one, so that 注意力 is never read as 注意.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from mse_ref.core.language.script import is_han

LITERAL = "\ufffc"
"""Stands in for each character of a quoted span."""

_TOKEN = re.compile(r"[A-Za-z][A-Za-z0-9_]*(?:['’][A-Za-z]+)?|\d+(?:[.,:]\d+)*|\ufffc+|\w")
_SPELLINGS_KEPT = 8192


class Word(NamedTuple):
    """A listed phrase, or else an English word, a number, a quoted span or one other character."""

    text: str
    start: int
    end: int
    tags: frozenset[str]

    def is_a(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)


class Phrases:
    """One text, with a phrase a line under each `#tag`, that is searched on demand.

    A one-shot core builds this for every prompt, and an index would cost it more than all its searches.
    """

    def __init__(self, classes: Iterable[Mapping[str, list[str]]]) -> None:
        sections = ("\n".join((f"#{tag}", *phrases)) for table in classes for tag, phrases in table.items())
        self._text = _plain("\n".join(sections)) + "\n"
        self._look_up = lru_cache(_SPELLINGS_KEPT)(self._entry)

    def words(self, text: str, start: int, end: int) -> list[Word]:
        tokens = list(_TOKEN.finditer(text, start, end))
        words, first = [], 0
        while first < len(tokens):
            phrase, tags, stem = self._look_up(tokens[first][0])
            last = at = first
            while stem and (at := at + 1) < len(tokens):
                longer, longer_tags, stem = self._look_up(stem + tokens[at][0])
                if longer_tags:
                    phrase, tags, last = longer, longer_tags, at
            words.append(Word(phrase, tokens[first].start(), tokens[last].end(), tags))
            first = last + 1
        return words

    def _entry(self, typed: str) -> tuple[str, frozenset[str], str]:
        """The plain spelling, its tags, and what to put before the next token if a longer phrase may follow."""
        phrase = _plain(typed)
        if phrase[-1] not in self._text:
            return phrase, frozenset(), ""
        stem = phrase if is_han(phrase) else phrase + " "
        tags, goes_on, at = set(), False, 0
        while (at := self._text.find("\n" + phrase, at) + 1) > 0:
            if self._text[at + len(phrase)] == "\n":
                tags.add(self._tag_at(at))
            elif self._text.startswith(stem, at):
                goes_on = True
        return phrase, frozenset(tags), stem if goes_on else ""

    def _tag_at(self, at: int) -> str:
        start = self._text.rfind("#", 0, at) + 1
        return self._text[start : self._text.find("\n", start)]


def _plain(text: str) -> str:
    """Users leave apostrophes out, so they count only where another word would result: "we're" and "were"."""
    # As bytes, which are several times quicker to lower-case than a string that holds Chinese.
    plain = text.replace("’", "'").encode().lower()
    if b"'" in plain:
        plain = plain.replace(b"we'", "we’".encode()).replace(b"i'd", "i’d".encode()).replace(b"'", b"")
    return plain.decode()
