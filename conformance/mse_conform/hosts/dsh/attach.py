"""`--dsh CHECKOUT`, on the kit's side."""

import json
from dataclasses import replace
from pathlib import Path

from mse_conform.attach.copy import copy_folder
from mse_conform.attach.driven import Driven
from mse_conform.attach.node import node_command
from mse_conform.attach.target import Target
from mse_conform.hosts.dsh.probe import probe
from mse_conform.hosts.dsh.world import DshWorld
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.adapter.model.facts import BOUNDS, OPERATIONS

_BRIDGE = "adapters/harness.mjs"
_FACTS = {"operations": sorted(OPERATIONS), "reflectionDeadlineMs": BOUNDS["reflection_deadline_ms"]}


def require_checkout(folder: str) -> None:
    if not Path(folder).is_dir():
        raise Trouble(f"no such checkout folder: {folder}")
    if not Path(folder, _BRIDGE).is_file():
        raise Trouble(f"{folder} is not the checkout of a DSH bridge: it has no {_BRIDGE}")


class Scripted(Driven):
    def __init__(self, suite: Suite, target: Target) -> None:
        folder = target.value[0]
        require_checkout(folder)
        super().__init__(replace(suite, world=DshWorld), target, ())
        self._greeting: Greeting | None = None
        try:
            self._driver = node_command(Path(__file__).parent / "driver.mjs")
            self._driver += [str(copy_folder(folder, self.scratch / "copy")), str(Path(folder).resolve())]
        except BaseException:
            self.close()
            raise
        self._pass_turn_ids(as_text=False)

    def greet(self) -> Greeting:
        if self._greeting is None:
            greeting, refused = probe(self)
            if refused:  # DSH numbers its turns and the core names them, so a bridge's own methods may take either.
                self._pass_turn_ids(as_text=True)
                if probe(self).refused_a_check:
                    self._pass_turn_ids(as_text=False)
            self._greeting = greeting
        return self._greeting

    def _pass_turn_ids(self, as_text: bool) -> None:
        self._drop()
        self.command = [*self._driver, json.dumps({**_FACTS, "textTurnIds": as_text})]
