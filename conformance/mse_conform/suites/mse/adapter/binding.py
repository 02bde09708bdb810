"""Serves an adapter written in Python: any object with the reference bridge's method names."""

import inspect
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from mse_conform.child.binding import Json, Kit, Refusal, describe, find, require_role
from mse_conform.child.coroutines import awaited, is_asynchronous, on_the_loop
from mse_conform.child.lock_holder import LockHolder, is_reentrant
from mse_conform.suites.mse.adapter import engine_tap

_METHODS = {
    "turn.start": "start_turn",
    "turn.step": "start_step",
    "request.start": "start_request",
    "request.end": "end_request",
    "tool.result": "tool_result",
    "check": "verification",
    "artifact": "verify_artifact",
    "turn.end": "end_turn",
    "session.end": "end_session",
    "session.rotate": "rotate_session",
    "dispose": "dispose",
    "status.settlements": "settlement_status",
    "status.recall": "recall_status",
    "view": "command",
    "details": "details",
    "trial": "run_trial",
}
_CAPABILITIES = {
    "steps": "start_step",
    "rotation": "rotate_session",
    "checks": "verification",
    "artifacts": "verify_artifact",
    "pause": "set_enabled",
    "close": "close_session",
    "dispose": "dispose",
    "trials": "run_trial",
    "settlementStatus": "settlement_status",
    "recallStatus": "recall_status",
    "commands": "command",
    "details": "details",
}
_OF_EVERY_ADAPTER = ("start_turn", "start_request", "end_request", "end_turn", "end_session")
_CAPITAL = re.compile("(?=[A-Z])")


class AdapterBinding:
    def __init__(self, kit: Kit, name: str) -> None:
        engine_tap.install(kit)
        self._kit, self._factory = kit, find(name)
        if not callable(self._factory):
            raise Refusal("no_such_subject", f"{name} is not a class or a function that takes a core")
        self._is_asynchronous = is_asynchronous(self._factory)
        self._legacy = False
        self._holder, self._abort = LockHolder(), threading.Event()
        for function in (self._factory, *(getattr(self._factory, name, _nothing) for name in _METHODS.values())):
            with suppress(TypeError, ValueError):  # Read before the forks, so that no case pays for it again.
                _takes(function, "")

    def capabilities(self) -> list[str]:
        adapter = self._make({})
        found = [name for name, method in _CAPABILITIES.items() if callable(getattr(adapter, method, None))]
        options = {"environment": "environment_id", "legacy": "permitted", "reflection": "model"}
        found += [
            name
            for name, option in options.items()
            if _takes(self._factory, option, by_name=not inspect.isclass(self._factory))
        ]
        found += ["project", "projects"] * _takes(getattr(adapter, "start_turn", _nothing), "project_key")
        # The loop's thread is not the one that would hold the lock.
        found += ["lock"] * (not self._is_asynchronous and is_reentrant(getattr(adapter, "lock", None)))
        return [*found, "clock", "timeouts", "overlaps"]

    def handle(self, method: str, params: Json) -> Any:
        arguments = {_snake_case(name): value for name, value in params.items()}
        if method == "start":
            self._adapter = self._make(params)
        elif method == "legacy":
            self._legacy = params["present"]
        elif method in ("pause", "resume"):
            self._run(lambda: self._adapter.set_enabled(method == "resume"))
        elif method == "lock.hold":
            return self._holder.hold(self._adapter.lock)
        elif method == "lock.release":
            self._holder.release()
        elif method == "trial.abort":
            self._abort.set()
        elif method in _METHODS:
            return self._forward(method, arguments)
        return None

    def _forward(self, method: str, arguments: Json) -> Any:
        name = "close_session" if arguments.get("reason") == "closed" else _METHODS[method]
        if method == "session.end" and not hasattr(self._adapter, name):
            name = "close_session"
        if method == "trial":
            self._abort = arguments["signal"] = threading.Event()
        result = self._run(lambda: _call_with_what_it_takes(getattr(self._adapter, name, _nothing), arguments))
        if method in ("turn.start", "turn.step"):
            return result if isinstance(result, dict) else {"context": result}
        return None if method.startswith(("request.", "session.", "turn.", "tool.", "dispose")) else result

    def _make(self, params: Json) -> Any:
        self._legacy = params.get("legacy", False)
        options = {
            "environment_id": params.get("environmentId"),
            "model": self._model,
            "permitted": lambda: not self._legacy,
        }
        taken = {name: value for name, value in options.items() if _takes(self._factory, name)}
        try:
            adapter = self._run(lambda: self._factory(self._core, **taken))
        except Exception as error:
            self._require_an_adapters_factory(taken)
            raise Refusal("load_failed", f"making the adapter raised {describe(error)}") from None
        if adapter is None:
            raise Refusal(
                "cannot_judge", "the function returned nothing; name a class or function that makes an adapter"
            )
        require_role(adapter, _OF_EVERY_ADAPTER, "adapter")
        self._is_asynchronous |= is_asynchronous(type(adapter))
        return adapter

    def _require_an_adapters_factory(self, options: Json) -> None:
        require_role(self._factory, _OF_EVERY_ADAPTER, "adapter")
        try:
            inspect.signature(self._factory).bind(self._core, **options)
        except TypeError as error:
            advice = "name a class or function that takes the core alone, or the subject's own role"
            raise Refusal(
                "cannot_judge", f"an adapter is made as NAME(core), and this gives: {error}; {advice}"
            ) from None

    def _run(self, work: Callable[[], Any]) -> Any:
        return on_the_loop(work) if self._is_asynchronous else awaited(work())

    def _core(self, op: str, input: Json, timeout: float | None = None) -> Any:
        return self._kit.call(f"core.{op}", input, timeout)

    def _model(self, request: Json, timeout: float | None = None) -> Any:
        return self._kit.call("model.complete", request, timeout)


def _call_with_what_it_takes(function: Callable[..., Any], arguments: Json) -> Any:
    names, open_ended = _parameters(getattr(function, "__func__", function))
    return function(**{name: value for name, value in arguments.items() if open_ended or name in names})


def _takes(function: Callable[..., Any], name: str, by_name: bool = False) -> bool:
    names, open_ended = _parameters(getattr(function, "__func__", function))
    return name in names or (open_ended and not by_name)


@cache
def _parameters(function: Callable[..., Any]) -> tuple[frozenset[str], bool]:
    """Their names, and whether any other keyword is taken too."""
    parameters = inspect.signature(function).parameters
    return frozenset(parameters), any(each.kind is each.VAR_KEYWORD for each in parameters.values())


@cache
def _snake_case(name: str) -> str:
    return _CAPITAL.sub("_", name).lower()


def _nothing() -> None:
    return None
