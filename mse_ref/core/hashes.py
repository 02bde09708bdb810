"""The derived values of the store. They equal the JavaScript core's, so the two can share a folder."""

from typing import Any

from mse_ref.base.js_json import sha256_hex, stringify
from mse_ref.core.errors import MseError

of_text = sha256_hex
DEFAULT_ENVIRONMENT = of_text("default")


def of_json(value: Any) -> str:
    try:
        return of_text(stringify(value))
    except (TypeError, ValueError, AttributeError, RecursionError):
        raise MseError("invalid_input", "the input holds something that is not JSON") from None


def of_content(value: Any) -> str:
    """A hash that the order of keys does not change."""
    return of_json(_sorted_keys(value))


def lesson_id(*identity: str | None) -> str:
    return f"lesson_{of_json(identity)[:24]}"


def _sorted_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted_keys(value[key]) for key in sorted(value)}
    return [_sorted_keys(item) for item in value] if isinstance(value, list | tuple) else value
