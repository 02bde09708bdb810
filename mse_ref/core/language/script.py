"""Characters: one spelling for each, and which of them are Chinese."""

# Normalising a long run of combining marks takes quadratic time, so long texts go through in slices.
_SLICE = 512
HAN_FIRST, HAN_LAST = "\u3400", "\u9fff"


def fold(text: str) -> str:
    """NFKC-normalised and lower-cased."""
    if text.isascii():
        return text.lower()
    from unicodedata import normalize

    return "".join([normalize("NFKC", text[at : at + _SLICE]) for at in range(0, len(text), _SLICE)]).lower()


def is_han(text: str) -> bool:
    """Whether `text` starts with a Chinese character. A regular expression for this is slow to compile."""
    return HAN_FIRST <= text[:1] <= HAN_LAST
