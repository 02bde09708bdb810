"""What may be stored as a lesson, captured from a prompt or sent for reflection."""

import re
from functools import cache

from mse_ref.core.language import data
from mse_ref.core.language.script import fold

__all__ = ["all_safe", "is_safe", "is_safe_to_capture", "is_sensitive"]


def is_safe(text: str) -> bool:
    """Whether untrimmed `text` may be a lesson's instruction or condition: its size and its content."""
    return _is_well_formed(text) and not _is_refused(text, "lesson")


def all_safe(texts: list[str]) -> bool:
    """`is_safe` for a whole store. One scan for triggers clears them all, as a rule."""
    joined = "\n".join(map(fold, texts))
    suspected = {trigger for trigger, _ in _triggers("lesson") if trigger in joined}
    suspects = (text for text in texts if any(map(fold(text).__contains__, suspected))) if suspected else ()
    return all(map(_is_well_formed, texts)) and all(map(is_safe, suspects))


def _is_well_formed(text: str) -> bool:
    shortest, longest, most_bytes = _sizes()
    if not shortest <= len(text) <= longest or len(text.encode(errors="surrogatepass")) > most_bytes:
        return False
    return text.isprintable() or not any(character < " " or character == "\x7f" for character in text)


def is_safe_to_capture(text: str) -> bool:
    """Stricter than `is_safe`, because nobody looks at a captured rule before it is stored."""
    return is_safe(text) and not _is_refused(text, "capture")


def is_sensitive(text: str) -> bool:
    """Whether a summary holds a link, an address, a private path or a credential."""
    return _is_refused(text, "summary")


def _is_refused(text: str, use: str) -> bool:
    folded = fold(text)
    # Most texts hold no trigger, and then no pattern is ever compiled.
    suspected = [pattern for trigger, pattern in _triggers(use) if trigger in folded]
    return bool(suspected) and any(re.search(pattern, folded) for pattern in set(suspected))


@cache
def _triggers(use: str) -> list[tuple[str, str]]:
    rows = data.read("safety")["patterns"].values()
    return [(trigger, row["pattern"]) for row in rows if use in row["refuses"] for trigger in row["triggers"]]


@cache
def _sizes() -> tuple[int, int, int]:
    return data.limit("lesson_characters_min"), data.limit("lesson_characters_max"), data.limit("lesson_bytes_max")
