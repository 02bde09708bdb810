"""Characters: one spelling for each, which of them are Chinese, and which of those make a word."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import accumulate

# Normalising a long run of combining marks takes quadratic time, so long texts go through in slices.
_SLICE = 512
HAN_FIRST, HAN_LAST = "\u3400", "\u9fff"


def fold(text: str) -> str:
    """NFKC-normalised and lower-cased."""
    if text.isascii():
        return text.lower()
    if len(text) <= _SLICE:
        return _normalise(text).lower()
    return "".join([_normalise(text[at : at + _SLICE]) for at in range(0, len(text), _SLICE)]).lower()


@lru_cache(maxsize=1024)  # A start folds each stored lesson twice: to check it, and to search it.
def _normalise(text: str) -> str:
    return _unicode_normaliser()(text)


@cache
def _unicode_normaliser() -> Callable[[str], str]:
    from unicodedata import normalize  # English never needs it.

    return partial(normalize, "NFKC")


def is_han(text: str) -> bool:
    """Whether `text` starts with a Chinese character. A regular expression for this is slow to compile."""
    return HAN_FIRST <= text[:1] <= HAN_LAST


def dictionary_cuts(run: str) -> set[int]:
    """The offsets between the words that ICU finds in a run of Chinese."""
    from icu4py.breakers import WordBreaker  # Slow to load, and English never needs it.

    return {0, *accumulate(map(len, WordBreaker(run, "zh")))}
