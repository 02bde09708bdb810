"""Which shared keys show that a prompt and a lesson are about the same thing, and which are shared by accident."""

from itertools import islice

from mse_ref.core.language.keys import Keys
from mse_ref.core.language.lexicon import GROUP, lexicon

# So many topics with one sense are not shared by accident.
_PLENTY = 3


def shared_topics(query: Keys, task: Keys, lesson: Keys) -> set[str]:
    topics = set((query.strong | task.strong) & lesson.strong)
    compounds = (query.neighbours | task.neighbours) & lesson.neighbours
    topics |= {first for first, second in compounds if second in topics} & lexicon().qualifiers
    if any(map(topics.issuperset, compounds)):
        return topics
    is_accident = _are_mere_actions(topics, task, lesson) or _are_strangers(topics, query, task, lesson)
    return set() if is_accident else topics


def is_stray(topics: set[str], query: Keys, task: Keys, lesson: Keys) -> bool:
    """Whether all that is shared is one topic that fillers and its own characters should not make up for."""
    if len(topics) > 1 or not _other_things(task, topics):
        return False
    in_phrases = {key for pair in query.neighbours & lesson.neighbours if all(pair) for key in pair}
    prominent = in_phrases.union(islice(lesson.semantic, 2))
    return not (topics - _doubtful(topics, query, lesson)) & prominent


def _other_things(text: Keys, topics: set[str]) -> frozenset[str]:
    return text.strong - topics - lexicon().actions


def _are_mere_actions(topics: set[str], task: Keys, lesson: Keys) -> bool:
    """To upload and share a song is not to upload and share a contract."""
    return topics <= lexicon().actions and all(_other_things(text, topics) for text in (task, lesson))


def _doubtful(topics: set[str], query: Keys, lesson: Keys) -> set[str]:
    """The topics with two senses, unless the prompt is plainly about software."""
    is_technical = not lexicon().software.isdisjoint(query.strong - query.ambiguous)
    return set() if is_technical else topics & lesson.ambiguous & query.ambiguous


def _are_strangers(topics: set[str], query: Keys, task: Keys, lesson: Keys) -> bool:
    """Whether topics that stand apart only happen to meet."""
    is_suspect = _other_things(task, topics) or topics <= query.ambiguous
    if len(topics) < 2 or not is_suspect:
        return False
    plain = topics - _doubtful(topics, query, lesson)
    # A listed thing with one sense vouches for the words that are shared with it.
    is_vouched_for = any(topic.startswith(GROUP) for topic in plain - lexicon().actions)
    if is_vouched_for or len(plain) >= _PLENTY:
        return False
    # Beans planted in spring are not Spring beans, and to supply power is not a power supply.
    return plain != topics or _is_subject(topics, lesson)


def _is_subject(topics: set[str], lesson: Keys) -> bool:
    """Whether the topics are the two halves of a compound noun that opens the lesson."""
    opening = tuple(islice(lesson.semantic, 2))
    return opening in lesson.neighbours and topics == set(opening) - lexicon().actions
