"""A request whose fields are held to its schema as an operation reads them, which gives the order of errors."""

from typing import Any, TypeGuard

from mse_ref.base.js_json import stringify
from mse_ref.core import hashes
from mse_ref.core.errors import MseError
from mse_ref.core.validator import Fault, fault_in, fits, is_number
from mse_ref.spec import Json, Spec, load

_CONTROL = frozenset(map(chr, [*range(0x20), 0x7F]))


class Request(Json):
    def __init__(self, spec: Spec, op: str, fields: Json) -> None:
        """A config is read in the same way, as the `op` config."""
        super().__init__(fields)
        self._spec, self._op, self._schema = spec, op, "config" if op == "config" else f"{op}.request"

    def read(self, name: str, default: Any = None, *, code: str | None = None) -> Any:
        if fault := self.fault(name):
            raise self.refusal(name, fault, code)
        return default if self.get(name) is None else self[name]

    def require_type(self, *names: str) -> None:
        """For a field whose other faults come later in the order of errors."""
        for name in names:
            if (fault := self.fault(name)) and fault.keyword in ("type", "required"):
                raise self.refusal(name, fault)

    def fault(self, name: str) -> Fault | None:
        if self.get(name) is not None or (name in self and name not in self._spec.data("operations")["nullable"]):
            return fault_in(self._spec, f"{self._schema}#/properties/{name}", self[name])
        schema = self._spec.schema(self._schema)
        needed = [
            other for key, others in schema.get("dependentRequired", {}).items() if key in self for other in others
        ]
        return Fault("required", "is missing") if name in (*schema.get("required", ()), *needed) else None

    def refusal(self, name: str, fault: Fault, code: str | None = None) -> MseError:
        codes = self._spec.codes_for(self._op, name) or self._spec.data("operations")["otherwise"]
        return MseError(code or codes[0], f"{name}{fault.location} {fault.cause}")

    def drop_blank(self, name: str) -> None:
        """In this field, null and empty text mean the same as leaving it out."""
        if self.get(name) in (None, ""):
            self.pop(name, None)

    def turn(self) -> str:
        """The hash of the session and the turn. 7 and "7" are one turn."""
        session, turn_id = self.read("sessionId"), self.read("turnId")
        return hashes.of_json([session, stringify(turn_id) if is_number(turn_id) else turn_id])

    def environment(self) -> str:
        return hashes.of_text(self.read("environmentId", "default"))


def is_hash(value: object) -> TypeGuard[str]:
    return fits(load("mse"), "hash", value)


def has_control(text: str) -> bool:
    return not _CONTROL.isdisjoint(text)
