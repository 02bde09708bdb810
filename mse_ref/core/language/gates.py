"""Whether a lesson is close enough to a prompt to be recalled."""

from typing import NamedTuple

from mse_ref.core.language.keys import Keys


class Match(NamedTuple):
    gate: str | None
    """The first gate that refuses the lesson, or None when it passes them all."""
    weight: int
    matched: int
    matched_strong: int


def judge(query: Keys, lesson: Keys) -> Match | None:
    """None when the two share no semantic key."""
    shared = set(query.semantic) & set(lesson.semantic)
    if not shared:
        return None
    pairs = len(set(query.bigrams) & set(lesson.bigrams))
    weight = 2 * len(shared) + pairs
    refusals = {
        "single_term": len(shared) < 2 and pairs < 2,
        "too_thin": weight < 4,
        "query_coverage": len(shared) / len(query.semantic) < 0.45,
        "lesson_coverage": len(shared) / len(lesson.semantic) < 0.2,
    }
    return Match(next((gate for gate, refuses in refusals.items() if refuses), None), weight, len(shared), len(shared))
