"""Serves a Python memory port."""

from typing import Any

from mse_conform.child.binding import Json
from mse_conform.child.coroutines import awaited
from mse_conform.suites.harness2.binding import Harness2Binding


class Binding(Harness2Binding):
    role = "memory-port"
    methods = ("recall", "remember")

    def on_start(self, params: Json) -> Json:
        self.make(params)
        return {**self.declared(), "stored": callable(self.beside("stored"))}

    def require_its_role(self) -> None:
        if not hasattr(self.subject, "recall"):
            self.subject = getattr(self.subject, "memory", self.subject)
        super().require_its_role()

    def on_recall(self, params: Json) -> Any:
        signal = self.signal(params)
        return awaited(self.subject.recall(params, signal))

    def on_remember(self, params: Json) -> None:
        signal = self.signal(params)
        params.pop("withNext", None)
        awaited(self.subject.remember(params, signal))

    def on_stored(self, params: Json) -> Any:
        return awaited(self.beside("stored")())
