"""One package per role. Its `suite` module holds `SUITE`."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mse_conform.runner.suite import Suite

ROLES = ("adapter", "core", "task-adapter", "memory-port", "source", "experiment-runner", "evolution")


def suite_for(role: str) -> Suite:
    if role not in ROLES:
        from mse_conform.runner.trouble import Trouble
        from mse_ref.spec.schemas import nearest

        raise Trouble(f"{role!r} is not a role; {nearest(role, ROLES)}")
    suite: Suite = importlib.import_module(f"{__name__}.{role.replace('-', '_')}.suite").SUITE
    return suite
