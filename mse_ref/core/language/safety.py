"""What may be stored as a lesson, captured from a prompt or sent for reflection."""

import re
from functools import cache

from mse_ref.core.language import data
from mse_ref.core.language.script import fold

__all__ = ["is_safe", "is_safe_to_capture", "is_sensitive"]


def is_safe(text: str) -> bool:
    """Whether untrimmed `text` may be a lesson's instruction or condition: its size and its content."""
    shortest, longest, most_bytes = _sizes()
    if not shortest <= len(text) <= longest or len(text.encode(errors="surrogatepass")) > most_bytes:
        return False
    has_control = not text.isprintable() and any(character < " " or character == "\x7f" for character in text)
    return not has_control and not _is_refused(text, "lesson")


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
