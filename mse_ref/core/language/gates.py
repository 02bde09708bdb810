"""Whether a lesson is close enough to a prompt to be recalled."""

from collections.abc import Iterator
from typing import NamedTuple

from mse_ref.core.language import data
from mse_ref.core.language.keys import Keys, task_of
from mse_ref.core.language.lexicon import lexicon
from mse_ref.core.language.topics import is_stray, shared_topics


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
    refusals = []
    for match in filter(None, (_match(query, focus, lesson) for focus in _focuses(query, lesson))):
        if match.gate is None:
            return match
        refusals.append(match)
    return next(iter(refusals), None)


def names_another_format(query: Keys, task: Keys, lesson: Keys) -> bool:
    """Within the protocol's own formats, or one further family. A PNG lesson still suits a task about a PDF."""
    asked = query.formats | task.formats
    families = (family for family in lexicon().format_families if family & lesson.formats)
    return any(family & asked and not family & asked & lesson.formats for family in families)


def _focuses(query: Keys, lesson: Keys) -> Iterator[Keys]:
    yield query
    task = task_of(query.text)
    if task.whole and task.whole.strong & lesson.strong:
        yield task.whole
    yield from (head for head in task.heads if _names_the_same_thing(head, lesson))


def _names_the_same_thing(head: Keys, lesson: Keys) -> bool:
    """Whether both hold one compound, such as "bar chart". Less than that does not justify so narrow a focus."""
    topics = head.strong & lesson.strong
    if any(map((topics | lexicon().qualifiers).issuperset, head.neighbours & lesson.neighbours)):
        return True
    return bool(topics) and _shared_bigrams(head, head, lesson) >= data.read("recall")["gates"]["bigrams_min"]


def _shared_bigrams(query: Keys, task: Keys, lesson: Keys) -> int:
    """Pairs that only spell grammar, such as 之前 or 的时, are no evidence."""
    shared = set(lesson.bigrams).intersection(query.bigrams + task.bigrams) - lexicon().function_words
    return sum(not lexicon().function_characters.issuperset(pair) for pair in shared if "的" not in pair)


def _match(query: Keys, task: Keys, lesson: Keys) -> Match | None:
    shared = lesson.semantic.keys() & query.semantic.keys() | lesson.semantic.keys() & task.semantic.keys()
    if not shared:
        return None
    weights, gates = data.read("recall")["weights"], data.read("recall")["gates"]
    topics, pairs = shared_topics(query, task, lesson), _shared_bigrams(query, task, lesson)
    weight = weights["strong"] * len(topics) + weights["weak"] * (len(shared) - len(topics)) + weights["bigram"] * pairs
    refuses = {
        "format_mismatch": names_another_format(query, task, lesson),
        "weak_only": not lesson.strong,
        "no_topic_term": not topics,
        "single_term": len(shared) < gates["keys_min"] and pairs < gates["bigrams_min"],
        "too_thin": weight < gates["weight_min"] or is_stray(topics, query, task, lesson),
        "query_coverage": len(shared) / len(shared | task.strong) < gates["query_coverage_min"],
        "lesson_coverage": len(shared) / len(lesson.semantic) < gates["lesson_coverage_min"],
    }
    return Match(next(filter(refuses.get, refuses), None), weight, len(shared), len(topics))
