"""A request as bytes in, its reply as bytes out. Whatever comes in, one line of JSON goes out."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import IdSource, random_id
from mse_ref.base.js_json import dump, parse_message
from mse_ref.core.core import Core, only_declared_errors
from mse_ref.core.errors import MseError
from mse_ref.core.validator import fault_in
from mse_ref.spec import Json, load

__all__ = ["answer"]

_CORES_KEPT = 16


def answer(request: bytes, *, clock: Clock = system_clock, ids: IdSource = random_id) -> tuple[bytes, int]:
    """What a one-shot `mse-ref` would write for these bytes on its stdin, and its exit code."""
    return Responder(clock, ids).answer(request)


class Responder:
    """Answers one request after another. It keeps its cores, which parse a store only when the file has changed."""

    def __init__(
        self,
        clock: Clock,
        ids: IdSource,
        *,
        requests_may_set_time: bool = False,
        explain: Callable[[MseError], None] = lambda _: None,
    ) -> None:
        """A refusal on the wire is only a code, so `explain` is told the cause."""
        self._clock, self._ids, self._explain = clock, ids, explain
        self._requests_may_set_time = requests_may_set_time
        self._stated_time: int | None = None
        self._cores: dict[str, Core] = {}

    def answer(self, content: bytes) -> tuple[bytes, int]:
        try:
            with only_declared_errors():
                request = _envelope(content)
                self._stated_time = _stated_time(request) if self._requests_may_set_time else None
                return dump(self._core(request["config"]).call(request["op"], request.get("input"))) + b"\n", 0
        except MseError as error:
            self._explain(error)
            return refusal(error), 1

    def _core(self, config: Json) -> Core:
        key = repr(config)
        if key not in self._cores:
            core = Core(config, in_memory=False, clock=self._now, ids=self._ids)
            if len(self._cores) == _CORES_KEPT:
                del self._cores[next(iter(self._cores))]
            self._cores[key] = core
        return self._cores[key]

    def _now(self) -> int:
        return self._clock() if self._stated_time is None else self._stated_time


def refusal(error: MseError) -> bytes:
    return dump({"ok": False, "code": error.code}) + b"\n"


def request_bytes_max() -> int:
    with only_declared_errors():
        return int(load("mse").limits["request_bytes_max"])


def _envelope(content: bytes) -> Json:
    if len(content) > request_bytes_max():
        raise MseError("invalid_request", f"the request exceeds {request_bytes_max()} bytes")
    try:
        request = parse_message(content)
    except (ValueError, RecursionError) as error:
        raise MseError("invalid_request", f"the request is not JSON: {error}") from None
    if not isinstance(request, dict) or not isinstance(request.get("config"), dict):
        raise MseError("invalid_request", "the request must be an object with a config")
    if _depth(request) > (deepest := load("mse").limits["request_depth_max"]):
        raise MseError("invalid_request", f"the request nests deeper than {deepest} levels")
    _require_field(request, "op")
    return request


def _depth(value: Json) -> int:
    depth = 0
    level: list[Any] = [value]
    while level:
        children = (child for parent in level for child in (parent.values() if isinstance(parent, dict) else parent))
        depth, level = depth + 1, [child for child in children if isinstance(child, dict | list)]
    return depth


def _stated_time(request: Json) -> int | None:
    if "now" not in request:
        return None
    return int(_require_field(request, "now"))


def _require_field(request: Json, name: str) -> Any:
    if fault := fault_in(load("mse"), f"envelope#/properties/{name}", request.get(name)):
        raise MseError("invalid_request", f"{name} {fault.cause}")
    return request[name]
