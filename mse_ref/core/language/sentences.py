"""A prompt as sentences of clauses of tagged words. Offsets always point into the prompt as it was typed."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from mse_ref.core.language import data
from mse_ref.core.language.cues import MARKERS
from mse_ref.core.language.phrases import LITERAL, Phrases, Word
from mse_ref.core.language.script import is_han

# No span may hold its own opening mark, so a mark that is never closed is scanned past only once.
_QUOTED = (
    r"`[^`\n]*`|\"[^\"\n]*\"|“[^“”\n]*”|‘[^‘’\n]*’|「[^「」\n]*」|『[^『』\n]*』|《[^《》\n]*》"
    r"|(?<![A-Za-z0-9])'(?:[^'\n]|(?<=[A-Za-z])'(?=[a-z]))*+'(?![A-Za-z0-9])"
)
_BREAK = re.compile(
    r"[\n\r。！？!?]+|(?<!\.)\.++(?!\S)"
    r"|[，；：;…—]+|,(?!\d| ever\b)|(?<!\d),(?=\d)|:(?![\d/])| [-–]+ |(?<! ) +(?=[^ -~])"
)
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff]"
_ABBREVIATIONS = ("e.g", "i.e", " vs", " etc", " mr", " mrs", " ms", " dr", " approx", " incl", " a.m", " p.m")
_NOTHING = Word("", 0, 0, frozenset())


class Clause:
    __slots__ = ("closer", "end", "head", "start", "tags", "words")

    def __init__(self, words: list[Word], start: int, end: int, closer: str) -> None:
        self.words, self.start, self.end = words, start, end
        self.closer = closer
        """The punctuation that ends it."""
        self.tags = {tag for word in words for tag in word.tags}
        self.head = self.skip(0, "filler", "soft")
        """The position of the first word that says something."""

    def __getitem__(self, at: int) -> Word:
        """The word at a position, or an empty word outside the clause."""
        return self.words[at] if 0 <= at < len(self.words) else _NOTHING

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def find(self, *tags: str) -> int:
        """The position of the first word with one of these tags, or else the clause's length."""
        if not self.has(*tags):
            return len(self.words)
        return next(at for at, word in enumerate(self.words) if word.is_a(*tags))

    def skip(self, at: int, *tags: str) -> int:
        """The first position from `at` whose word has none of these tags."""
        while self[at].is_a(*tags):
            at += 1
        return at

    def has_from(self, at: int, *tags: str) -> bool:
        return self.has(*tags) and any(word.is_a(*tags) for word in self.words[at:])

    @property
    def last(self) -> Word:
        return self.words[-1]

    @property
    def is_chinese(self) -> bool:
        return any(is_han(word.text) for word in self.words)

    @property
    def introduces(self) -> bool:
        return ":" in self.closer or "：" in self.closer


Sentence = list[Clause]


@cache
def phrases() -> Phrases:
    return Phrases([data.read("markers")["phrases"], data.read("grammar")["phrases"]])


def mask_literals(text: str) -> str:
    """`text` with quoted spans and inline code blanked out, so that they are never split or searched."""
    if not any(mark in text for mark in "`\"'“‘「『《"):
        return text
    return re.sub(_QUOTED, lambda span: LITERAL * len(span[0]), text)


@lru_cache(maxsize=1)  # Capture and recall read the same prompt, one after the other.
def parse(prompt: str) -> list[Sentence]:
    masked = mask_literals(prompt)
    sentences: list[Sentence] = [[]]
    for start, end, closer in _spans(masked):
        words = [_unhyphenated(word, masked) for word in phrases().words(masked, start, end)]
        if words:
            _drop_false_pointers(words)
            if sentences[-1] and any(word.is_a("aside") for word in words[:2]):
                sentences.append([])
            sentences[-1].extend(_clauses(masked, words, start, end, closer))
        elif sentences[-1]:
            sentences[-1][-1].closer = (sentences[-1][-1].closer + closer)[-8:]
        if sentences[-1] and closer[:1] in "\n\r。！？!?.":
            sentences.append([])
    return sentences if sentences[-1] else sentences[:-1]


def _unhyphenated(word: Word, text: str) -> Word:
    """The first half of "must-have" or "all-hands" marks nothing, but that of "double-check" is still a verb."""
    is_half = word.tags and text.startswith("-", word.end) and text[word.end + 1 : word.end + 2].isalpha()
    return word._replace(tags=word.tags & {"action"}) if is_half and word.text.isascii() else word


def _drop_false_pointers(words: list[Word]) -> None:
    for at, (word, following) in enumerate(pairwise(words)):
        if "relative" in word.tags and (following.text[0].isdigit() or following.is_a("definite", "universal")):
            words[at] = word._replace(tags=word.tags - {"pointer"})


def _spans(masked: str) -> Iterator[tuple[int, int, str]]:
    start = 0
    for mark in _BREAK.finditer(masked):
        at, closer = mark.start(), mark[0]
        if closer == "." and f" {masked[max(0, at - 8) : at]}".lower().endswith(_ABBREVIATIONS):
            continue
        # Chinese is written without spaces, so one between two characters is a pause.
        if closer.isspace() and closer[0] == " " and not (is_han(masked[at - 1 : at]) and is_han(masked[mark.end()])):
            continue
        yield start, at, closer
        start = mark.end()
    yield start, len(masked), ""


def _clauses(text: str, words: list[Word], start: int, end: int, closer: str) -> Iterator[Clause]:
    """Also cut where a comma was left out: "fix this and from now on ...", "这次先这样以后 ...", or an emoji."""
    first, is_once = 0, False
    for at, word in enumerate(words):
        if not word.tags:
            continue
        joined = word.is_a("filler") and at + 2 < len(words) and words[at + 1].is_a("future", "next_time", "once")
        lifted = is_once and word.is_a("future", "afterwards", "next_time") and not words[at - 1].is_a("filler")
        paused = word.is_a(*MARKERS) and re.search(_EMOJI, text[words[at - 1].end : word.start])
        if at > first and (joined or lifted or paused):
            yield Clause(words[first:at], start, word.start, "")
            first, start, is_once = at, word.start, False
        is_once = is_once or word.is_a("once")
    yield Clause(words[first:], start, end, closer)
