"""The canonical form of a JSON value, and the hash that every identity is built on.

It is RFC 8785, except that lone surrogates are escaped and large integers round to doubles, as in JavaScript.
"""

import json
from json.encoder import encode_basestring
from typing import Any, TypeVar

from mse_ref.base.js_json import sha256_hex, stringify

T = TypeVar("T")
_EXACT = 2**53


def canonical(value: Any) -> str:
    """Raises ValueError for NaN, an infinity, a cycle, or anything else that is not JSON."""
    try:
        text = _canonical(value)
    except RecursionError:
        raise ValueError("the value contains itself or is nested too deeply") from None
    # Two halves of a pair may stand apart in a Python string. JavaScript reads them as one character.
    return _units(text).decode("utf-16-be", "surrogatepass").encode(errors="backslashreplace").decode()


def artifact_hash(value: Any) -> str:
    """Lowercase hex SHA-256 of the canonical form. A receipt's `candidateHash` is this of the candidate."""
    return sha256_hex(canonical(value))


def canonical_bytes(value: Any) -> int:
    return len(canonical(value).encode())


def copied(value: T) -> T:
    """A copy that shares nothing with `value`. Everything that crosses a port is one."""
    canonical(value)
    copy: T = json.loads(json.dumps(value))
    return copy


def _canonical(value: Any) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, dict):
        try:
            keys = sorted(value) if "".join(value).isascii() else sorted(value, key=_units)
        except TypeError:
            raise ValueError("an object has a key that is not a string") from None
        return "{" + ",".join([f"{encode_basestring(key)}:{_canonical(value[key])}" for key in keys]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_canonical, value)) + "]"
    if type(value) is int and abs(value) <= _EXACT:
        return str(value)
    if value is not None and not isinstance(value, int | float):
        raise ValueError(f"a {type(value).__name__} is not JSON")
    printed = stringify(float(value) if isinstance(value, float) else value)
    if printed == "null" and value is not None:
        raise ValueError("a number is not finite")
    return printed


def _units(text: str) -> bytes:
    return text.encode("utf-16-be", "surrogatepass")
