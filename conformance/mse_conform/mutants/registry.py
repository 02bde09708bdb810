"""Declaring mutants. Every module of `PACKAGE.ROLE` that has a `mutant = Mutants()` is read.

This package holds one for each requirement, and the harmless ones. The repository's `tests.faults` holds the others.
"""

import importlib
import importlib.util
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from mse_conform.attach.target import Target

_Factory = TypeVar("_Factory", bound=Callable[..., Any])


@dataclass(frozen=True)
class Mutant:
    name: str
    about: str
    expects: str
    """`fail`, `warn`, or `pass` for a harmless variation."""
    requirement: str | None
    """The requirement whose check is meant to catch it."""
    target: Target
    blind: bool = False
    """Written from the documents, without sight of the checks."""


class Mutants:
    """Decorates anything that `--python` accepts for the role. Its name and docstring describe the mutant."""

    def __init__(self, *, blind: bool = False) -> None:
        self.blind = blind
        self.declared: list[Mutant] = []

    def fails(self, requirement: str) -> Callable[[_Factory], _Factory]:
        return self._expecting("fail", requirement)

    def warns(self, requirement: str) -> Callable[[_Factory], _Factory]:
        return self._expecting("warn", requirement)

    def passes(self) -> Callable[[_Factory], _Factory]:
        return self._expecting("pass", None)

    def _expecting(self, status: str, requirement: str | None) -> Callable[[_Factory], _Factory]:
        def declare(factory: _Factory) -> _Factory:
            name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", "-", factory.__name__).lower()
            target = Target("python", (f"{factory.__module__}:{factory.__qualname__}",))
            about = " ".join((factory.__doc__ or "").split())
            self.declared.append(Mutant(name, about, status, requirement, target, self.blind))
            return factory

        return declare


def mutants_of(role: str, also: str | None = None) -> list[Mutant]:
    """The kit's own, and those of the package `also`."""
    packages = (f"{root}.{role.replace('-', '_')}" for root in (__package__, also) if root)
    return [mutant for name in packages if importlib.util.find_spec(name) for mutant in _declared_in(name)]


def _declared_in(name: str) -> list[Mutant]:
    package = importlib.import_module(name)
    inner = pkgutil.iter_modules(getattr(package, "__path__", []), f"{name}.")
    modules = [package, *(importlib.import_module(module.name) for module in inner)]
    groups = [value for module in modules for value in vars(module).values() if isinstance(value, Mutants)]
    return [mutant for group in groups for mutant in group.declared]
