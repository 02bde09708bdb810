"""What the bridge needs from outside: a core, and perhaps a model."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mse_ref.bridge.facts import INVALID_RESPONSE, POLICY
from mse_ref.spec import Json

if TYPE_CHECKING:
    from typing import Protocol

    class Answering(Protocol):
        def call(self, op: str, input: Json, /) -> Json: ...


CorePort = Callable[[str, Json, float], Any]
"""Takes the operation, its input and a timeout in seconds. Returns the reply, a refusal included."""
ModelPort = Callable[[Json, float], Json]
"""Takes `system`, `text` and `maxTokens`, and a timeout in seconds. Returns `text` and `tokens`."""


def core_port(core: CorePort | Answering) -> CorePort:
    """An `Engine` serves as a core too. Anything else is refused now, or every turn would fail in silence."""
    if isinstance(core, type):
        raise TypeError(f"core must be an instance: pass {core.__name__}()")
    if callable(core):
        return core
    if not callable(getattr(core, "call", None)):
        raise TypeError(f"core must be an Engine or a function of (op, input, timeout), not {type(core).__name__}")
    return lambda op, input, timeout: core.call(op, input)


def refusal(code: str) -> Json:
    return {"ok": False, "code": code}


def ask(core: CorePort, op: str, input: Json) -> Json:
    """The reply, with `ok` and, if that is false, `code`. Nothing that a core does may break the host's turn."""
    try:
        reply = core(op, input, POLICY["core_timeout_ms"] / 1000)
    except Exception as error:
        code = getattr(error, "code", None)
        return refusal(code if isinstance(code, str) else "runtime_unavailable")
    if not isinstance(reply, dict):
        return refusal("runtime_unavailable")
    if reply.get("ok") is True:
        return reply
    return refusal(reply["code"] if isinstance(reply.get("code"), str) else INVALID_RESPONSE)


def clip(text: str, most_units: int) -> str:
    """The start of `text`, without half a surrogate pair."""
    return text.encode("utf-16-le", "ignore")[: 2 * most_units].decode("utf-16-le", "ignore")
