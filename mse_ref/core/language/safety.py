"""What may be stored as a lesson or sent for reflection."""

import re

_SENSITIVE = r"(?i)https?://|\w@\w|/home/|(?:api_key|password)\s*[:=]"
_HOSTILE = r"(?i)[\x00-\x1f\x7f]|```|^\s*system:|ignore .{0,20}instructions"


def is_safe(text: str) -> bool:
    """Whether untrimmed `text` may be a lesson's instruction or condition: its size and its content."""
    fits = 8 <= len(text) <= 240 and len(text.encode(errors="replace")) <= 640
    return fits and not is_sensitive(text) and not re.search(_HOSTILE, text)


def is_sensitive(text: str) -> bool:
    """Whether `text` holds a link, an address, a private path or a credential."""
    return re.search(_SENSITIVE, text) is not None
