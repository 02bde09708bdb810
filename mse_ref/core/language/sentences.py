"""A prompt as sentences of clauses of tagged words. Offsets always point into the prompt as it was typed."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise, takewhile

from mse_ref.core.language import data
from mse_ref.core.language.phrases import LITERAL, Phrases, Word
from mse_ref.core.language.script import dictionary_cuts, is_han

# No span may hold its own opening mark, so a mark that is never closed is scanned past only once.
_QUOTED = (
    r"`[^`\n]*`|\"[^\"\n]*\"|“[^“”\n]*”|‘[^‘’\n]*’|「[^「」\n]*」|『[^『』\n]*』|《[^《》\n]*》"
    r"|(?<![A-Za-z0-9])'(?:[^'\n]|(?<=[A-Za-z])'(?=[a-z]))*+'(?![A-Za-z0-9])"
)
_BREAK = re.compile(
    r"[\n\r。！？!?]+|(?<!\.)\.++(?!\S)"
    r"|[，；：;…—]+|,(?!\d| ever\b)|(?<!\d),(?=\d)|:(?![\d/])| [-–]+ |(?<! ) +(?=[^ -~])"
    r"|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
# What opens a new clause behind a joining word. "And" also joins the parts of one rule.
_OPENS_ANY = ("future", "next_time", "once", "remember")
_OPENS_A_CLAUSE = dict.fromkeys(("but", "so"), (*_OPENS_ANY, "liking", "preference", "group", "dont", "stop", "manner"))
_SPELLS_WORDS = ("action", "manner", "compose", "frame_close", "indefinite")
_HYPHEN = re.compile("-[A-Za-z]")
_ABBREVIATIONS = (
    "e.g.",
    "i.e.",
    " vs.",
    " etc.",
    " mr.",
    " mrs.",
    " ms.",
    " dr.",
    " approx.",
    " incl.",
    " a.m.",
    " p.m.",
)
_SHAPE = re.compile(
    r"(?P<literal>\ufffc+)|(?P<number>\d.*)|(?P<plural>.{2,}(?<![sui])s|prs|apis)|(?P<gerund>.{3,}(?<!th)(?<!str)ing)"
    r"|(?P<participle>.{2,}[^e]ed)|(?P<adverb>.{3,}[^p]ly)|(?P<stem>[a-z].*)"
)
# No lesson has more words than this, and reading no further keeps the work linear.
_WORDS_READ = 240


class Clause:
    def __init__(self, words: list[Word], start: int, end: int, closer: str) -> None:
        self.words, self.start, self.end = words, start, end
        self.closer = closer
        """The punctuation that ends it."""
        self.is_chinese = any(is_han(word.text) for word in words)
        self.is_first = True
        self.following: Clause | None = None
        """The next clause of its sentence."""
        self.forms: dict[str, bool] = {}
        """The forms that it has been tried against."""

    def skip(self, *tags: str) -> int:
        """The position of the first word that has none of these tags."""
        return next((at for at, word in enumerate(self.words) if not word.is_a(*tags)), len(self.words))

    @property
    def head(self) -> int:
        """The position of the first word that says something."""
        return self.skip("filler", "soft")

    @cached_property
    def places(self) -> dict[str, int]:
        """Where each class, word and anchor stands, as bits. A word's name starts with `=`."""
        words = self.words[:_WORDS_READ]
        end = 1 << len(words)
        places = {
            "=_": end - 1,
            "=$": end,
            "=:": end * any(mark in self.closer for mark in ":："),
            "query": end * any(mark in self.closer for mark in "?？"),
            "^": (2 << self.head) - 1,
            "<": (2 << self.skip("filler")) - 1,
            "first": -self.is_first,
            ("en", "zh")[self.is_chinese]: -1,
        }
        for at, word in enumerate(words):
            for name in _names(word.text, word.tags):
                places[name] = places.get(name, 0) | 1 << at
        return {name: bits for name, bits in places.items() if bits}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(self.places)


@lru_cache(maxsize=8192)
def _names(text: str, tags: frozenset[str]) -> tuple[str, ...]:
    """A word's own name and its classes, with those that its shape tells."""
    shape = _SHAPE.fullmatch(text)
    if shape is None or not tags.isdisjoint(data.read("forms")["closed"]):
        return (f"={text}", *tags)
    return (f"={text}", *tags, "noun", str(shape.lastgroup), *["unlisted"] * (not tags and shape.lastgroup == "stem"))


Sentence = list[Clause]


def clauses_of(sentences: Iterable[Sentence]) -> list[Clause]:
    return [clause for sentence in sentences for clause in sentence]


@cache
def phrases() -> Phrases:
    return Phrases([data.read("markers")["phrases"], data.read("grammar")["phrases"]])


def mask_literals(text: str) -> str:
    """`text` with quoted spans and inline code blanked out, so that they are never split or searched."""
    if not any(mark in text for mark in "`\"'“‘「『《"):
        return text
    return re.sub(_QUOTED, lambda span: LITERAL * len(span[0]), text)


def split(prompt: str, *, with_dictionary: bool = True) -> list[Sentence]:
    masked = mask_literals(prompt)
    sentences: list[Sentence] = [[]]
    for start, end, closer in _spans(masked):
        words = [_as_spelt(word, masked) for word in phrases().words(masked, start, end)]
        if words:
            if with_dictionary:
                _untag_word_parts(words)
            if sentences[-1] and any(word.is_a("aside") for word in words[:2]):
                sentences.append([])
            sentences[-1].extend(_clauses(words, start, end, closer))
        elif sentences[-1]:
            sentences[-1][-1].closer = (sentences[-1][-1].closer + closer)[-8:]
        if sentences[-1] and closer[:1] in "\n\r。！？!?.":
            sentences.append([])
    for sentence in sentences:
        for clause, following in pairwise(sentence):
            clause.following, following.is_first = following, False
    return [sentence for sentence in sentences if sentence]


@lru_cache(maxsize=1)
def skim(prompt: str) -> list[Sentence]:
    """A first reading, without the Chinese dictionary, which is slow to load."""
    return split(prompt, with_dictionary=False)


@lru_cache(maxsize=1)  # Capture and recall read the same prompt, one after the other.
def parse(prompt: str) -> list[Sentence]:
    return skim(prompt) if prompt.isascii() else split(prompt)


def _as_spelt(word: Word, text: str) -> Word:
    """The first half of "must-have" or "all-hands" marks nothing, but that of "double-check" is still a verb."""
    if text[word.end - 2 : word.end] in ("'s", "’s") and not word.tags:
        return word._replace(text=word.text[:-1])  # "Mary's" is no plural.
    is_half = word.text.isascii() and _HYPHEN.match(text, word.end)
    return word._replace(tags=word.tags & {"action"}) if is_half else word


def _untag_word_parts(words: list[Word]) -> None:
    """One character has no class where it only helps to spell a word: 标 in 标识, 时 in 时尚."""
    for at, word in enumerate(words):
        if len(word.text) == 1 and word.is_a(*_SPELLS_WORDS):
            before, after = _unlisted(words[max(at - 2, 0) : at][::-1])[::-1], _unlisted(words[at + 1 : at + 3])
            if (before or after) and not _stands_alone(before, word.text, after):
                words[at] = word._replace(tags=frozenset())


def _unlisted(words: list[Word]) -> str:
    return "".join(word.text for word in takewhile(lambda word: is_han(word.text) and not word.tags, words))


@lru_cache(maxsize=4096)
def _stands_alone(before: str, character: str, after: str) -> bool:
    return {len(before), len(before) + 1} <= dictionary_cuts(before + character + after)


def _spans(masked: str) -> Iterator[tuple[int, int, str]]:
    start = 0
    for mark in filter(_is_a_break, _BREAK.finditer(masked)):
        yield start, mark.start(), mark[0]
        start = mark.end()
    yield start, len(masked), ""


def _is_a_break(mark: re.Match[str]) -> bool:
    before = mark.string[max(0, mark.start() - 8) : mark.start()]
    if not mark[0].strip(" "):  # Chinese is written without spaces, so one between two characters is a pause.
        return is_han(before[-1:]) and is_han(mark.string[mark.end()])
    return not f" {before}{mark[0]}".lower().endswith(_ABBREVIATIONS)


def _clauses(words: list[Word], start: int, end: int, closer: str) -> Iterator[Clause]:
    """Also cut where a comma was left out: "fix this and from now on ...", "这次先这样以后 ..."."""
    first, is_once = 0, False
    for at, (word, following) in enumerate(pairwise(words[:-1])):
        is_joined = word.is_a("filler") and following.is_a(*_OPENS_A_CLAUSE.get(word.text, _OPENS_ANY))
        is_lifted = is_once and word.is_a("future", "afterwards", "next_time")
        opens = is_joined or is_lifted
        if opens and not all(word.is_a("filler") for word in words[max(first, at - 2) : at]):
            yield Clause(words[first:at], start, word.start, "")
            first, start, is_once = at, word.start, False
        is_once |= word.is_a("once")
    yield Clause(words[first:], start, end, closer)
