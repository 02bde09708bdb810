"""The evolution specs, and the checks that every request passes."""

import unicodedata
from typing import Any

from mse_ref.base.machine import step
from mse_ref.spec import Json, load

SPEC = load("evolution")
LIMITS = SPEC.limits
NAMES: dict[str, str] = SPEC.data("names")["names"]


class EvolutionError(Exception):
    """A refusal. `code` comes from the spec, and `transient` says whether asking again may help."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code, self.detail = code, detail
        self.transient = SPEC.codes["error"][code].transient

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.detail)


def after(machine: str, state: str, event: str) -> str:
    return step(SPEC.machine(machine), state, event)


def require(schema: str, value: Any, code: str = "invalid-input") -> None:
    try:
        problems = SPEC.schemas.problems(schema, value)
    except RecursionError:
        raise EvolutionError(code, "the value is nested too deeply") from None
    if problems:
        raise EvolutionError(code, str(problems[0]))


def request_for(method: str, request: Json | None) -> Json:
    """The request, if it fits the method's schema. A scope token is judged by identity, not by a schema."""
    request = {} if request is None else request
    has_token = isinstance(request, dict) and not isinstance(request.get("scope", {}), dict)
    require(f"service#/$defs/{method}/$defs/request", {**request, "scope": None} if has_token else request)
    return request


def text(value: object, name: str, limit: int) -> str:
    """Free text as it is stored and shown: trimmed, in NFC, and within `limit` bytes."""
    clean = unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else ""
    if not clean:
        raise EvolutionError("invalid-input", f"{name} must be text that is not blank")
    try:
        size = len(clean.encode())
    except UnicodeEncodeError:
        raise EvolutionError("invalid-input", f"{name} holds half of a surrogate pair") from None
    if size > limit:
        raise EvolutionError("invalid-input", f"{name} has {size} bytes; the limit is {limit}")
    return clean


def situation_text(value: object) -> str:
    return text(value, "situation", LIMITS["situation_bytes_max"])


def key_text(value: object, name: str) -> str:
    return text(value, name, LIMITS["key_bytes_max"])


def identity_text(value: object, name: str) -> str:
    return text(value, name, LIMITS["identity_bytes_max"])


def present(**fields: Any) -> Json:
    """A message in which a field without a value is left out."""
    return {name: value for name, value in fields.items() if value is not None}
