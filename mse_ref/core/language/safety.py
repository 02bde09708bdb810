"""What may be stored as a lesson, captured from a prompt, offered to a model or sent for reflection."""

import re
from functools import cache, lru_cache

from mse_ref.core.fields import has_control
from mse_ref.core.language import data
from mse_ref.core.language.script import fold
from mse_ref.core.language.secrets import has_secret

# Lower-casing as JavaScript's case-blind patterns do it: ſ is an s, and İ stays one character that is no i.
_AS_JAVASCRIPT = {ord("ſ"): "s", ord("İ"): "ı"}
_SIZES = ("lesson_characters_min", "lesson_characters_max", "lesson_bytes_max")


def is_safe(text: str) -> bool:
    """Whether untrimmed `text` may be a lesson's instruction or condition: its size and its content."""
    return objection(text) is None


def objection(text: str) -> str | None:
    """Why `text` may not be stored, in words that do not repeat it."""
    shortest, longest, most_bytes = map(data.limit, _SIZES)
    if not shortest <= len(text) <= longest or len(text.encode(errors="surrogatepass")) > most_bytes:
        return f"it must have {shortest} to {longest} characters, in at most {most_bytes} bytes"
    if has_control(text):
        return "it must be one line, without tabs or other control characters"
    kind = _refused_kind(text, "lesson")
    return kind and f"it holds what looks like: {kind.replace('_', ' ')}"


def is_safe_to_capture(text: str) -> bool:
    """Stricter than `is_safe`, because nobody looks at a captured rule before it is stored."""
    return is_safe(text) and not _refused_kind(text, "capture")


@lru_cache(maxsize=1024)
def is_withheld(text: str) -> bool:
    """Whether a text that is already stored must be kept from every model."""
    return _refused_kind(text, "offer") is not None


def is_sensitive(text: str) -> bool:
    """Whether a summary holds a link, an address, a private path, a secret or an attempt to take over the model."""
    return _refused_kind(text, "summary") is not None


def _refused_kind(text: str, use: str) -> str | None:
    # Normalising shows a disguised word, but can also hide one that the JavaScript core would see.
    for spelling in {fold(text), text.translate(_AS_JAVASCRIPT).lower()}:
        # Most texts hold no trigger, and then no pattern is ever compiled.
        for kind, pattern in dict(row for trigger, row in _triggers(use) if trigger in spelling).items():
            if re.search(pattern, spelling):
                return kind
    return "secret" if has_secret(text) else None


@cache
def _triggers(use: str) -> list[tuple[str, tuple[str, str]]]:
    rows = [(kind, row) for kind, row in data.read("safety")["patterns"].items() if use in row["refuses"]]
    return [(trigger, (kind, row["pattern"])) for kind, row in rows for trigger in row["triggers"]]
