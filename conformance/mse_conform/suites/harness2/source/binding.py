"""Serves a Python source."""

import sys
from typing import Any

from mse_conform.child.binding import Json
from mse_conform.child.coroutines import awaited
from mse_conform.suites.harness2.binding import Harness2Binding

_AUDITED = {"socket.connect": "connection", "subprocess.Popen": "process", "os.system": "process"}


class Engine:
    """The engine that the kit plays, for a source that is made by a class or factory."""

    def __init__(self, heading: Json, jobs: list[Json]) -> None:
        self.heading, self.jobs = heading, jobs
        self.effects: list[str] = []

    def snapshot(self, session_id: str | None = None) -> Json:
        self.effects.append("engine.snapshot")
        return {**self.heading, "jobs": self.jobs}

    def run(self, *arguments: Any) -> None:
        self.effects.append("engine.run")


class Binding(Harness2Binding):
    role = "source"
    methods = ("snapshot",)

    def on_start(self, params: Json) -> Json:
        self._engine = Engine(params["engine"], params["jobs"])
        sys.addaudithook(self._audit)
        self.make(params, session_id=params["sessionId"], monitor=self._engine)
        return self.declared("id")

    def on_engine(self, params: Json) -> None:
        self._engine.jobs = params["jobs"]

    def on_snapshot(self, params: Json) -> Any:
        return awaited(self.subject.snapshot(params["sessionId"]))

    def on_effects(self, params: Json) -> list[str]:
        effects, self._engine.effects = self._engine.effects, []
        return effects

    def _audit(self, event: str, arguments: object) -> None:
        if event in _AUDITED:
            self._engine.effects.append(_AUDITED[event])
