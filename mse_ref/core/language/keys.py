"""What a text is about, as keys that a prompt and a lesson can share."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mse_ref.base.js_json import sha256_hex
from mse_ref.core.language import data
from mse_ref.core.language.lexicon import GROUP, lexicon
from mse_ref.core.language.script import HAN_FIRST, HAN_LAST, fold
from mse_ref.core.language.segmentation import GAP, content_words

# Room for every lesson of a full store and the prompts between them. Long texts are prompts, which seldom come back.
_CACHED_TEXTS, _CACHED_LONG_TEXTS, _LONG = 2048, 8, 1024


class Keys(NamedTuple):
    text: str
    semantic: dict[str, str]
    """Each key with the word that shows it, in the text's order. Shared between callers: do not change it."""
    strong: frozenset[str]
    formats: frozenset[str]
    """The protocol's own by their keys, and those of the further families by their names."""
    bigrams: tuple[str, ...]
    neighbours: frozenset[tuple[str, str]]
    """The pairs of keys that stand side by side."""
    ambiguous: frozenset[str]
    """The keys that come from a word with two senses."""

    def labels(self) -> list[str]:
        """The topics that `diagnose` shows."""
        return [*(word.removeprefix(GROUP) for word in self._words()), *(f"…{pair}…" for pair in self.bigrams)]

    def terms(self) -> list[str]:
        """The hashed keys that a stored lesson carries. Matching never reads them."""
        keys = [*self._words(), *(f"§{pair}" for pair in self.bigrams)][: data.limit("stored_terms_max")]
        return [sha256_hex(key) for key in keys]

    def is_specific(self, kind: str) -> bool:
        """Whether a `correction` or a `method` with these keys says enough to be stored."""
        least: dict[str, int] = data.read("recall")["specificity"][kind]
        return len(self.semantic) >= least["semantic"] and len(self.semantic) + len(self.bigrams) >= least["all"]

    def _words(self) -> list[str]:
        return sorted(self.semantic.values(), key=lambda word: not word.startswith(GROUP))


def analyse(text: str) -> Keys:
    return _analyse_long(text) if len(text) > _LONG else _analyse_short(text)


class Task(NamedTuple):
    """What a prompt asks for, without the story around it."""

    whole: Keys | None
    """All its requests. None when it is all request, or none is."""
    heads: list[Keys]
    """Each request by itself, cut down to the thing it asks for."""


@lru_cache(maxsize=_CACHED_LONG_TEXTS)
def task_of(prompt: str) -> Task:
    from mse_ref.core.language.focus import heads, request_text

    request = request_text(prompt)
    whole = analyse(request) if request else None
    # "See what you can do" leaves its subject to the story.
    is_vague = whole is not None and not whole.strong - lexicon().actions
    return Task(whole, [*map(analyse, heads(prompt, of_story=is_vague))])


def readings(query: Keys) -> list[Keys]:
    """Every view of a prompt that a lesson is judged against."""
    task = task_of(query.text)
    return [query, *filter(None, [task.whole]), *task.heads]


def _analyse(text: str) -> Keys:
    most, folded = data.read("recall")["keys"], fold(text)
    semantic: dict[str, str] = {}
    strong, seen, neighbours, ambiguous = set(), set(), set(), set()
    known, previous = lexicon(), GAP
    for word in content_words(folded, known):
        if word == GAP:
            previous = GAP
            continue
        key, is_strong = _key(word) if len(word) < 64 else known.key(word)
        # A filler noun names a thing once a topic qualifies it: "guest list", "release notes".
        is_strong = is_strong or (word in known.compound_heads and previous in strong)
        semantic.setdefault(key, key if key[0] == GROUP else word)
        if is_strong:
            strong.add(key)
        if not known.ambiguous.isdisjoint((word, word.removesuffix("s"))):
            ambiguous.add(key)
        neighbours.add((previous, key))
        previous = key
        seen.add(word)
        if len(seen) == most["words_max"]:
            break
    bigrams = () if folded.isascii() else _bigrams(folded, most["bigrams_max"])
    borrowed = data.read("recall")["formats_in_chinese"] if bigrams else {}
    names = strong | {borrowed.get(key, key.removeprefix(GROUP)) for key in strong}
    formats = frozenset(name for family in known.format_families for name in family & names)
    return Keys(text, semantic, frozenset(strong), formats, bigrams, frozenset(neighbours), frozenset(ambiguous))


@lru_cache(maxsize=8192)
def _key(word: str) -> tuple[str, bool]:
    return lexicon().key(word)


def _bigrams(folded: str, most: int) -> tuple[str, ...]:
    pairs: dict[str, None] = {}
    for first, second in pairwise(folded):
        if HAN_FIRST <= first <= HAN_LAST and HAN_FIRST <= second <= HAN_LAST:
            pairs[first + second] = None
            if len(pairs) == most:
                break
    return tuple(pairs)


_analyse_short = lru_cache(maxsize=_CACHED_TEXTS)(_analyse)
_analyse_long = lru_cache(maxsize=_CACHED_LONG_TEXTS)(_analyse)
