"""Whether a lesson is close enough to a prompt to be recalled."""

from functools import cache
from typing import NamedTuple

from mse_ref.core.language import data
from mse_ref.core.language.keys import Keys, task_of
from mse_ref.core.language.lexicon import lexicon

__all__ = ["Match", "judge"]


class Match(NamedTuple):
    gate: str | None
    """The first gate that refuses the lesson, or None when it passes them all."""
    weight: int
    matched: int
    matched_strong: int


def judge(query: Keys, lesson: Keys) -> Match | None:
    """None when the two share no semantic key.

    Coverage is of the user's task. So a lesson that the whole prompt refuses is tried once more against the clauses
    that ask for something: the story around them can support a match, but does not dilute it.
    """
    match = _match(query, query, lesson)
    if match and match.gate is None:
        return match
    task = task_of(query.text)
    if task is None or task.strong.isdisjoint(lesson.strong):
        return match
    focused = _match(query, task, lesson)
    return focused if match is None or (focused and focused.gate is None) else match


def _match(query: Keys, task: Keys, lesson: Keys) -> Match | None:
    shared = {key for key in lesson.semantic if key in query.semantic or key in task.semantic}
    if not shared:
        return None
    weights, gates = _rules()
    topics = shared & lesson.strong & (query.strong | task.strong)
    # To upload and share a song is not to upload and share a contract.
    is_other_object = topics <= lexicon().actions and not (lesson.strong <= lexicon().actions)
    strong = 0 if is_other_object and len(topics) > 1 else len(topics)
    pairs = len({*query.bigrams, *task.bigrams}.intersection(lesson.bigrams)) if lesson.bigrams else 0
    weight = weights["strong"] * strong + weights["weak"] * (len(shared) - strong) + weights["bigram"] * pairs
    formats = query.formats | task.formats
    gate = None
    if formats and lesson.formats and formats.isdisjoint(lesson.formats):
        gate = "format_mismatch"
    elif not lesson.strong:
        gate = "weak_only"
    elif not strong:
        gate = "no_topic_term"
    elif len(shared) < gates["keys_min"] and pairs < gates["bigrams_min"]:
        gate = "single_term"
    elif weight < gates["weight_min"]:
        gate = "too_thin"
    elif len(shared) / len(shared | task.strong) < gates["query_coverage_min"]:
        gate = "query_coverage"
    elif len(shared) / len(lesson.semantic) < gates["lesson_coverage_min"]:
        gate = "lesson_coverage"
    return Match(gate, weight, len(shared), strong)


@cache
def _rules() -> tuple[dict[str, int], dict[str, float]]:
    return data.read("recall")["weights"], data.read("recall")["gates"]
