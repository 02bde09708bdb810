"""The base of this role's mutants."""

from typing import TypeVar

from mse_conform.suites.evolution.reference import Reference
from mse_ref.evolution.parts import Part

_Part = TypeVar("_Part", bound=Part)


class Altered(Reference):
    """A nested class takes the place of the part that it extends."""

    def _make(self, kind: type[_Part]) -> _Part:
        nested = (value for value in vars(type(self)).values() if isinstance(value, type) and issubclass(value, kind))
        return next(nested, kind)(self._parts)
