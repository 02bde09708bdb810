"""`--hermes PLUGIN_DIR`, on the kit's side."""

import compileall
from pathlib import Path

from mse_conform.attach.copy import copy_folder
from mse_conform.attach.driven import Driven, python_command
from mse_conform.attach.link import Link
from mse_conform.attach.target import Target
from mse_conform.hosts import profile
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.suites.adapter.model.calls import as_list
from mse_conform.suites.adapter.model.reader import view_of
from mse_ref.spec import Json

_ALWAYS = frozenset({"clock", "timeouts", "overlaps", "environment", "config", "rotation"})
_PROBED = frozenset({"project", "reflection", "checks"})
_PROBE: tuple[Json, ...] = (
    {"do": "turn"},
    {"do": "tool"},
    {"do": "tool", "failed": True},
    {"do": "check", "passed": False},
    {"do": "end"},
    {"do": "wait"},
    {"do": "restart", "project": "/work/probe"},
    {"do": "turn"},
    {"do": "end"},
)


def copy_plugin(folder: str, into: Path) -> Path:
    source = Path(folder)
    if not source.is_dir():
        raise Trouble(f"no such plugin folder: {folder}")
    if not (source / "__init__.py").is_file():
        if any((source / name).is_file() for name in ("plugin.yaml", "plugin.yml")):
            raise LoadFailed(f"{folder} has no __init__.py, so Hermes finds no register function")
        raise Trouble(f"{folder} is not a Hermes plugin: it has neither __init__.py nor plugin.yaml")
    return copy_folder(folder, into)


class Scripted(Driven):
    def __init__(self, suite: Suite, target: Target) -> None:
        super().__init__(suite, target, ())
        self._greeting: Greeting | None = None
        try:
            copy = copy_plugin(target.value[0], self.scratch / "hermes" / "plugins")
        except BaseException:
            self.close()
            raise
        compileall.compile_dir(copy, quiet=2)  # Each case imports it afresh.
        self.command = python_command(f"{__package__}.binding:HermesBinding", str(copy), target.value[0])

    def greet(self) -> Greeting:
        if self._greeting is None:
            self._greeting = Greeting(self._probe(), {"host": f"scripted {profile('hermes').label}"})
        return self._greeting

    def _probe(self) -> frozenset[str]:
        """A plugin declares nothing, so a short case shows what it can do."""
        home = self.scratch / "probe"
        home.mkdir()
        link = Link(self, Trace(_ALWAYS | _PROBED, {}), lambda: home)
        world = self.suite.world(link, {})
        for step in _PROBE:
            world.do(step)
        found = {str(name) for name in as_list(link.request("capabilities", {}).result)}
        link.stop()
        view = view_of(link.trace)
        keys = {repr(call.input.get("projectKey")) for call in view.calls if call.op == "prepare"}
        found |= {"project"} if len(keys) > 1 else set()
        found |= {"reflection"} if link.trace.named("model.complete") else set()
        return _ALWAYS | found
