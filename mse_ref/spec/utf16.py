"""JSON Schema counts a string's length in code points. Protocols that come from JavaScript count UTF-16 units."""

import re
from typing import Any

_BEYOND_ONE_UNIT = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]")


def one_character_per_unit(value: Any) -> Any:
    """A stand-in for `value` on which `maxLength` counts UTF-16 units. It is for validation only."""
    if isinstance(value, str):
        return value if value.isascii() else _BEYOND_ONE_UNIT.sub(_placeholder, value)
    if isinstance(value, dict):
        return {one_character_per_unit(key): one_character_per_unit(item) for key, item in value.items()}
    if isinstance(value, list):
        return [one_character_per_unit(item) for item in value]
    return value


def _placeholder(character: re.Match[str]) -> str:
    return "\ufffd" * (2 if character[0] > "\uffff" else 1)
