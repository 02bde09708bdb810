"""A core port for unit tests of a bridge: it records calls, and goes wrong on request."""

import copy
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mse_ref import Engine, MseError
from mse_ref.base.clock import VirtualClock
from mse_ref.spec import Json, load
from mse_ref.spec.schemas import nearest

_Behaviour = Callable[[Callable[[], Json]], Any]
"""Is handed the real call, which it may or may not make, and gives the reply."""


@dataclass(frozen=True)
class CoreCall:
    op: str
    input: Json
    reply: Any
    at: int


@dataclass
class _Fault:
    op: str
    left: int | None
    behave: _Behaviour


class FaultyCore:
    """Faults on one op take effect in the order given. `times=None` means from now on."""

    def __init__(self, engine: Engine, clock: VirtualClock) -> None:
        self.calls: list[CoreCall] = []
        self._engine, self._clock = engine, clock
        self._faults: list[_Fault] = []
        self._lock = threading.Lock()

    def __call__(self, op: str, input: Json | None = None, timeout: float | None = None) -> Any:
        """The reply as it is on the wire: a refusal is `{"ok": False, "code": ...}`. `timeout` is in seconds."""
        sent, at = copy.deepcopy(input or {}), self._clock()
        with self._lock:
            fault = next((fault for fault in self._faults if fault.op == op and fault.left != 0), None)
            if fault and fault.left:
                fault.left -= 1
            reply = fault.behave(lambda: self._real(op, sent)) if fault else self._real(op, sent)
            if timeout is not None and self._clock() - at > timeout * 1000:
                reply = {"ok": False, "code": "timeout"}
            self.calls.append(CoreCall(op, sent, copy.deepcopy(reply), at))
        return reply

    def fail(self, op: str, code: str = "lock_busy", *, times: int | None = 1) -> None:
        """Refuse the call, and write nothing."""
        if not any(code in codes for codes in load("mse").codes.values()):
            raise ValueError(f"{code!r} is not a code; {nearest(code, load('mse').codes['error'])}")
        self._plan(op, times, lambda real: {"ok": False, "code": code})

    def lose_reply(self, op: str, *, times: int | None = 1) -> None:
        """Make the write, and then report a timeout."""
        self.replace_reply(op, {"ok": False, "code": "timeout"}, times=times)

    def replace_reply(self, op: str, reply: Any, *, times: int | None = 1) -> None:
        """Make the write, and answer with anything at all."""

        def behave(real: Callable[[], Json]) -> Any:
            real()
            return copy.deepcopy(reply)

        self._plan(op, times, behave)

    def delay(self, op: str, milliseconds: int, *, times: int | None = 1) -> None:
        """Let virtual time pass before the call reaches the core. Past the caller's timeout, the reply is lost."""

        def behave(real: Callable[[], Json]) -> Json:
            self._clock.advance(milliseconds)
            return real()

        self._plan(op, times, behave)

    def heal(self) -> None:
        self._faults.clear()

    def _plan(self, op: str, times: int | None, behave: _Behaviour) -> None:
        if op not in (known := load("mse").operations()):  # A misspelt fault would never strike.
            raise ValueError(f"{op!r} is not an operation; {nearest(op, known)}")
        if times is not None and times < 1:
            raise ValueError("times must be at least 1, or None")
        self._faults.append(_Fault(op, times, behave))

    def _real(self, op: str, request: Json) -> Json:
        try:
            return self._engine.call(op, request)
        except MseError as error:
            return {"ok": False, "code": error.code}
