"""Serving a Python subject of a Harness² role in the child process."""

import inspect
import os
import sys
from pathlib import Path
from typing import Any

from mse_conform.child.binding import Json, Kit, Refusal, describe, find, require_role
from mse_conform.child.coroutines import awaited
from mse_conform.suites.harness2.wire import to_wire
from mse_ref.harness2 import Signal, canonical
from mse_ref.spec import load


class Harness2Binding:
    """The event `NAME` is served by the method `on_NAME`."""

    methods: tuple[str, ...] = ()
    """What marks a ready-made subject, as opposed to a class or factory."""
    role = ""

    def __init__(self, kit: Kit, name: str) -> None:
        self.kit, self.found = kit, find(name)
        self.module = sys.modules.get(Path(name.rpartition(":")[0]).name.removesuffix(".py"))
        self.subject: Any = None
        self._signals: list[Signal] = []
        _warm_up()
        # The kit kills a process and never a machine, so waiting for the disk would show nothing.
        vars(os).update(dict.fromkeys(("fsync", "fdatasync"), lambda descriptor: None))

    def capabilities(self) -> list[str]:
        return []

    def handle(self, method: str, params: Json) -> Any:
        serve = getattr(self, f"on_{method.replace('.', '_')}", None)
        if serve is None:
            raise Refusal("unknown_method", method)
        return to_wire(serve(params))

    def on_cancel(self, params: Json) -> None:
        signals, self._signals = self._signals, []
        for signal in signals:
            signal.cancel()

    def signal(self, params: Json) -> Signal:
        """Takes `cancelled` out of an event's parameters."""
        signal = Signal()
        self._signals.append(signal)
        if params.pop("cancelled", False):
            signal.cancel()
        return signal

    def spare(self, signal: Signal) -> None:
        """Its call is over. Were it cancelled with a later one, a subject could listen to the wrong signal unseen."""
        self._signals = [each for each in self._signals if each is not signal]

    def make(self, start: Json, **offered: Any) -> None:
        """A class or factory gets those of the offered arguments that it names."""
        exported = getattr(self.module, "sample", None)
        sample = start.get("sample", exported if isinstance(exported, dict) else {})
        offered = {"directory": start["home"], **offered, **sample.get("conformance", sample).get("config", {})}
        ready = not inspect.isclass(self.found) and any(hasattr(self.found, name) for name in self.methods)
        if ready or not callable(self.found):
            self.subject = self.found
            self.require_its_role()
            return
        try:
            wanted = inspect.signature(self.found).parameters
            takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in wanted.values())
            self.subject = awaited(self.found(**{key: offered[key] for key in offered if takes_all or key in wanted}))
        except Exception as error:
            offer = f"A class or factory may take these arguments: {', '.join(offered)}"
            raise Refusal("load_failed", f"making the subject raised {describe(error)}. {offer}") from None
        self.require_its_role()

    def require_its_role(self) -> None:
        require_role(self.subject, self.methods, self.role)

    def beside(self, name: str) -> Any:
        """Something optional that the subject, or else its module, offers."""
        return getattr(self.subject, name, getattr(self.module, name, None))

    def declared(self, *fields: str) -> Json:
        """The answer to `start`."""
        sample = self.beside("sample")
        return {
            **{name: getattr(self.subject, name, None) for name in fields},
            "methods": [name for name in self.methods if callable(getattr(self.subject, name, None))],
            "sample": awaited(sample()) if callable(sample) else sample,
        }


def _warm_up() -> None:
    """Each case runs in a fork. What is loaded here is loaded once, and not once for each."""
    spec = load("harness2")
    for name in spec.names("machines"):
        spec.machine(name)
    for name in spec.schemas.names():
        spec.schemas.is_valid(name, None)
        for part in spec.schemas.get(name).get("$defs", ()):
            spec.schemas.is_valid(f"{name}#/$defs/{part}", None)
    spec.schemas.explain("gate", None)
    canonical(0.5)
