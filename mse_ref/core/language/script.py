"""Characters: one spelling for each, which of them are Chinese, and which of those make a word."""

from functools import lru_cache
from itertools import accumulate

# Normalising a long run of combining marks takes quadratic time, so long texts go through in slices.
_SLICE = 512
HAN_FIRST, HAN_LAST = "\u3400", "\u9fff"


def fold(text: str) -> str:
    """NFKC-normalised and lower-cased."""
    return text.lower() if text.isascii() else normalised(text).lower()


def normalised(text: str) -> str:
    return "".join([_normalised(text[at : at + _SLICE]) for at in range(0, len(text), _SLICE)])


@lru_cache(maxsize=1024)  # A start folds each stored lesson twice: to check it, and to search it.
def _normalised(text: str) -> str:
    import unicodedata  # English never needs it.

    return unicodedata.normalize("NFKC", text)


def is_han(text: str) -> bool:
    """Whether `text` starts with a Chinese character. A regular expression for this is slow to compile."""
    return HAN_FIRST <= text[:1] <= HAN_LAST


def dictionary_cuts(run: str) -> set[int]:
    """The offsets between the words that ICU finds in a run of Chinese."""
    from icu4py.breakers import WordBreaker  # Slow to load, and English never needs it.

    return {0, *accumulate(map(len, WordBreaker(run, "zh")))}
