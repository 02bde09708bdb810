"""From Hermes's hooks to the bridge's methods."""

import os
from typing import Any

from mse_ref.bridge import Bridge

from .typed import text_of, typed_text


class Hooks:
    NAMES = (
        *("pre_llm_call", "pre_api_request", "post_api_request", "api_request_error", "post_tool_call"),
        *("post_llm_call", "on_session_end", "on_session_finalize"),
    )

    def __init__(self, bridge: Bridge, project_key: str | None) -> None:
        self.bridge, self.project_key = bridge, project_key
        self.responses: dict[tuple[str, str], str] = {}
        """One entry for each open turn."""
        self.unanswered: set[tuple[str, str]] = set()
        """Open turns whose latest request has had no answer."""
        self.compacted: set[str] = set()
        """Open turns whose id no longer starts with their session's."""

    def pre_llm_call(self, session_id: str, turn_id: str, user_message: Any, platform: str = "", **_: Any) -> Any:
        prompt = typed_text(user_message, platform)
        if not prompt.strip() or os.environ.get("HERMES_MSE_INTERNAL", "").lower() in ("1", "true", "yes"):
            return None
        if not prompt.startswith("Review the conversation above"):  # A review runs beside the user's turn.
            self.end_failed_turns(session_id)
        self.responses[session_id, turn_id] = ""
        context = self.bridge.start_turn(session_id, turn_id, prompt, "user", self.project_key)
        return {"context": context} if context else None

    def pre_api_request(
        self,
        session_id: str,
        turn_id: str,
        api_request_id: str,
        request_messages: list[Any],
        user_message: Any = "",
        **_: Any,
    ) -> None:
        self.follow_compaction(session_id, turn_id)
        if (session_id, turn_id) in self.responses:
            self.unanswered.add((session_id, turn_id))
        # Hermes appends the context to this turn's own message. Earlier ones may hold the same text, and later ones
        # are Hermes's own.
        texts = [text_of(message.get("content")) for message in request_messages if message.get("role") == "user"]
        own = [text for text in texts if text_of(user_message).strip() in text] or texts
        messages = [{"role": "user", "source": "user", "content": text} for text in own[-1:]]
        self.bridge.start_request(session_id, turn_id, api_request_id, messages)

    def post_api_request(self, session_id: str, turn_id: str, api_request_id: str, **_: Any) -> None:
        self.follow_compaction(session_id, turn_id)
        self.unanswered.discard((session_id, turn_id))
        self.bridge.end_request(session_id, turn_id, api_request_id, ok=True)

    def api_request_error(self, session_id: str, turn_id: str, api_request_id: str, **_: Any) -> None:
        """However final it looks, Hermes may go on with a fallback, another key or a new connection."""
        self.follow_compaction(session_id, turn_id)
        if (session_id, turn_id) in self.responses:
            self.unanswered.add((session_id, turn_id))
        self.bridge.end_request(session_id, turn_id, api_request_id, ok=False)

    def post_tool_call(self, session_id: str, turn_id: str, tool_name: str, status: str = "ok", **_: Any) -> None:
        self.follow_compaction(session_id, turn_id)
        self.bridge.tool_result(session_id, turn_id, status != "ok", tool_name in ("read_file", "search_files"))

    def post_llm_call(self, session_id: str, turn_id: str, assistant_response: Any = "", **_: Any) -> None:
        self.follow_compaction(session_id, turn_id)
        if (session_id, turn_id) in self.responses:
            self.responses[session_id, turn_id] = text_of(assistant_response)

    def on_session_end(
        self, session_id: str, turn_id: str = "", completed: bool = False, interrupted: bool = False, **_: Any
    ) -> None:
        """Despite its name, this ends a turn. When Hermes exits in mid-turn, it does not say which."""
        self.follow_compaction(session_id, turn_id)
        status = "interrupted" if interrupted else "completed" if completed else "capped"
        open_turns = [turn for session, turn in list(self.responses) if session == session_id]
        for ended in [turn_id] if turn_id else open_turns:
            self.end_turn(session_id, ended, status)

    def on_session_finalize(self, session_id: str, reason: str = "shutdown", **_: Any) -> None:
        """The TUI gives no reason, also when it exits."""
        self.end_failed_turns(session_id)
        self.bridge.end_session(session_id, reason)
        for key in [key for key in list(self.responses) if key[0] == session_id]:
            del self.responses[key]

    def end_turn(self, session_id: str, turn_id: str, status: str) -> None:
        self.compacted.discard(turn_id)
        self.unanswered.discard((session_id, turn_id))
        self.bridge.end_turn(session_id, turn_id, status, self.responses.pop((session_id, turn_id), ""))

    def end_failed_turns(self, session_id: str) -> None:
        """When Hermes gives up on the provider, no hook says so. Only what comes next in the session does."""
        for _, turn_id in [key for key in list(self.unanswered) if key[0] == session_id]:
            self.end_turn(session_id, turn_id, "failed")

    def follow_compaction(self, session_id: str, turn_id: str) -> None:
        """Compaction gives the session a new id in mid-turn, and fires no hook."""
        if (session_id, turn_id) not in self.responses:
            for old_id in [session for session, turn in list(self.responses) if turn == turn_id]:
                if turn_id.startswith(old_id) or turn_id in self.compacted:
                    self.compacted.add(turn_id)
                    self.responses[session_id, turn_id] = self.responses.pop((old_id, turn_id))
                    self.unanswered.discard((old_id, turn_id))
                    self.bridge.rotate_session(old_id, session_id)
