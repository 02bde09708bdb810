"""One package per role, grouped by protocol. Its `suite` module holds `SUITE`."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mse_conform.runner.suite import Suite

PACKAGES = {
    "adapter": "mse.adapter",
    "core": "mse.core",
    "memory-plugin": "memory.plugin",
    "task-adapter": "harness2.task_adapter",
    "memory-port": "harness2.memory_port",
    "source": "harness2.source",
    "experiment-runner": "harness2.experiment_runner",
    "evolution": "evolution",
}
ROLES = tuple(PACKAGES)


def suite_for(role: str) -> Suite:
    if role not in PACKAGES:
        from mse_conform.runner.trouble import Trouble
        from mse_ref.spec.schemas import nearest

        raise Trouble(f"{role!r} is not a role; {nearest(role, ROLES)}")
    suite: Suite = importlib.import_module(f"{__name__}.{PACKAGES[role]}.suite").SUITE
    return suite
