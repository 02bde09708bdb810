"""Attaching a Harness² subject, with its sample and its surroundings."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mse_conform.attach.driven import Driven, python_command
from mse_conform.attach.link import Link
from mse_conform.attach.node import module_arguments, node_command
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.runner.suite import Greeting, Subject, Suite, World
from mse_conform.runner.trace import Trace
from mse_conform.suites.harness2.methods import mark_missing_methods
from mse_conform.suites.harness2.reading import fields
from mse_conform.suites.harness2.surroundings import DecoyModel, Surroundings
from mse_ref.spec import Json, strict_yaml


@dataclass(frozen=True)
class Attacher:
    world: Callable[[Link, Json, Surroundings], World]
    discover: Callable[[Trace], Iterable[str]]
    """The capabilities that a first short case shows, beyond those that the answer to `start` sets to true."""
    first_steps: tuple[Json, ...] = ()

    def __call__(self, suite: Suite, target: Target) -> Subject:
        return _Surrounded(suite, target, self)

    @property
    def ways(self) -> dict[str, "Attacher"]:
        return dict.fromkeys(("reference", "python", "node", "command", "driver"), self)


class _Surrounded(Driven):
    def __init__(self, suite: Suite, target: Target, attacher: Attacher) -> None:
        self._attacher, self._around = attacher, Surroundings(_read_sample(suite, target))
        self._greeting: Greeting | None = None
        super().__init__(suite, target, _command(suite, target))
        self._decoy = DecoyModel(self._around.model_requests)
        (self.scratch / "tmp").mkdir()
        planted = {**self._decoy.environment, "TMPDIR": str(self.scratch / "tmp")}
        self.target = replace(target, environment=(*planted.items(), *target.environment))
        self.suite = replace(suite, world=partial(_world, attacher, self._around))

    def greet(self) -> Greeting:
        if self._greeting is None:
            self._greeting = hello = super().greet()
            trace = self.play(Case("discovery", self._attacher.first_steps))
            declared = fields(trace.named("start")[0].result)
            found = {name for name in self.suite.capabilities if declared.get(name) is True}
            found.update(self._attacher.discover(trace))
            self._greeting = hello._replace(capabilities=hello.capabilities | found)
        return self._greeting

    def play(self, case: Case) -> Trace:
        # The reference keeps nothing outside a case's folder, and its traces must come out the same every time.
        self._around.salt = "" if self.target.kind == "reference" else secrets.token_hex(4)
        trace = super().play(case)
        mark_missing_methods(trace)
        return trace

    def close(self) -> None:
        super().close()
        self._decoy.close()


def _world(attacher: Attacher, around: Surroundings, link: Link, setup: Json) -> World:
    return attacher.world(link, setup, around)


def _command(suite: Suite, target: Target) -> Sequence[str]:
    if target.kind in ("reference", "python"):
        return python_command(suite.binding, *(target.value or [suite.reference]))
    if target.kind == "node":
        driver = Path(__file__).parent / "node" / "driver.mjs"
        return node_command(driver, suite.role, *module_arguments(target.value[0]))
    return target.value


def _read_sample(suite: Suite, target: Target) -> Json | None:
    if target.sample is None:
        return None
    document = strict_yaml.read(Path(target.sample))
    suite.spec.schemas.require(f"{suite.role}.sample", document)
    sample: Json = document.value
    return sample
