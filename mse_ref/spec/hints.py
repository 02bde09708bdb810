"""The names of `typing` that a one-shot core needs at run time, without the import, which is a tenth of its time.

Type checkers see the real ones. Modules that `mse-ref` does not load should use `typing` itself.
"""

__all__ = ["TYPE_CHECKING", "Any", "NamedTuple"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NamedTuple
else:
    from collections import namedtuple

    Any = object

    class _NamedTupleMaker(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = type(name, (), body).__annotations__
            defaults = [body.pop(field) for field in fields if field in body]
            return type(name, (namedtuple(name, fields, defaults=defaults),), {**body, "__slots__": ()})

    class NamedTuple(metaclass=_NamedTupleMaker):
        pass
