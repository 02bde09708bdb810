"""Checks: functions from a role's view of a trace to observations, each citing one requirement."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from mse_conform.runner.trace import Exchange


class Observation(NamedTuple):
    """One occasion on which a requirement could have been broken."""

    held: bool
    at: Exchange | None
    otherwise: str
    cause: str = ""
    fix: str = ""
    waiver: str = ""


def expect(held: object, *, at: Exchange | None, otherwise: str, cause: str = "", fix: str = "") -> Observation:
    """`cause` names the defect in a few fixed words, and `fix` stands in for the requirement's.

    Breaches that name one cause are one finding, whatever they break. Those that name two are two, unless the same
    lines of the subject break one requirement in both ways. Without a name, the wording of `otherwise` serves, less
    its numbers and quoted values.
    """
    return Observation(bool(held), at, otherwise, cause, fix)


def expect_none(breaches: Iterable[Exchange], *, otherwise: str, **named: str) -> Observation:
    """One occasion, which is broken at the first of `breaches`."""
    first = next(iter(breaches), None)
    return expect(first is None, at=first, otherwise=otherwise, **named)


def waived(name: str) -> Observation:
    """A duty went unpaid, and the spec's waiver of that name excuses it. It is counted, and exercises nothing."""
    return Observation(True, None, "", waiver=name)


Check = Callable[[Any], Iterable[Observation]]
_AnyCheck = TypeVar("_AnyCheck", bound=Check)


class Checks:
    """A module's checks. Name the instance `checks`, and decorate each function with `@checks("ID")`."""

    def __init__(self) -> None:
        self.cited: list[tuple[str, Check]] = []

    def __call__(self, requirement: str) -> Callable[[_AnyCheck], _AnyCheck]:
        def register(check: _AnyCheck) -> _AnyCheck:
            self.cited.append((requirement, check))
            return check

        return register


def checks_in(name: str) -> list[tuple[str, Check]]:
    """The checks of a module, or of every module in a package."""
    top = importlib.import_module(name)
    inner = pkgutil.iter_modules(getattr(top, "__path__", []), f"{name}.")
    modules = [top, *(importlib.import_module(module.name) for module in inner)]
    found = [getattr(module, "checks", None) for module in modules]
    return [cited for checks in found if isinstance(checks, Checks) for cited in checks.cited]
