"""Reading the fields of a request with JavaScript's idea of types and lengths."""

from typing import Any, TypeGuard

from mse_ref.base.js_json import stringify, utf16_length
from mse_ref.core import hashes
from mse_ref.core.errors import MseError
from mse_ref.spec import Json

Limits = dict[str, Any]

LOWER_CASE = "abcdefghijklmnopqrstuvwxyz"
DIGITS = "0123456789"
ALPHANUMERIC = LOWER_CASE + LOWER_CASE.upper() + DIGITS
_CONTROL = frozenset(map(chr, [*range(0x20), 0x7F]))
_SAFE_INTEGER = 2**53 - 1


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_integer(value: object, least: float = -_SAFE_INTEGER, most: float = _SAFE_INTEGER) -> TypeGuard[int]:
    """1.0 counts, and True does not."""
    return is_number(value) and least <= value <= most and value == int(value)


def is_text(value: object, units_max: int) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) <= units_max and utf16_length(value) <= units_max


def is_name(value: object, first: str, others: str, length_max: int) -> TypeGuard[str]:
    """Whether `value` starts with a character of `first`, and goes on with those and `others`."""
    return is_text(value, length_max) and value != "" and value[0] in first and not value.strip(first + others)


def is_hash(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) == 64 and not value.strip("0123456789abcdef")


def has_control(text: str) -> bool:
    return not _CONTROL.isdisjoint(text)


def is_topic_key(value: object, limits: Limits) -> bool:
    return is_name(value, LOWER_CASE, ALPHANUMERIC + "._-", limits["slot_characters_max"])


def is_topic_value(value: object, limits: Limits) -> bool:
    if not isinstance(value, str) or not 0 < len(value) <= limits["slot_characters_max"]:
        return False
    return all(character in ALPHANUMERIC + "._-" or "\u4e00" <= character <= "\u9fff" for character in value)


def without_blanks(request: Json, *keys: str) -> Json:
    """In these fields, null and empty text mean the same as leaving them out."""
    return {key: value for key, value in request.items() if key not in keys or value not in (None, "")}


def identity(request: Json, key: str, limits: Limits) -> str:
    return _identity(request.get(key), key, limits)


def turn(request: Json, limits: Limits) -> str:
    """The hash of the request's session and turn. 7 and "7" are one turn."""
    session, turn_id = identity(request, "sessionId", limits), request.get("turnId")
    return hashes.of_json([session, _identity(stringify(turn_id) if is_number(turn_id) else turn_id, "turnId", limits)])


def environment(request: Json, limits: Limits) -> str:
    if request.get("environmentId") is None:
        return hashes.DEFAULT_ENVIRONMENT
    return hashes.of_text(identity(request, "environmentId", limits))


def prompt(request: Json, limits: Limits) -> str:
    if not is_text(text := request.get("prompt"), limits["prompt_units_max"]):
        raise MseError("invalid_input", f"prompt must be text of at most {limits['prompt_units_max']} UTF-16 units")
    return text


def integer(request: Json, key: str, default: int, least: int, most: int) -> int:
    if not is_integer(value := request.get(key, default), least, most):
        raise MseError("invalid_input", f"{key} must be an integer from {least} to {most}")
    return int(value)


def choice(request: Json, key: str, *allowed: str) -> str:
    if request.get(key) not in allowed:
        raise MseError("invalid_input", f"{key} must be one of {', '.join(allowed)}")
    return allowed[allowed.index(request[key])]


def _identity(value: object, key: str, limits: Limits) -> str:
    most = limits["identity_units_max"]
    if not is_text(value, most) or not value or has_control(value):
        raise MseError("invalid_input", f"{key} must be text of 1 to {most} UTF-16 units without control characters")
    return value
