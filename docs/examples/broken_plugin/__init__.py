"""A Hermes plugin that is wrong on purpose. Every turn works, and lessons get credit that they have not earned."""

import os
from typing import Any

from hermes_constants import get_hermes_home

from mse_ref.bridge import process_core


def register(ctx: Any) -> None:
    config = {"adapterId": "hermes", "stateRoot": str(get_hermes_home() / "mse-learning")}
    core = process_core([os.environ["MSE_NODE_EXECUTABLE"], os.environ["MSE_LEARN_CLI"]], config)
    offers: dict[tuple[str, str], dict[str, Any]] = {}

    def before_turn(session_id: str, turn_id: str, user_message: str, **_: Any) -> dict[str, Any]:
        turn = {"sessionId": session_id, "turnId": turn_id, "origin": "user", "prompt": user_message}
        offer = offers[session_id, turn_id] = core("prepare", turn, 2)
        return {"context": offer.get("context")}

    def before_request(session_id: str, turn_id: str, **_: Any) -> None:
        offer = offers.pop((session_id, turn_id), {})
        if offer.get("receipt"):  # The request may still fail.
            core("accept", {"receipt": offer["receipt"], "lessonIds": offer["lessons"]}, 2)

    def after_turn(session_id: str, turn_id: str, **_: Any) -> None:
        core("complete", {"sessionId": session_id, "turnId": turn_id, "outcome": "unknown"}, 2)

    ctx.register_hook("pre_llm_call", before_turn)
    ctx.register_hook("pre_api_request", before_request)
    ctx.register_hook("on_session_end", after_turn)
