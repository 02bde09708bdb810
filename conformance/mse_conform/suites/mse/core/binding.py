"""Serves a Python core in the child process."""

import inspect
from collections.abc import Callable
from threading import Event
from typing import Any

from mse_conform.child.binding import Json, Kit, Refusal, find, require_role
from mse_conform.child.coroutines import awaited

_LIBRARY = ("applyMethod", "guardedAction", "runEvaluation")


class Binding:
    def __init__(self, kit: Kit, name: str) -> None:
        self._kit, self._subject = kit, find(name)
        self._make = getattr(self._subject, "from_config", self._subject)
        if not callable(self._make):
            raise Refusal("no_such_subject", f"{name} is not a class or a function that takes a config")
        if inspect.isclass(self._subject) and not hasattr(self._subject, "from_config"):
            require_role(self._subject, ("call",), "core")
        self._config: Json | None = None
        self._core: Any = None

    def capabilities(self) -> list[str]:
        methods = {"transport": ("answer",), "library": _LIBRARY}
        return [name for name, needed in methods.items() if all(hasattr(self._subject, each) for each in needed)]

    def handle(self, method: str, params: Json) -> Any:
        try:
            return awaited(self._serve(method, params))
        except Exception as error:
            if isinstance(error, Refusal) or not isinstance(code := getattr(error, "code", None), str):
                raise
            return {"ok": False, "code": code}

    def _serve(self, method: str, params: Json) -> Any:
        if method == "start":
            return {}
        if method == "raw":
            return self._subject.answer(params["text"])
        if params["config"] != self._config:
            self._core, self._config = awaited(self._make(dict(params["config"]))), params["config"]
            require_role(self._core, ("call",), "core")
        if method not in _LIBRARY:
            return self._core.call(method, params["input"])
        if method == "applyMethod":
            return self._core.applyMethod(params["input"])
        signal = Event()
        if params.get("aborted"):
            signal.set()
        callback = self._action if method == "guardedAction" else self._runner(signal)
        return getattr(self._core, method)(params["input"], callback, signal)

    def _action(self, rows: Any, identity: Any = None) -> Any:
        return self._kit.call("host.action", {"rows": rows})

    def _runner(self, signal: Event) -> Callable[[Json], Any]:
        def run(job: Json) -> Any:
            answer = self._kit.call("host.runner", {**job, "signal": job.get("signal") is not None})
            if answer.pop("abort", False):
                signal.set()
            return answer

        return run
