"""The canonical form of a JSON value, and the hash that every identity is built on.

It is RFC 8785, except that lone surrogates are escaped and large integers round to doubles, as in JavaScript.
"""

import json
from typing import Any, TypeVar

from mse_ref.base.js_json import sha256_hex, stringify

T = TypeVar("T")


def canonical(value: Any) -> str:
    """Raises ValueError for NaN, an infinity, a cycle, or anything else that is not JSON."""
    try:
        return _canonical(value)
    except RecursionError:
        raise ValueError("the value contains itself or is nested too deeply") from None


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
        # Two halves of a pair may stand apart in a Python string. JavaScript reads them as one character.
        return stringify(value if value.isascii() else _units(value).decode("utf-16-be", "surrogatepass"))
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise ValueError("an object has a key that is not a string")
        return (
            "{" + ",".join([f"{_canonical(key)}:{_canonical(value[key])}" for key in sorted(value, key=_units)]) + "}"
        )
    if isinstance(value, list | tuple):
        return "[" + ",".join([_canonical(item) for item in value]) + "]"
    if value is not None and not isinstance(value, int | float):
        raise ValueError(f"a {type(value).__name__} is not JSON")
    printed = stringify(float(value) if isinstance(value, float) else value)
    if printed == "null" and value is not None:
        raise ValueError("a number is not finite")
    return printed


def _units(text: str) -> bytes:
    return text.encode("utf-16-be", "surrogatepass")
