"""Declaring mutants. Every module of `mse_conform.mutants.ROLE` that has a `mutant = Mutants()` is read."""

import importlib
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


def mutants_of(role: str) -> list[Mutant]:
    package = importlib.import_module(f"mse_conform.mutants.{role.replace('-', '_')}")
    inner = pkgutil.iter_modules(getattr(package, "__path__", []), f"{package.__name__}.")
    modules = [package, *(importlib.import_module(module.name) for module in inner)]
    found = [getattr(module, "mutant", None) for module in modules]
    return [mutant for group in found if isinstance(group, Mutants) for mutant in group.declared]
