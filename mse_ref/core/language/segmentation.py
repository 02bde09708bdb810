"""Cutting folded text into the words that can be keys."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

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
    """ICU's words, recut around listed terms. Stray characters side by side are a word that ICU does not know."""

    def is_stray(piece: str) -> bool:
        return is_han(piece) and len(piece) == 1 and piece not in lexicon.function_characters

    words = []
    for are_stray, group in groupby(_listed_pieces(run, lexicon) or _pieces(run, lexicon), is_stray):
        pieces = list(group)
        words += ["".join(pieces)] if are_stray else pieces
    return words


def _pieces(run: str, lexicon: Lexicon) -> list[str]:
    cuts = dictionary_cuts(run)
    kept, at = {0, len(run)}, 0
    while at < len(run):
        if end := _term_end(run, at, cuts, lexicon):
            kept |= {at, end}
        elif at in cuts:
            kept.add(at)
        at = max(end, at + 1)
    return [run[start:end] for start, end in pairwise(sorted(kept))]


def _listed_pieces(run: str, lexicon: Lexicon) -> list[str]:
    """The run as listed words and single characters, or nothing when it may hold a word that only ICU knows."""
    pieces, at = [], 0
    while at < len(run):
        piece = next(filter(lexicon.knows, _openings(run, at, lexicon)), run[at])
        if len(piece) == 1 < len(run) and piece not in lexicon.function_characters:
            return []
        pieces.append(piece)
        at += len(piece)
    return pieces


def _term_end(run: str, at: int, cuts: set[int], lexicon: Lexicon) -> int:
    """Where the longest listed term at `at` ends, or 0. A term that cuts into words on both sides is an accident."""
    for term in _openings(run, at, lexicon):
        # 核对并发送 holds "and send", not 并发.
        if term[:-1] == _AND and run[at + 1 : at + 3] in lexicon.group_of:
            return at + 1
        is_term = term in lexicon.group_of or term in lexicon.compounds
        clean_sides = len(cuts & {at, at + len(term)})
        if lexicon.knows(term) and clean_sides >= (1 if is_term else 2):
            return at + len(term)
    return 0


def _openings(run: str, at: int, lexicon: Lexicon) -> list[str]:
    """What could be a listed word that starts at `at`, longest first."""
    if run[at : at + 2] not in lexicon.term_openers:
        return []
    return [run[at:end] for end in range(min(at + _LONGEST_TERM, len(run)), at + 1, -1)]
