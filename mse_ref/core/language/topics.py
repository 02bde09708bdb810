"""Which shared keys show that a prompt and a lesson are about the same thing, and which are shared by accident."""

from itertools import islice

from mse_ref.core.language.keys import Keys
from mse_ref.core.language.lexicon import GROUP, lexicon

# So many topics with one sense are not shared by accident.
_PLENTY = 3


def shared_topics(query: Keys, task: Keys, lesson: Keys) -> set[str]:
    known = lexicon()
    topics = set((query.strong | task.strong) & lesson.strong)
    together = (query.neighbours | task.neighbours) & lesson.neighbours
    qualifiers = {first for first, second in together if first in known.qualifiers and second in topics}
    if qualifiers or any(first in topics and second in topics for first, second in together):
        return topics | qualifiers
    has_others = _has_other_things(task, topics)
    # To upload and share a song is not to upload and share a contract.
    if has_others and topics <= known.actions and lesson.strong - known.actions:
        return set()
    is_suspect = len(topics) > 1 and (has_others or topics <= query.ambiguous)
    return set() if is_suspect and _are_strangers(topics, query, lesson) else topics


def is_stray(topics: set[str], query: Keys, task: Keys, lesson: Keys) -> bool:
    """Whether all that is shared is one topic that fillers and its own characters should not make up for."""
    if len(topics) > 1 or not _has_other_things(task, topics):
        return False
    is_phrase = any(all(pair) and not topics.isdisjoint(pair) for pair in query.neighbours & lesson.neighbours)
    is_subject = not topics.isdisjoint(islice(lesson.semantic, 2))
    return bool(_doubtful(topics, query, lesson)) or not (is_phrase or is_subject)


def _has_other_things(task: Keys, topics: set[str]) -> bool:
    return bool(task.strong - topics - lexicon().actions)


def _doubtful(topics: set[str], query: Keys, lesson: Keys) -> set[str]:
    """The topics with two senses, unless the prompt is plainly about software."""
    is_technical = not lexicon().software.isdisjoint(query.strong - query.ambiguous)
    return set() if is_technical else topics & lesson.ambiguous & query.ambiguous


def _are_strangers(topics: set[str], query: Keys, lesson: Keys) -> bool:
    """Whether topics that stand apart only happen to meet."""
    doubtful = _doubtful(topics, query, lesson)
    # A listed thing with one sense vouches for the words that are shared with it.
    if any(topic.startswith(GROUP) for topic in topics - doubtful - lexicon().actions):
        return False
    # Beans planted in spring are not Spring beans, and to supply power is not a power supply.
    return len(topics - doubtful) < _PLENTY and (bool(doubtful) or _subject(lesson) == topics)


def _subject(lesson: Keys) -> set[str]:
    """The compound noun that opens the lesson, if one does."""
    pair = tuple(islice(lesson.semantic, 2))
    is_noun = pair in lesson.neighbours and lesson.strong.issuperset(pair) and lexicon().actions.isdisjoint(pair)
    return set(pair) if is_noun else set()
