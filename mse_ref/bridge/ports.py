"""What the bridge needs from outside: a core, and perhaps a model."""

from collections.abc import Callable
from typing import Any

from mse_ref.bridge.facts import INVALID_RESPONSE, POLICY
from mse_ref.spec import Json

CorePort = Callable[[str, Json, float], Any]
"""Takes the operation, its input and a timeout in seconds. Returns the reply, a refusal included."""
ModelPort = Callable[[Json, float], Json]
"""Takes `system`, `text` and `maxTokens`, and a timeout in seconds. Returns `text` and `tokens`."""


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
