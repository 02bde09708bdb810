"""Between the typed API's snake case and dataclasses, and the wire's camel case and dicts."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, partial
from typing import Any, TypeVar, get_args, get_origin

from mse_ref.core.api.results import Case, Trial
from mse_ref.core.core import Core
from mse_ref.spec import Json

T = TypeVar("T")
_Reader = Callable[[Any], Any]


class Calls:
    """The one door from the typed methods to the core."""

    _core: Core

    def call(self, op: str, input: Json | None = None) -> Json:
        """Any operation in wire form. A refusal raises `MseError`."""
        return self._core.call(op, input)

    def _ask(self, result: type[T], op: str, arguments: Mapping[str, Any]) -> T:
        return from_wire(result, self.call(op, to_wire(arguments)))


def to_wire(arguments: Mapping[str, Any], *left_out: str) -> Json:
    """A request from a method's arguments. One that is None is absent, since the protocol mostly refuses null."""
    given = ((name, value) for name, value in arguments.items() if value is not None)
    return {_camel(name): _wire_value(value) for name, value in given if name != "self" and name not in left_out}


def from_wire(result: type[T], reply: Json) -> T:
    return result(**{name: read(reply[key]) for name, key, read in _plan(result) if key in reply})  # type: ignore[arg-type]


def _wire_value(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_wire_value(item) for item in value]
    if is_dataclass(value):
        # A caller's own kind of case carries its data along, which is no business of the core's.
        shape = Trial if isinstance(value, Trial) else Case if isinstance(value, Case) else value
        return {_camel(field.name): _wire_value(getattr(value, field.name)) for field in fields(shape)}
    return value


@cache
def _camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.capitalize, others))


@cache
def _plan(result: type) -> list[tuple[str, str, _Reader]]:
    return [(field.name, _camel(field.name), _reader(field.type)) for field in fields(result)]


def _reader(annotation: Any) -> _Reader:
    if get_origin(annotation) is tuple:
        read = _reader(get_args(annotation)[0])
        return lambda items: tuple(map(read, items))
    for option in (annotation, *get_args(annotation)):
        if isinstance(option, type) and is_dataclass(option):
            return partial(_unless_null, option)
    return lambda value: value


def _unless_null(result: type[T], reply: Json | None) -> T | None:
    return None if reply is None else from_wire(result, reply)
