"""Cutting folded text into the words that can be keys."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mse_ref.core.language.lexicon import Lexicon
from mse_ref.core.language.script import dictionary_cuts, is_han

# A Latin word without its clitic ("customer's"), a bounded run of any other script, or a pause.
_RUN = re.compile(r"([a-z0-9ß-öø-ÿ]+)(?:['’][a-z]{1,2}\b)?|([^\W_a-z0-9]{1,256})|[,.;:!?。、\n]+")
_LONGEST_TERM = 8
_POSSESSIVE = "的"  # 接口的文档 is as close a pair as 接口文档.
_AND = "并"
GAP = ""


def content_words(folded: str, lexicon: Lexicon) -> Iterator[str]:
    """In order, with `GAP` for function words, numerals, single characters and punctuation.

    Lazy, since callers need only the first.
    """
    for word in _words(folded, lexicon):
        if word in lexicon.compounds:
            yield from lexicon.compounds[word]
        elif word != _POSSESSIVE:
            yield word if _is_content(word, lexicon) else GAP


def _words(folded: str, lexicon: Lexicon) -> Iterator[str]:
    held = ""
    for run in _RUN.finditer(folded):
        word = run[1]
        if held:
            phrase = lexicon.phrase(held, word) if word else None
            yield phrase or held
            held = ""
            if phrase:
                continue
        if not word:
            yield from _words_of_run(run[2], lexicon) if run[2] else (GAP,)
        elif word in lexicon.phrase_openers:
            held = word
        else:
            yield word
    yield held


def _is_content(word: str, lexicon: Lexicon) -> bool:
    if word in lexicon.group_of:
        return True
    if len(word) < 2 or word in lexicon.function_words or word.isnumeric():
        return False
    return word in lexicon.weak_words or not lexicon.function_characters.issuperset(word)


@lru_cache(maxsize=1024)
def _words_of_run(run: str, lexicon: Lexicon) -> list[str]:
    return [word for word in _segment(run, lexicon) if word]


def _segment(run: str, lexicon: Lexicon) -> Iterator[str]:
    """ICU's words, recut around listed terms. Stray characters side by side are a word that ICU does not know."""
    stray = ""
    for piece in _pieces(run, lexicon):
        if len(piece) == 1 and is_han(piece) and piece not in lexicon.function_characters:
            stray += piece
            continue
        yield from (stray, piece)
        stray = ""
    yield stray


def _pieces(run: str, lexicon: Lexicon) -> Iterator[str]:
    if listed := _listed_pieces(run, lexicon):
        yield from listed
        return
    cuts = dictionary_cuts(run)
    start = at = 0
    while at < len(run):
        end = _term_end(run, at, cuts, lexicon) if run[at : at + 2] in lexicon.term_openers else 0
        if start < at and (end or at in cuts):
            yield run[start:at]
            start = at
        if end:
            yield run[at:end]
            start = end
        at = end or at + 1
    if start < at:
        yield run[start:]


def _listed_pieces(run: str, lexicon: Lexicon) -> list[str]:
    """The run as listed words and single characters, or nothing when it may hold a word that only ICU knows."""
    pieces, at = [], 0
    while at < len(run):
        longest = min(at + _LONGEST_TERM, len(run)) if run[at : at + 2] in lexicon.term_openers else at
        end = next((end for end in range(longest, at + 1, -1) if lexicon.knows(run[at:end])), at + 1)
        if end == at + 1 and run[at] not in lexicon.function_characters and len(run) > 1:
            return []
        pieces.append(run[at:end])
        at = end
    return pieces


def _term_end(run: str, at: int, cuts: set[int], lexicon: Lexicon) -> int:
    """Where the longest listed term at `at` ends, or 0. A term that cuts into words on both sides is an accident."""
    for end in range(min(at + _LONGEST_TERM, len(run)), at + 1, -1):
        term = run[at:end]
        # 核对并发送 holds "and send", not 并发.
        if len(term) == 2 and term[0] == _AND and run[at + 1 : at + 3] in lexicon.group_of:
            return at + 1
        if term in lexicon.group_of or term in lexicon.compounds:
            if at in cuts or end in cuts:
                return end
        elif at in cuts and end in cuts and lexicon.knows(term):
            return end
    return 0
