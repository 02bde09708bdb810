"""The protocol's facts, and holding a value to them."""

from typing import Any

from mse_ref.base.machine import step
from mse_ref.harness2.hashing import canonical_bytes
from mse_ref.spec import Spec, load
from mse_ref.spec.utf16 import one_character_per_unit


def spec() -> Spec:
    return load("harness2")


def limit(name: str) -> int:
    return int(spec().limits[name])


def constant(name: str) -> Any:
    return spec().data("protocol")[name]


def initial(machine: str) -> str:
    return spec().machine(machine).initial


def after(machine: str, state: str, event: str) -> str:
    return step(spec().machine(machine), state, event)


def fits(schema: str, value: Any) -> bool:
    return spec().schemas.is_valid(schema, one_character_per_unit(value))


def require(schema: str, value: Any, what: str) -> None:
    """Raises ValueError unless the JSON `value` fits `schema`."""
    if problems := spec().schemas.problems(schema, one_character_per_unit(value)):
        raise ValueError(f"{what}: {problems[0]}")


def require_format(record: Any) -> None:
    """Raises ValueError for a stored record of another format, whose other fields then mean nothing to us."""
    if isinstance(record, dict) and (found := record.get("schema", constant("tag"))) != constant("tag"):
        raise ValueError(f"it has the format {found!r:.80}, and this release reads {constant('tag')!r}")


def require_size(limit_name: str, value: Any, what: str) -> None:
    if (size := canonical_bytes(value)) > limit(limit_name):
        raise ValueError(f"{what} takes {size} bytes; the limit is {limit(limit_name)}")
