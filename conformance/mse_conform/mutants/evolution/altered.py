"""The base of this role's mutants."""

from mse_conform.suites.evolution.reference import Reference
from mse_ref.evolution.parts import P


class Altered(Reference):
    """A nested class takes the place of the part that it extends."""

    def _class_for(self, kind: type[P]) -> type[P]:
        nested = (value for value in vars(type(self)).values() if isinstance(value, type) and issubclass(value, kind))
        return next(nested, kind)
