"""Serves a Python experiment runner, with the monitor and lab that come with it."""

import copy
import json
import os
import sys
from collections.abc import Callable
from typing import Any

from mse_conform.child.binding import Json, Refusal, describe
from mse_conform.child.coroutines import awaited
from mse_conform.suites.harness2.binding import Harness2Binding
from mse_conform.suites.harness2.experiment_runner.remote import Adapter, Memory, Model, Source

_WRITING = os.O_WRONLY | os.O_RDWR


class Binding(Harness2Binding):
    role = "experiment-runner"
    methods = ("run",)
    _reports_writes = False

    def handle(self, method: str, params: Json) -> Any:
        try:
            return super().handle(method, params)
        except Exception as error:
            code = getattr(error, "code", None)
            if isinstance(code, str) and not isinstance(error, Refusal):
                raise Refusal(code, describe(error)) from None
            raise

    def on_start(self, params: Json) -> Json:
        self._start = params
        self._monitor: tuple[list[Json], Any] | None = None
        self._disposers: dict[tuple[str, str], Any] = {}
        sys.addaudithook(self._audit)
        self._make_runner()
        if self.subject is self.found or not callable(getattr(self.subject, "run", None)):
            raise Refusal("no_such_subject", "name a class or factory whose product has the method run(job, signal)")
        self._runner = self.subject
        offers = {"monitor": self._part("Monitor"), "lab": self._part("Lab"), "hash": self.beside("artifact_hash")}
        return {name: callable(offered) for name, offered in offers.items()}

    def on_run(self, params: Json) -> Any:
        runner, job = self._make_runner() if params.get("twin") else self._runner, params["job"]
        baseline = copy.deepcopy(job.get("baseline"))
        try:
            return self._reporting(params, lambda signal: runner.run(job, signal))
        finally:
            if job.get("baseline") != baseline:
                self.kit.call("host.changed", {"baseline": job.get("baseline")})

    def on_snapshot(self, params: Json) -> Any:
        if self._monitor is None or self._monitor[0] != params["jobs"]:
            monitor = self._part("Monitor")(self._runner, copy.deepcopy(params["jobs"]), enabled=True)
            self._monitor = (params["jobs"], monitor)
        return awaited(self._monitor[1].snapshot(params["sessionId"]))

    def on_hash(self, params: Json) -> Any:
        return self.beside("artifact_hash")(json.loads(params["json"]))

    def on_lab_open(self, params: Json) -> None:
        model = Model(self.kit, self._start)
        self._lab = self._part("Lab")(self._start["directory"], params["jobs"], model=model, enabled=params["enabled"])

    def on_lab_register(self, params: Json) -> Json:
        if params["kind"] == "source":
            disposer = self._lab.register_source(Source(self.kit, params["id"]))
        else:
            adapter = Adapter(self.kit, self._start)
            adapter.id, adapter.isolated, adapter.memory = params["id"], params["isolated"], self._memory()
            disposer = self._lab.register_adapter(adapter)
        self._disposers[params["kind"], params["id"]] = disposer
        return {"disposer": callable(disposer)}

    def on_lab_dispose(self, params: Json) -> None:
        self._disposers[params["kind"], params["id"]]()

    def on_lab_run(self, params: Json) -> Any:
        return self._reporting(params, lambda signal: self._lab.run(params["sessionId"], params["jobId"], signal))

    def on_lab_snapshot(self, params: Json) -> Any:
        return awaited(self._lab.snapshot(params["sessionId"]))

    def on_lab_close(self, params: Json) -> None:
        awaited(self._lab.close())

    def _make_runner(self) -> Any:
        start = self._start
        ports = {"model": Model(self.kit, start), "adapter": Adapter(self.kit, start), "memory": self._memory()}
        self.make(start, directory=start["directory"], **ports)
        return self.subject

    def _memory(self) -> Memory | None:
        return Memory(self.kit) if self._start["memory"] else None

    def _part(self, name: str) -> Any:
        return self.beside(name) or self.beside(f"create_{name.lower()}")

    def _reporting(self, params: Json, run: Callable[[Any], Any]) -> Any:
        self._reports_writes = params.get("reportWrites", False)
        signal = self.signal(params)
        try:
            return awaited(run(signal))
        finally:
            self.spare(signal)
            self._reports_writes = False

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._reports_writes and (
            event in ("os.rename", "os.remove") or (event == "open" and arguments[2] & _WRITING)
        ):
            path = str(arguments[0])
            if path.startswith(self._start["directory"]):
                self.kit.call("disk.write", {})
