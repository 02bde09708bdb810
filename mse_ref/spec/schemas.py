"""Validating against a protocol's JSON Schemas, which are resolved locally.

A schema's name is its file name without `.json`. `NAME#/$defs/PART` names a part of one.
"""

from __future__ import annotations

import difflib
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import jsonschema_rs

from mse_ref.spec.views import Json

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from jsonschema import ValidationError

    from mse_ref.spec.strict_yaml import Document

_BASE = "https://mse-conform.invalid/"
_MESSAGE_CHARACTERS = 240


class Problem(NamedTuple):
    location: tuple[str | int, ...]
    cause: str

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.location))}: {self.cause}" if self.location else self.cause


def nearest(word: object, choices: Iterable[object]) -> str:
    """A hint that names the closest valid word, or else all of them when they are few."""
    names = [str(choice) for choice in choices]
    typed = str(word)[:200]
    same_letters = [name for name in names if name.casefold() == typed.casefold()]
    if close := same_letters or difflib.get_close_matches(typed, names, n=1):
        return f"did you mean {close[0]!r}?"
    return f"use one of: {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}"


class Schemas:
    def __init__(self, get: Callable[[str], Json], names: Callable[[], list[str]]) -> None:
        self.get, self.names = get, names
        self._validators: dict[str, Any] = {}

    def is_valid(self, name: str, value: Any) -> bool:
        if name not in self._validators:
            self._validators[name] = jsonschema_rs.Draft202012Validator(_pointer(name), retriever=self._retrieve)
        try:
            return bool(self._validators[name].is_valid(value))
        except ValueError:  # jsonschema-rs cannot hold a lone surrogate, which JSON can.
            return not self.explain(name, value)

    def problems(self, name: str, value: Any) -> list[Problem]:
        """Why `value` is invalid; empty when it is valid."""
        if self.is_valid(name, value):
            return []
        return self.explain(name, value) or [Problem((), f"does not match the schema {name}")]

    def require(self, name: str, document: Document) -> None:
        """Refuse a user's file at the line of its first problem."""
        if problems := self.problems(name, document.value):
            cause = "the file is empty" if document.value is None else str(problems[0])
            raise document.error(problems[0].location, cause)

    def explain(self, name: str, value: Any) -> list[Problem]:
        """The slower validator's opinion, which comes with readable causes."""
        from jsonschema import Draft202012Validator

        errors = list(Draft202012Validator(_pointer(name), registry=self._registry).iter_errors(value))
        for error in filter(_is_newer_format, errors):  # Whatever else is amiss follows from that.
            cause = f"{error.instance} is a newer format than this release reads; upgrade mse-conform"
            return [Problem(("version",), cause)]
        # A misspelt key also shows as a missing one, and the misspelling is the better clue.
        return [_problem(error) for error in sorted(errors, key=lambda e: e.validator != "additionalProperties")]

    @cached_property
    def _registry(self) -> Any:
        """Made once. A registry that fetches a schema on demand forgets it, and crawls it again at each reference."""
        from referencing import Registry
        from referencing.jsonschema import DRAFT202012

        resources = ((f"{_BASE}{name}.json", DRAFT202012.create_resource(self.get(name))) for name in self.names())
        return Registry().with_resources(resources).crawl()

    def _retrieve(self, uri: str) -> Json:
        return self.get(uri.removeprefix(_BASE).removesuffix(".json"))


def _pointer(name: str) -> Json:
    file, mark, part = name.partition("#")
    return {"$ref": f"{_BASE}{file}.json{mark}{part}"}


def _is_newer_format(error: ValidationError) -> bool:
    found, known = error.instance, error.validator_value
    is_version = error.validator in ("const", "maximum") and list(error.absolute_path) == ["version"]
    return is_version and isinstance(found, int) and isinstance(known, int) and found > known


def _problem(error: ValidationError) -> Problem:
    from jsonschema.exceptions import best_match

    error = best_match([error]) or error
    location = tuple(error.absolute_path)
    schema: Any = error.schema
    instance: Any = error.instance
    if error.validator == "additionalProperties" and "patternProperties" not in schema:
        known = schema.get("properties", {})
        key = next(key for key in instance if key not in known)
        return Problem((*location, key), f"unknown key; {nearest(key, known)}" if known else "unknown key")
    if error.validator == "enum":
        return Problem(location, f"{instance!r:.60} is not allowed; {nearest(instance, schema['enum'])}")
    if error.validator == "const":
        return Problem(location, f"{instance!r:.60} is not allowed; use {schema['const']!r:.60}")
    message = error.message
    if len(message) > _MESSAGE_CHARACTERS:
        half = _MESSAGE_CHARACTERS // 2
        message = f"{message[:half]} ... {message[-half:]}"
    return Problem(location, message)
