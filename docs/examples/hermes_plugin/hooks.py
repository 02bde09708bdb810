"""From Hermes's hooks to the bridge's methods."""

import os
from typing import Any

from mse_ref.bridge import Bridge

# Hermes sends these through the same hook as a user's prompt, with nothing but their words to tell them by.
HOST_OPENINGS = {
    "[IMPORTANT: Background process": "notice",
    "[ASYNC DELEGATION": "delegation",
    "Review the conversation above and update two things": "review",
}


class Hooks:
    NAMES = (
        *("pre_llm_call", "pre_api_request", "post_api_request", "api_request_error", "post_tool_call"),
        *("post_llm_call", "on_session_end", "on_session_finalize"),
    )

    def __init__(self, bridge: Bridge, project_key: str | None) -> None:
        self.bridge, self.project_key = bridge, project_key
        self.responses: dict[tuple[str, str], str] = {}
        """One entry for each open turn."""
        self.compacted: set[str] = set()
        """Open turns whose id no longer starts with their session's."""

    def pre_llm_call(self, session_id: str, turn_id: str, user_message: Any, platform: str = "", **_: Any) -> Any:
        prompt = text_of(user_message)
        self.responses[session_id, turn_id] = ""
        context = self.bridge.start_turn(session_id, turn_id, prompt, self.origin(prompt, platform), self.project_key)
        return {"context": context} if context else None

    def origin(self, prompt: str, platform: str) -> str:
        if platform in ("subagent", "cron"):
            return platform
        if os.environ.get("HERMES_MSE_INTERNAL", "").lower() in ("1", "true", "yes"):
            return "internal"
        return next((origin for opening, origin in HOST_OPENINGS.items() if prompt.startswith(opening)), "user")

    def pre_api_request(
        self, session_id: str, turn_id: str, api_request_id: str, request_messages: list[Any], **_: Any
    ) -> None:
        self.follow_compaction(session_id, turn_id)
        # Hermes appends the context to this turn's own message. Earlier ones may hold the same text.
        last = [message for message in request_messages if message.get("role") == "user"][-1:]
        messages = [{"role": "user", "source": "user", "content": text_of(message.get("content"))} for message in last]
        self.bridge.start_request(session_id, turn_id, api_request_id, messages)

    def post_api_request(self, session_id: str, turn_id: str, api_request_id: str, **_: Any) -> None:
        self.follow_compaction(session_id, turn_id)
        self.bridge.end_request(session_id, turn_id, api_request_id, ok=True)

    def api_request_error(self, session_id: str, turn_id: str, api_request_id: str, **error: Any) -> None:
        # When Hermes gives up on the provider, this is the turn's last hook.
        final = not error.get("retryable") or error.get("retry_count", 0) + 1 >= error.get("max_retries", 0)
        self.bridge.end_request(session_id, turn_id, api_request_id, ok=False, final=final)

    def post_tool_call(self, session_id: str, turn_id: str, tool_name: str, status: str = "ok", **_: Any) -> None:
        self.follow_compaction(session_id, turn_id)
        self.bridge.tool_result(session_id, turn_id, status != "ok", tool_name in ("read_file", "search_files"))

    def post_llm_call(self, session_id: str, turn_id: str, assistant_response: Any = "", **_: Any) -> None:
        self.follow_compaction(session_id, turn_id)
        self.responses[session_id, turn_id] = text_of(assistant_response)

    def on_session_end(
        self, session_id: str, turn_id: str = "", completed: bool = False, interrupted: bool = False, **_: Any
    ) -> None:
        """Despite its name, this ends a turn."""
        self.follow_compaction(session_id, turn_id)
        self.compacted.discard(turn_id)
        status = "interrupted" if interrupted else "completed" if completed else "capped"
        self.bridge.end_turn(session_id, turn_id, status, self.responses.pop((session_id, turn_id), ""))

    def on_session_finalize(self, session_id: str, reason: str = "", **_: Any) -> None:
        self.bridge.end_session(session_id, reason)
        self.responses = {key: text for key, text in self.responses.items() if key[0] != session_id}

    def follow_compaction(self, session_id: str, turn_id: str) -> None:
        """Compaction gives the session a new id in mid-turn, and fires no hook."""
        if (session_id, turn_id) not in self.responses:
            for old_id in [session for session, turn in self.responses if turn == turn_id]:
                if turn_id.startswith(old_id) or turn_id in self.compacted:
                    self.compacted.add(turn_id)
                    self.responses[session_id, turn_id] = self.responses.pop((old_id, turn_id))
                    self.bridge.rotate_session(old_id, session_id)


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "\n\n".join(part.get("text", "") for part in content if isinstance(part, dict))
    return content if isinstance(content, str) else ""
