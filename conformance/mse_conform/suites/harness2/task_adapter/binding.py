"""Serves a Python task adapter."""

from typing import Any

from mse_conform.child.binding import Json
from mse_conform.child.coroutines import awaited
from mse_conform.suites.harness2.binding import Harness2Binding


class Binding(Harness2Binding):
    role = "task-adapter"
    methods = ("validate", "execute", "compare")

    def on_start(self, params: Json) -> Json:
        self.make(params)
        return self.declared("id", "version", "isolated")

    def on_validate(self, params: Json) -> Any:
        return self.subject.validate(params["files"])

    def on_execute(self, params: Json) -> Any:
        signal = self.signal(params)
        return awaited(self.subject.execute(params, signal))

    def on_compare(self, params: Json) -> Any:
        return self.subject.compare(params)
