"""`--dsh CHECKOUT`, on the kit's side."""

import json
from dataclasses import replace
from pathlib import Path

from mse_conform.attach.copy import copy_folder
from mse_conform.attach.driven import Driven
from mse_conform.attach.link import Link
from mse_conform.attach.node import node_command
from mse_conform.attach.target import Target
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.adapter.dsh.world import DshWorld
from mse_conform.suites.adapter.model.calls import as_list
from mse_conform.suites.adapter.model.facts import BOUNDS, OPERATIONS
from mse_conform.suites.adapter.model.reader import view_of
from mse_ref.spec import Json

_BRIDGE = "adapters/harness.mjs"
_FACTS = json.dumps({"operations": sorted(OPERATIONS), "reflectionDeadlineMs": BOUNDS["reflection_deadline_ms"]})
_ALWAYS = frozenset({"clock", "steps", "project", "projects", "embedded"})
_PROBE: tuple[Json, ...] = (
    {"do": "turn"},
    {"do": "tool"},
    {"do": "tool", "failed": True},
    {"do": "check", "passed": False},
    {"do": "end"},
    {"do": "wait", "ms": 5000},
)
_OF_THE_ENTRY = ("MSE-REFLECT-01", "MSE-REFLECT-03", "MSE-REFLECT-06")
_OF_A_SESSIONS_END = ("MSE-RETRY-05", "MSE-RETRY-08", "MSE-REFLECT-05", "MSE-SETTLE-09")


def require_checkout(folder: str) -> None:
    if not Path(folder).is_dir():
        raise Trouble(f"no such checkout folder: {folder}")
    if not Path(folder, _BRIDGE).is_file():
        raise Trouble(f"{folder} is not the checkout of a DSH bridge: it has no {_BRIDGE}")


class DshCheckout(Driven):
    def __init__(self, suite: Suite, target: Target) -> None:
        folder = target.value[0]
        require_checkout(folder)
        super().__init__(replace(suite, world=DshWorld), target, ())
        self._greeting: Greeting | None = None
        try:
            driver = node_command(Path(__file__).parent / "driver.mjs")
            self.command = [
                *driver,
                str(copy_folder(folder, self.scratch / "copy")),
                str(Path(folder).resolve()),
                _FACTS,
            ]
        except BaseException:
            self.close()
            raise

    def greet(self) -> Greeting:
        if self._greeting is None:
            self._greeting = self._probe()
        return self._greeting

    def _probe(self) -> Greeting:
        """A bridge's methods tell most of what it can do, and a short case tells the rest."""
        home = self.scratch / "probe"
        home.mkdir()
        link = Link(self, Trace(_ALWAYS | {"checks", "recallStatus"}, {}), lambda: home)
        world = self.suite.world(link, {})
        if not link.trace.named("start")[0].answered:
            raise Trouble(f"loading {_BRIDGE} never finished")
        for step in _PROBE:
            world.do(step)
        found = {str(name) for name in as_list(link.request("capabilities", {}).result)}
        found |= {"reflection"} if link.trace.named("core.reflectionRequest") else set()
        excused: dict[str, tuple[Status, str]] = {}
        if "reflection" in found:
            excused |= dict.fromkeys(_OF_THE_ENTRY, (Status.UNOBSERVABLE, "the kit plays `review`, which does this"))
        if "close" not in found:
            excused |= dict.fromkeys(_OF_A_SESSIONS_END, (Status.NOT_APPLICABLE, "the bridge has no closeSession"))
            if found.isdisjoint({"pause", "dispose"}):
                excused["MSE-REFLECT-02"] = (Status.NOT_APPLICABLE, "nothing can stop the bridge")
        if "recallStatus" in found and "pause" not in found:
            status = link.request("status.recall", {"sessionId": "probe"})
            if not view_of(link.trace).calls_during(status):
                excused["MSE-STATUS-05"] = (Status.NOT_APPLICABLE, "the bridge has no pause, and shows no library")
        link.stop()
        return Greeting(_ALWAYS | found, {"host": "scripted DSH 0.2.1"}, excused=excused)
