"""Reference implementations of the protocols in the specs. `Engine` is the MSE core, and `Memory` puts it to use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mse_ref.base.clock import VirtualClock
    from mse_ref.core.api.engine import Engine
    from mse_ref.core.api.results import (
        Arm,
        ArtifactReport,
        Case,
        Change,
        Check,
        Evaluation,
        Guarded,
        Learned,
        Lesson,
        Offer,
        Prepared,
        Repair,
        Run,
        RunResult,
        Settlement,
        Status,
        Ticket,
        Trial,
    )
    from mse_ref.core.errors import MseError
    from mse_ref.memory import Memory, Rule, Turn
    from mse_ref.spec import InputError

__all__ = [
    "Arm",
    "ArtifactReport",
    "Case",
    "Change",
    "Check",
    "Engine",
    "Evaluation",
    "Guarded",
    "InputError",
    "Learned",
    "Lesson",
    "Memory",
    "MseError",
    "Offer",
    "Prepared",
    "Repair",
    "Rule",
    "Run",
    "RunResult",
    "Settlement",
    "Status",
    "Ticket",
    "Trial",
    "Turn",
    "VirtualClock",
]

_HOMES = {"Engine": "core.api.engine", "InputError": "spec", "MseError": "core.errors", "VirtualClock": "base.clock"}
_HOMES |= dict.fromkeys(("Memory", "Rule", "Turn"), "memory")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Lazy, because every part of the package is imported through here, the one-shot core included.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"mse_ref.{_HOMES.get(name, 'core.api.results')}", fromlist=[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
