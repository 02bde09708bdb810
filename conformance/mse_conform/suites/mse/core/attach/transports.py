"""Cores that need no driver: the kit turns driver frames into their own requests."""

import json
import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from mse_conform.attach.channel import too_deep
from mse_conform.attach.process import Process
from mse_conform.runner.trouble import Hung, Trouble
from mse_conform.suites.mse.core.model.naming import EXIT_KEY, compact
from mse_ref.spec import Json

NODE_CLOCK = Path(__file__).with_name("clock.cjs")


class _Transport:
    capabilities: tuple[str, ...] = ("transport",)

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], timeout: float) -> None:
        self._command, self._environment, self._timeout = command, environment, timeout

    def exchange(self, frame: Json) -> list[Json]:
        answers = [{"id": frame["id"], **self._outcome(frame["method"], frame)}] if "method" in frame else []
        return [*answers, {"idle": True}]

    def stop(self) -> None:
        pass

    def _outcome(self, method: str, frame: Json) -> Json:
        if method == "hello":
            return {"result": {"version": 1, "capabilities": list(self.capabilities)}}
        if method in ("start", "stop"):
            self.stop()
            return {"result": {}}
        try:
            return self._ask(method, frame["params"], frame["now"])
        except Hung as hung:
            raise Hung(f"no reply came within {self._timeout:g} s (see --timeout): {hung}") from None

    def _ask(self, op: str, params: Json, now: int) -> Json:
        raise NotImplementedError


class OneShot(_Transport):
    """A process for each request, with its clock in MSE_NOW_MS."""

    capabilities = ("transport", "exit_status")

    def _ask(self, op: str, params: Json, now: int) -> Json:
        preload = f"--require {json.dumps(os.fspath(NODE_CLOCK), ensure_ascii=False)}"
        clock = {"MSE_NOW_MS": str(now), "NODE_OPTIONS": f"{self._environment.get('NODE_OPTIONS', '')} {preload}"}
        process = Process(self._command, {**self._environment, **clock})
        try:
            output, status, fate = process.converse(_request(op, params), time.monotonic() + self._timeout)
        finally:
            process.stop()
        reply = _reply(output) if status >= 0 else None
        if reply is None:
            return _crash(f"it wrote {_quote(output)} and {fate}")
        return {"result": {**reply, EXIT_KEY: status}}


class Server(_Transport):
    """One process for many requests, a line each, with its clock in the request's `now`."""

    _process: Process | None = None

    def stop(self) -> None:
        if self._process is not None:
            self._process.stop()
        self._process = None

    def _ask(self, op: str, params: Json, now: int) -> Json:
        self._process = self._process or Process(self._command, self._environment)
        self._process.write(_request(op, params if op == "raw" else {**params, "now": now}) + b"\n")
        try:
            line = self._process.read_line(time.monotonic() + self._timeout)
        except Hung:
            raise
        except Trouble as ended:
            self.stop()
            return _crash(str(ended))
        if (reply := _reply(line)) is None:
            self.stop()
            return _crash(f"it wrote {_quote(line)}")
        return {"result": reply}


def _request(op: str, params: Json) -> bytes:
    text = params["text"] if op == "raw" else compact({"op": op, **params})
    # A lone surrogate has no UTF-8 form, and its backslash form is its JSON escape.
    return str(text).encode(errors="backslashreplace")


def _reply(output: bytes) -> Json | None:
    try:
        reply = json.loads(output, parse_constant=int)  # int refuses NaN and Infinity, which are not JSON.
    except (ValueError, RecursionError):
        return None
    return reply if isinstance(reply, dict) and not too_deep(reply, output) else None


def _crash(message: str) -> Json:
    return {"error": {"code": "no_reply", "message": message}}


def _quote(output: bytes) -> str:
    return repr(output[:200].decode(errors="replace")) if output else "nothing"
