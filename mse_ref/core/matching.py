"""Putting a prompt before the gates for all lessons at once, while analysing as few of them as possible.

A lesson can share a key with the prompt only if its text holds one of that key's traces. So substring searches give
each lesson a ceiling on its weight, and one whose ceiling can neither pass nor come nearest is never analysed.
"""

from functools import lru_cache

from mse_ref.core.language import data
from mse_ref.core.language.gates import Match, judge
from mse_ref.core.language.keys import Keys, analyse, readings
from mse_ref.core.language.lexicon import lexicon
from mse_ref.core.language.script import fold

_SHELVES_KEPT, _SEARCHES_KEPT = 16, 4096


def match(query: Keys, instructions: tuple[str, ...]) -> tuple[dict[int, Match], tuple[int, Match] | None]:
    """By position: the lessons that pass the gates, and the heaviest that does not. The first wins a tie."""
    if not instructions:
        return {}, None
    weight_min = data.read("recall")["gates"]["weight_min"]
    passed: dict[int, Match] = {}
    nearest: tuple[int, Match] | None = None
    to_beat = (-1, 0)
    ceilings = _ceilings(query, _shelf(instructions))
    for position in sorted(sorted(ceilings), key=ceilings.__getitem__, reverse=True):
        if ceilings[position] < weight_min and (ceilings[position], -position) < to_beat:
            break
        if (found := judge(query, analyse(instructions[position]))) is None:
            continue
        if found.gate is None:
            passed[position] = found
        elif (found.weight, -position) > to_beat:
            nearest, to_beat = (position, found), (found.weight, -position)
    return passed, nearest


class _Shelf:
    """Lesson texts, with an index that grows as they are searched."""

    def __init__(self, instructions: tuple[str, ...]) -> None:
        self._texts = list(map(fold, instructions))
        self._all = "\n".join(self._texts)
        self.holding = lru_cache(_SEARCHES_KEPT)(self._holding)
        self.showing = lru_cache(_SEARCHES_KEPT)(self._showing)

    def _holding(self, piece: str) -> list[int]:
        return [position for position, text in enumerate(self._texts) if piece in text] if piece in self._all else []

    def _showing(self, key: str) -> set[int]:
        return {position for trace in lexicon().traces(key) for position in self.holding(trace)}


_shelf = lru_cache(_SHELVES_KEPT)(_Shelf)


def _ceilings(query: Keys, shelf: _Shelf) -> dict[int, int]:
    weights, views = data.read("recall")["weights"], readings(query)
    strong = lexicon().qualifiers.union(*(view.strong for view in views))
    ceilings: dict[int, int] = {}
    for key in {key for view in views for key in view.semantic}:
        weight = max(weights["strong"], weights["weak"]) if key in strong else weights["weak"]
        for position in shelf.showing(key):
            ceilings[position] = ceilings.get(position, 0) + weight
    for bigram in {bigram for view in views for bigram in view.bigrams}:
        for position in ceilings.keys() & shelf.holding(bigram):
            ceilings[position] += weights["bigram"]
    return ceilings
