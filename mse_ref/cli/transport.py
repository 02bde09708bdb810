"""Requests as bytes in, replies as bytes out. Whatever comes in, one JSON line goes out."""

import sys
from typing import Any, BinaryIO

from mse_ref.base.clock import system_clock
from mse_ref.base.ids import random_id
from mse_ref.base.js_json import dump, parse_message
from mse_ref.core.core import OPERATIONS, Core, only_declared_errors
from mse_ref.core.errors import MseError
from mse_ref.core.fields import is_integer
from mse_ref.spec import Json, load

_LIBRARY_ONLY = ("inspect",)
_CORES_KEPT = 16


class Transport:
    def __init__(self, requests: BinaryIO, replies: BinaryIO, frozen_now: int | None) -> None:
        self._requests, self._replies = requests, replies
        self._frozen_now = self._now = frozen_now
        self._cores: dict[str, Core] = {}

    def answer_once(self) -> int:
        try:
            return 0 if self._answer(self._requests.read(_limit("request_bytes_max") + 1)) else 1
        except MseError as error:
            self._refuse(error)
            return 1

    def serve(self) -> int:
        try:
            room = _limit("request_bytes_max") + len(b"\r\n")
        except MseError as error:
            self._refuse(error)
            return 1
        while line := self._requests.readline(room):
            request = line.removesuffix(b"\n").removesuffix(b"\r")
            if request.strip() or len(request) == room:
                self._answer(request, may_set_time=True)
            while len(line) == room and not line.endswith(b"\n"):  # The rest of an oversized line.
                line = self._requests.readline(room)
        return 0

    def _answer(self, content: bytes, *, may_set_time: bool = False) -> bool:
        try:
            with only_declared_errors():
                request = _envelope(content)
                self._now = _stated_time(request) if may_set_time and "now" in request else self._frozen_now
                reply = dump(self._core(request["config"]).call(request["op"], request.get("input")))
        except MseError as error:
            self._refuse(error)
            return False
        self._send(reply)
        return True

    def _core(self, config: Json) -> Core:
        """A kept core parses its store only when the file has changed."""
        key = repr(config)
        if key not in self._cores:
            if len(self._cores) == _CORES_KEPT:
                del self._cores[next(iter(self._cores))]
            self._cores[key] = Core(config, in_memory=False, clock=self._clock, ids=random_id)
        return self._cores[key]

    def _clock(self) -> int:
        return system_clock() if self._now is None else self._now

    def _refuse(self, error: MseError) -> None:
        # A bridge may never drain stderr, so ordinary refusals are explained only to a person.
        if error.code in ("internal_error", "spec_mismatch") or sys.stderr.isatty():
            print(f"mse-ref: {str(error)!r}", file=sys.stderr)
        self._send(dump({"ok": False, "code": error.code}))

    def _send(self, reply: bytes) -> None:
        self._replies.write(reply + b"\n")
        self._replies.flush()


def _envelope(content: bytes) -> Json:
    if len(content) > _limit("request_bytes_max"):
        raise MseError("invalid_request", f"the request exceeds {_limit('request_bytes_max')} bytes")
    try:
        request = parse_message(content)
    except (ValueError, RecursionError) as error:
        raise MseError("invalid_request", f"the request is not JSON: {error}") from None
    if not isinstance(request, dict) or not isinstance(request.get("config"), dict):
        raise MseError("invalid_request", "the request must be an object with a config")
    if _depth(request) > _limit("request_depth_max"):
        raise MseError("invalid_request", f"the request nests deeper than {_limit('request_depth_max')} levels")
    served = [op for op in OPERATIONS if op not in _LIBRARY_ONLY]
    if request.get("op") not in served:
        raise MseError("invalid_request", f"op must be one of {', '.join(served)}")
    return request


def _depth(value: Json) -> int:
    depth = 0
    level: list[Any] = [value]
    while level:
        children = (child for parent in level for child in (parent.values() if isinstance(parent, dict) else parent))
        depth, level = depth + 1, [child for child in children if isinstance(child, dict | list)]
    return depth


def _stated_time(request: Json) -> int:
    if not is_integer(now := request["now"], 0):
        raise MseError("invalid_request", "now must be a time in epoch milliseconds")
    return now


def _limit(name: str) -> int:
    with only_declared_errors():
        return int(load("mse").limits[name])
