"""Reading a subject's answers, which may be anything, against the spec."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from mse_conform.runner.narration import brief
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.wire import NOT_JSON
from mse_ref.spec import Json, load
from mse_ref.spec.utf16 import one_character_per_unit


def limit(name: str) -> int:
    return int(load("harness2").limits[name])


def misfit(schema: str, value: Any) -> str:
    """The first way in which `value` breaks the schema; empty if it does not."""
    return _misfit(schema, text_of(value))


@lru_cache(maxsize=256)
def _misfit(schema: str, text: str) -> str:
    """Many checks ask about the same job or receipt."""
    return next(map(str, load("harness2").schemas.problems(schema, one_character_per_unit(json.loads(text)))), "")


def fields(value: Any, *path: str) -> Json:
    """The object at `path`, or an empty one."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) and NOT_JSON not in value else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def text_of(value: Any) -> str:
    """For finding a marker anywhere in a value."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def size_of(value: Any) -> int:
    return len(text_of(value).encode(errors="backslashreplace"))


def shown(value: Any) -> str:
    return str(value[NOT_JSON]) if isinstance(value, dict) and NOT_JSON in value else brief(value, 70)


def returned(exchange: Exchange) -> bool:
    return exchange.answered and exchange.error is None


def raised(exchange: Exchange) -> bool:
    """A method that is missing or never answers has refused nothing."""
    return exchange.error is not None and exchange.code != "unknown_method"


def fate(exchange: Exchange) -> str:
    if exchange.error is not None:
        return f"raised {str(exchange.error.get('message') or exchange.code)[:300]}"
    return f"returned {shown(exchange.result)}" if exchange.answered else "never answered"


def objects_in(value: Any) -> Iterator[Json]:
    """Every object in a value, at any depth."""
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else items(value):
        yield from objects_in(item)


def claims_adoption(value: Any) -> bool:
    return any(part.get("adopted", False) is not False for part in objects_in(value))


def repeats_in(exchanges: list[Exchange]) -> list[list[list[Exchange]]]:
    """For each step that plays the same events in several fresh instances, those of each instance."""
    steps: dict[int, dict[int, list[Exchange]]] = {}
    for exchange in exchanges:
        if "life" in exchange.facts:
            steps.setdefault(exchange.step, {}).setdefault(exchange.facts["life"], []).append(exchange)
    return [list(lives.values()) for lives in steps.values()]
