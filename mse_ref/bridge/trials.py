"""One arm of an evaluation, run on the model."""

import threading
from contextlib import suppress

from mse_ref.bridge.facts import LIMITS
from mse_ref.bridge.ports import ModelPort
from mse_ref.spec import Json

_ABORT_POLL_SECONDS = 0.05


def run_arm(model: ModelPort, sample: Json, instruction: str, max_tokens: int, signal: threading.Event) -> Json:
    answer: Json = {}
    request = {"system": instruction, "text": sample["prompt"], "maxTokens": max_tokens}

    def solve() -> None:
        with suppress(Exception):  # No answer is no pass.
            answer.update(model(request, LIMITS["evaluation_deadline_ms"] / 1000))

    solver = threading.Thread(target=solve, daemon=True)
    if not signal.is_set():
        solver.start()
    while solver.is_alive() and not signal.is_set():
        solver.join(_ABORT_POLL_SECONDS)
    passed = not signal.is_set() and str(answer.get("text")).strip() == sample["reference"]
    return {"passed": passed, "tokens": answer.get("tokens"), "guardPassed": True}
