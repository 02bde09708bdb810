"""Holding values to the specs' JSON Schemas, with JavaScript's idea of types and lengths.

Importing a full validator takes as long as a whole one-shot call. This one knows only the keywords that requests and
stores use, and takes all the values of a field at once, so that a full store costs one pass over its schema.
"""

import re
from collections.abc import Callable, Collection
from functools import cache, reduce
from itertools import chain
from operator import getitem
from typing import Any, NamedTuple, TypeGuard

from mse_ref.base.js_json import utf16_length
from mse_ref.spec import Json, Spec

_KINDS: dict[type, str] = {type(None): "null", bool: "boolean", int: "number", float: "number"}
_KINDS |= {str: "string", list: "array", dict: "object"}
_SAFE_INTEGER = 2**53 - 1


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("$", r"\Z"))  # Python's `$` also matches before a last line feed.


# For each keyword: the kind of value that it is about, its test of several, and its demand in words.
BOUNDS: dict[str, tuple[str, Callable[[Collection[Any], Any], bool], str]] = {
    "minimum": ("number", lambda values, least: all(value >= least for value in values), "be at least {}"),
    "maximum": ("number", lambda values, most: all(value <= most for value in values), "be at most {}"),
    "minLength": ("string", lambda values, least: min(map(len, values)) >= least, "be at least {} long"),
    "maxLength": ("string", lambda values, most: max(map(utf16_length, values)) <= most, "be at most {} UTF-16 units"),
    "pattern": ("string", lambda values, pattern: all(map(_regex(pattern).search, values)), "match {}"),
    "not": ("string", lambda values, no: not any(map(_regex(no["pattern"]).search, values)), "not hold {[pattern]}"),
    "minItems": ("array", lambda values, least: min(map(len, values)) >= least, "have {} or more items"),
    "maxItems": ("array", lambda values, most: max(map(len, values)) <= most, "have at most {} items"),
    "uniqueItems": ("array", lambda values, _: all(len({*map(repr, v)}) == len(v) for v in values), "repeat no item"),
}


class Fault(NamedTuple):
    keyword: str
    cause: str
    location: str = ""
    """Within the value, as in `.baseline.tokens`."""


def fault_in(spec: Spec, schema: str, *values: object) -> Fault | None:
    """`schema` is `NAME` or `NAME#/POINTER`. A value's type comes first, then its other rules, then its parts."""
    return _named(spec, "", schema).fault(values)


def fits(spec: Spec, definition: str, value: object) -> bool:
    return fault_in(spec, f"common#/$defs/{definition}", value) is None


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_integer(value: object, least: float = -_SAFE_INTEGER, most: float = _SAFE_INTEGER) -> TypeGuard[int]:
    """1.0 counts, and True does not."""
    return is_number(value) and least <= value <= most and value == int(value)


class _Schema:
    def __init__(self, spec: Spec, file: str, schema: Json) -> None:
        def inner(part: Json) -> _Schema:
            return _named(spec, file, part["$ref"]) if "$ref" in part else _Schema(spec, file, part)

        self._type, self._required = schema.get("type"), schema.get("required", ())
        self._allowed = [schema["const"]] if "const" in schema else schema.get("enum")
        self._bounds = [(keyword, wanted, *BOUNDS[keyword]) for keyword, wanted in schema.items() if keyword in BOUNDS]
        self._options = list(map(inner, schema.get("anyOf", ())))
        self._items = inner(schema["items"]) if "items" in schema else None
        self._parts = {name: inner(part) for name, part in schema.get("properties", {}).items()}
        self._names = dict.fromkeys((*self._parts, *self._required))
        self._is_closed = schema.get("additionalProperties") is False

    def fault(self, values: Collection[Any]) -> Fault | None:
        types = set(map(type, values))
        if len(types) != 1:
            groups = ([value for value in values if type(value) is own] for own in sorted(types, key=repr))
            return next(filter(None, map(self.fault, groups)), None)
        kind = _kind(types.pop())
        if self._options:  # They differ in their types, so one of them must take all these values.
            faults = [option.fault(values) for option in self._options]
            return faults[0] if all(faults) else None
        if fault := self._own_fault(kind, set(values) if kind in ("string", "number") else values):
            return fault
        if kind == "array" and self._items:
            return _within("[]", self._items.fault(list(chain.from_iterable(values))))
        return self._fault_of_rows(values) if kind == "object" else None

    def _own_fault(self, kind: str, values: Collection[Any]) -> Fault | None:
        if self._type and not _have_type(kind, values, self._type):
            return Fault("type", f"must be of type {self._type}")
        if self._allowed and (kind == "boolean" or not all(value in self._allowed for value in values)):
            return Fault("enum", f"must be {' or '.join(map(str, self._allowed))}")
        for keyword, wanted, about, hold, demand in self._bounds:
            if kind == about and not hold(values, wanted):
                return Fault(keyword, f"must {demand.format(wanted)}")
        return None

    def _fault_of_rows(self, rows: Collection[Json]) -> Fault | None:
        if self._is_closed and not all(row.keys() <= self._parts.keys() for row in rows):
            return Fault("additionalProperties", f"may have only {', '.join(self._parts)}")
        columns = {name: [row[name] for row in rows if name in row] for name in self._names}
        if missing := [name for name in self._required if len(columns[name]) < len(rows)]:
            return Fault("required", f"must have {missing[0]}")
        for name, part in self._parts.items():
            if columns[name] and (fault := part.fault(columns[name])):
                return _within(f".{name}", fault)
        return None


@cache
def _named(spec: Spec, file: str, reference: str) -> _Schema:
    """The schema that `reference` names from within `file`."""
    name, _, pointer = reference.partition("#")
    file = name.removesuffix(".json") or file
    schema = reduce(getitem, pointer.split("/")[1:], spec.schema(file))
    return _named(spec, file, schema["$ref"]) if "$ref" in schema else _Schema(spec, file, schema)


def _within(step: str, fault: Fault | None) -> Fault | None:
    return fault and fault._replace(location=step + fault.location)


def _have_type(kind: str, values: Collection[Any], wanted: str | list[str]) -> bool:
    return all(map(is_integer, values)) if wanted == "integer" else kind in wanted  # One name, or a list.


def _kind(own: type) -> str:
    return _KINDS.get(own) or next((kind for base, kind in _KINDS.items() if issubclass(own, base)), "no JSON")
