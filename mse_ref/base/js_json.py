"""JSON as JavaScript prints it, which the protocols' hashes and length limits are defined on."""

import json
import math
import re
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hashlib import sha256
else:
    try:  # As `random` does: hashlib loads OpenSSL, which is a tenth of a one-shot call.
        sha256 = __import__("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
    except ImportError:
        from hashlib import sha256

_BOM = b"\xef\xbb\xbf"
# Where Python's JSON may differ: a fraction, an exponent, a long integer, or a key that is an array index.
# It opens with one set of characters, which lets the search skip all others.
_SPELT_OTHERWISE = r'[:,["](?:(?<=")[0-9]+":|(?<!")-?(?:[0-9]+[.e]|[0-9]{16}))'
_LARGEST_EXACT_INTEGER = 2**53
_LARGEST_ARRAY_INDEX = 2**32 - 2
_SPACES = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")).encode


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def utf8(text: str) -> bytes:
    """UTF-8 as Node encodes it: a lone surrogate becomes U+FFFD."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()


def sha256_hex(text: str) -> str:
    return sha256(utf8(text)).hexdigest()


def number(value: float) -> str:
    """`JSON.stringify` of a double."""
    if not math.isfinite(value):
        return "null"
    import rfc8785

    return rfc8785.dumps(value).decode()


def stringify(value: Any) -> str:
    """`JSON.stringify(value)`: keys stay in the order given, except that array-index keys come first."""
    with suppress(ValueError):  # Raised for a number that is not finite.
        text = dump(value).decode()
        if not re.search(_SPELT_OTHERWISE, f":{text}"):
            return text
    return _stringify(value)


def _stringify(value: Any) -> str:
    if isinstance(value, str):
        return dump(value).decode()
    if isinstance(value, dict):
        keys = sorted(value, key=_property_order)
        return "{" + ",".join(f"{_stringify(key)}:{_stringify(value[key])}" for key in keys) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_stringify, value)) + "]"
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


def trim(text: str) -> str:
    """`String.prototype.trim`, whose idea of a space is not Python's."""
    return text.strip(_SPACES)


def parse(content: bytes) -> Any:
    """A stored file's value, with whole numbers as `int`. Raises ValueError or RecursionError."""
    return _stored.decode(content.removeprefix(_BOM).decode())


def parse_at(text: str, start: int) -> tuple[Any, int]:
    """As `parse`, but only the value that begins at `start`, and where it ends."""
    return _stored.raw_decode(text, start)


def parse_message(content: bytes) -> Any:
    """`JSON.parse` of bytes as Node reads them: every number is a double, and bad UTF-8 becomes U+FFFD."""
    text = content.removeprefix(_BOM).decode(errors="replace")
    return json.loads(text, parse_float=_double, parse_int=_double, parse_constant=_not_json)


def dump(value: Any) -> bytes:
    """Compact UTF-8 JSON. Faster than `stringify`, but a fraction may be spelt differently, so not for hashing."""
    # The only characters that UTF-8 cannot hold are lone surrogates, and their backslash form is their JSON escape.
    return _encode(value).encode(errors="backslashreplace")


def whole_if_possible(value: float) -> int | float:
    """JavaScript has one kind of number, and prints 1.0 as 1."""
    return int(value) if value.is_integer() and abs(value) < _LARGEST_EXACT_INTEGER else value


def _double(text: str) -> int | float:
    value = float(text)
    return value if value == 0 and text.startswith("-") else whole_if_possible(value)


def _finite_double(text: str) -> int | float:
    if not math.isfinite(value := _double(text)):
        raise ValueError(f"{text:.20} could not be written back")
    return value


def _not_json(word: str) -> None:
    raise ValueError(f"{word} is not JSON")


_stored = json.JSONDecoder(parse_float=_finite_double, parse_constant=_not_json)
