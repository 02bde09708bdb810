"""Matching a clause against the named forms of forms.yaml, which also explains their notation.

A set of positions in a clause is the bits of an integer, so a pattern moves all its starts along at once and never
goes back. Unlike a regular expression, it costs next to nothing to compile.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from mse_ref.core.language import data
from mse_ref.core.language.sentences import Clause

_ANCHORS = ("^", "<", "first", "en", "zh")
_COMMON = frozenset((*_ANCHORS, "_", "...", "$", "NOUN", "UNLISTED", "VERB", "ORDER", "LINK", "ONE"))


class _Step(NamedTuple):
    names: frozenset[str]
    is_negated: bool
    repeat: str
    """`?`, `*`, or `1` for one word; `0` for an anchor, `,` for the move to the next clause."""


def reads(clause: Clause, form: str) -> bool:
    """Whether one of the form's patterns matches the clause, and none of its exceptions."""
    if form not in clause.forms:
        clause.forms[form] = _any(clause, form, "any") and not _any(clause, form, "unless")
    return clause.forms[form]


def any_reads(clauses: Iterable[Clause], *forms: str) -> bool:
    return any(reads(clause, form) for clause in clauses for form in forms)


@cache
def classes(name: str) -> frozenset[str]:
    """The classes that an upper-case name stands for, or the one word that any other name does."""
    if not name.isupper():
        return frozenset([f"={name}"])
    members = data.read("forms")["groups"].get(name)
    return frozenset().union(*map(classes, members)) if members else frozenset([name.lower()])


def _any(clause: Clause, form: str, part: str) -> bool:
    others, patterns = _patterns(form, part, clause.is_chinese)
    lacks = clause.names.isdisjoint
    for rarest, pattern in patterns:
        if not lacks(rarest) and _matches(clause, _steps(pattern)):
            return True
    return any_reads([clause], *others)


def _matches(clause: Clause, steps: list[_Step]) -> bool:
    at, places = -1, clause.places
    for names, is_negated, repeat in steps:
        if repeat == ",":
            if clause.following is None or not at & places["=$"]:
                return False
            clause = clause.following
            at, places = clause.places["^"], clause.places
            continue
        fitting = 0
        for name in names:
            fitting |= places.get(name, 0)
        if is_negated:
            fitting = (places["=_"] | places["=$"]) & ~fitting
        if repeat == "*":
            fitting &= places["=_"]
            at |= ((at & fitting) + fitting) ^ fitting  # The carry runs to the end of each stretch of fitting words.
        elif repeat == "?":
            at |= (at & fitting) << 1
        else:
            at = (at & fitting) << int(repeat)
        if not at:
            return False
    return True


@cache
def _patterns(form: str, part: str, is_chinese: bool) -> tuple[list[str], list[tuple[frozenset[str], str]]]:
    """The other forms that it names, and each pattern for the language with classes of which a match holds one."""
    rows: list[str] = data.read("forms")["forms"][form].get(part, [])
    foreign = "en " if is_chinese else "zh "
    patterns = [(_needed(row), row) for row in rows if not row.startswith(("@", foreign))]
    return [row[1:] for row in rows if row[0] == "@"], patterns


def _needed(pattern: str) -> frozenset[str]:
    """The last classes that the pattern needs and that few clauses have."""
    for token in reversed(pattern.partition(" , ")[0].split()):
        is_needed = token == token.strip("!?*")
        if is_needed and _COMMON.isdisjoint(token.split("|")):
            return _step(token).names
    return classes("_")


@cache
def _steps(pattern: str) -> list[_Step]:
    return [_step(token) for token in pattern.replace("...", "_*").split()]


@cache
def _step(token: str) -> _Step:
    if token in _ANCHORS:
        return _Step(frozenset([token]), False, "0")
    names = frozenset().union(*map(classes, token.strip("!?*").split("|")))
    return _Step(names, token[0] == "!", token[-1] if token[-1] in "?*," else "1")
