"""In the child: an engine that the subject imports asks the kit, as a core in another process would."""

import os
from collections.abc import Callable
from typing import Any

from mse_conform.child.binding import Json, Kit
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError


def install(kit: Kit, placed: Callable[[Json], Json] = dict) -> None:
    """`placed` gives a config as it would be in the real host."""
    make = Core.__init__

    def remember(core: Any, config: Json, **options: Any) -> None:
        make(core, config, **options)
        # What is kept in memory belongs to this process, and is gone after a restart.
        root = {"stateRoot": f"/memory-of-process/{os.getpid()}"} if options.get("in_memory") else {}
        core.tapped_config = {**config, **root}

    def call(core: Any, op: str, request: Json | None) -> Any:
        if not isinstance(request, dict | None):
            raise MseError("invalid_input", "input must be an object")
        wire = {"config": placed(core.tapped_config), "imported": True}
        reply = kit.call(f"core.{op}", {**(request or {}), "$wire": wire})
        if not reply["ok"]:
            raise MseError(reply["code"])
        return reply

    Core.__init__, Core.call = remember, call  # type: ignore[method-assign, assignment]
