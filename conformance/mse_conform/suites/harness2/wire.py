"""Values that JSON cannot hold, on their way through the driver protocol. NaN as a metric must arrive as NaN."""

import inspect
import json
import math
from collections.abc import Mapping
from typing import Any

NOT_JSON = "$notJson"
_NUMBERS = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}
_DEEPEST = 48


def to_wire(value: Any, depth: int = 0) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return {NOT_JSON: json.dumps(value)}
    if value is None or isinstance(value, str | int | float):
        return value
    if depth > _DEEPEST:
        return {NOT_JSON: "a cycle, or nesting too deep to send"}
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {key: to_wire(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_wire(item, depth + 1) for item in value]
    return {NOT_JSON: "Promise" if inspect.isawaitable(value) else type(value).__name__}


def from_wire(value: Any) -> Any:
    if isinstance(value, dict):
        return _NUMBERS[value[NOT_JSON]] if NOT_JSON in value else {key: from_wire(item) for key, item in value.items()}
    return [from_wire(item) for item in value] if isinstance(value, list) else value


def not_json(value: Any) -> str | None:
    """What the first part of a received value that was not JSON was."""
    if isinstance(value, dict):
        return str(value[NOT_JSON]) if NOT_JSON in value else not_json(list(value.values()))
    return next(filter(None, map(not_json, value)), None) if isinstance(value, list) else None
