"""Whether a lesson is close enough to a prompt to be recalled."""

from functools import cache
from typing import NamedTuple

from mse_ref.core.language import data
from mse_ref.core.language.formats import names_another_format
from mse_ref.core.language.keys import Keys, task_of
from mse_ref.core.language.lexicon import lexicon
from mse_ref.core.language.topics import is_stray, shared_topics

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
    focuses = [task.whole] if task.whole and not task.whole.strong.isdisjoint(lesson.strong) else []
    focuses += [head for head in task.heads if _names_the_same_thing(head, lesson)]
    for focus in focuses:
        focused = _match(query, focus, lesson)
        if focused and focused.gate is None:
            return focused
        match = match or focused
    return match


def _names_the_same_thing(head: Keys, lesson: Keys) -> bool:
    """Whether both hold one compound, such as "bar chart". Less than that does not justify so narrow a focus."""
    topics = (head.strong & lesson.strong) | lexicon().qualifiers
    if any(first in topics and second in topics for first, second in head.neighbours & lesson.neighbours):
        return True
    return (
        not head.strong.isdisjoint(lesson.strong) and _shared_bigrams(head, head, lesson) >= _rules()[1]["bigrams_min"]
    )


def _shared_bigrams(query: Keys, task: Keys, lesson: Keys) -> int:
    """Pairs that only spell grammar, such as 之前 or 的时, are no evidence."""
    known = lexicon()
    shared = {*query.bigrams, *task.bigrams}.intersection(lesson.bigrams) if lesson.bigrams else ()
    return sum(
        pair not in known.function_words and "的" not in pair and not known.function_characters.issuperset(pair)
        for pair in shared
    )


def _match(query: Keys, task: Keys, lesson: Keys) -> Match | None:
    shared = {key for key in lesson.semantic if key in query.semantic or key in task.semantic}
    if not shared:
        return None
    weights, gates = _rules()
    topics = shared_topics(query, task, lesson)
    strong = len(topics)
    pairs = _shared_bigrams(query, task, lesson)
    weight = weights["strong"] * strong + weights["weak"] * (len(shared) - strong) + weights["bigram"] * pairs
    gate = None
    if names_another_format(query, task, lesson):
        gate = "format_mismatch"
    elif not lesson.strong:
        gate = "weak_only"
    elif not strong:
        gate = "no_topic_term"
    elif len(shared) < gates["keys_min"] and pairs < gates["bigrams_min"]:
        gate = "single_term"
    elif weight < gates["weight_min"] or is_stray(topics, query, task, lesson):
        gate = "too_thin"
    elif len(shared) / len(shared | task.strong) < gates["query_coverage_min"]:
        gate = "query_coverage"
    elif len(shared) / len(lesson.semantic) < gates["lesson_coverage_min"]:
        gate = "lesson_coverage"
    return Match(gate, weight, len(shared), strong)


@cache
def _rules() -> tuple[dict[str, int], dict[str, float]]:
    return data.read("recall")["weights"], data.read("recall")["gates"]
