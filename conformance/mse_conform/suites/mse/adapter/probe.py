"""One short case before the run shows what an adapter does, so that a fault cannot hide a capability."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from mse_conform.attach.driven import Driven, python_command
from mse_conform.attach.link import Link
from mse_conform.attach.target import Target
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace
from mse_conform.suites.mse.adapter.model.calls import is_imported
from mse_ref.spec import Json

# Whatever an adapter may take as its reason to reflect: a failure, a pass, much work, or a session's end.
_STEPS: tuple[Json, ...] = (
    {"do": "turn"},
    {"do": "tool"},
    {"do": "tool", "failed": True},
    {"do": "check", "passed": False},
    {"do": "end"},
    {"do": "wait", "ms": 60_000},
    {"do": "turn", "wording": "rule"},
    *[{"do": "tool"}] * 5,
    {"do": "check"},
    {"do": "end"},
    {"do": "wait", "ms": 60_000},
    {"do": "session-end"},
    {"do": "wait"},
    {"do": "restart", "project": "/work/probe"},
    {"do": "turn"},
    {"do": "end"},
)
_OF_THE_MODEL = ("MSE-REFLECT-01", "MSE-REFLECT-03", "MSE-REFLECT-05", "MSE-REFLECT-06")
_OF_A_BAD_OFFER = ("MSE-CONTEXT-04", "MSE-ADOPT-07")


def probe(subject: Driven, capabilities: frozenset[str], between: Callable[[Link], object] = id) -> Trace:
    """`between` is called before each step."""
    home = Path(tempfile.mkdtemp(dir=subject.scratch))
    link = Link(subject, Trace(capabilities, {}), lambda: home)
    world = subject.suite.world(link, {"environment": "probe"})
    for step in _STEPS:
        between(link)
        world.do(step)
    link.stop()
    return link.trace


def as_shown(greeting: Greeting, trace: Trace) -> Greeting:
    """With the capability that the probe brought out, and less what it showed cannot be judged."""
    tickets, models = trace.named("core.reflectionRequest"), trace.named("model.complete")
    prepares, excused, left_out = trace.named("core.prepare"), dict(greeting.excused or {}), greeting.left_out
    if tickets and not models:
        why = "its reflections ask no model of the kit's, so what they do with an answer was not judged"
        excused |= dict.fromkeys(_OF_THE_MODEL, (Status.OUT_OF_SCOPE, why))
        left_out += (why,)
    if prepares and all(map(is_imported, prepares)):
        excused |= dict.fromkeys(_OF_A_BAD_OFFER, (Status.NOT_APPLICABLE, "an imported engine makes no such offer"))
    capabilities = greeting.capabilities | ({"reflection"} if tickets or models else set())
    return greeting._replace(capabilities=capabilities, excused=excused, left_out=left_out)


class Declared(Driven):
    """A class or a driver, which says itself what it can do."""

    def __init__(self, suite: Suite, target: Target) -> None:
        is_class = target.kind == "python"
        super().__init__(suite, target, python_command(suite.binding, *target.value) if is_class else target.value)
        self._greeting: Greeting | None = None

    def greet(self) -> Greeting:
        if self._greeting is None:
            said = super().greet()
            self._greeting = as_shown(said, probe(self, said.capabilities)) if "clock" in said.capabilities else said
        return self._greeting
