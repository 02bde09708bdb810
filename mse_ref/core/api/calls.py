"""The one door from the typed methods to the core."""

from collections.abc import Mapping
from typing import Any, TypeVar

from mse_ref.core.api.conversion import from_wire, to_wire
from mse_ref.core.core import Core
from mse_ref.spec import Json

T = TypeVar("T")


class Calls:
    _core: Core

    def call(self, op: str, input: Json | None = None) -> Json:
        """Any operation in wire form. A refusal raises `MseError`."""
        return self._core.call(op, input)

    def _ask(self, result: type[T], op: str, arguments: Mapping[str, Any]) -> T:
        return from_wire(result, self.call(op, to_wire(arguments)))
