"""JSON as JavaScript prints it, which the protocols' hashes and length limits are defined on."""

import hashlib
import json
import math
import re
from typing import Any

_LONE_SURROGATE = "[\ud800-\udfff]"
_LARGEST_EXACT_INTEGER = 2**53
_LARGEST_ARRAY_INDEX = 2**32 - 2
_quote = json.encoder.encode_basestring


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def utf8(text: str) -> bytes:
    """UTF-8 as Node encodes it: a lone surrogate becomes U+FFFD."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()


def sha256_hex(text: str) -> str:
    return hashlib.sha256(utf8(text)).hexdigest()


def number(value: float) -> str:
    """`JSON.stringify` of a double."""
    if not math.isfinite(value):
        return "null"
    import rfc8785

    return rfc8785.dumps(value).decode()


def stringify(value: Any) -> str:
    """`JSON.stringify(value)`: keys stay in the order given, except that array-index keys come first."""
    if isinstance(value, str):
        quoted = _quote(value)
        return quoted if quoted.isascii() else re.sub(_LONE_SURROGATE, lambda unit: f"\\u{ord(unit[0]):04x}", quoted)
    if isinstance(value, dict):
        keys = sorted(value, key=_property_order)
        return "{" + ",".join(f"{stringify(key)}:{stringify(value[key])}" for key in keys) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(stringify, value)) + "]"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, int) and abs(value) <= _LARGEST_EXACT_INTEGER:
        return str(value)
    try:
        return number(float(value))
    except OverflowError:
        return "null"


def _property_order(key: str) -> int:
    is_index = key.isascii() and key.isdigit() and len(key) <= 10 and str(int(key)) == key
    return min(int(key), _LARGEST_ARRAY_INDEX + 1) if is_index else _LARGEST_ARRAY_INDEX + 1
