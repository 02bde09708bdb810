"""A memory provider for Hermes. It keeps each user's standing rules under the profile's home."""

import hashlib
from pathlib import Path
from typing import Any

from mse_ref.memory import Memory, Turn
from mse_ref.spec import load

try:
    from agent.memory_provider import MemoryProvider  # type: ignore[import-not-found]
except ImportError:  # Outside Hermes it can still be imported.
    MemoryProvider = object

_HOST_WRITTEN = tuple(load("hosts").data("hermes")["facts"]["openings"])


class Provider(MemoryProvider):  # type: ignore[misc]
    name = "mse"

    def is_available(self) -> bool:
        return True

    def get_tool_schemas(self) -> list[Any]:
        return []

    def initialize(self, session_id: str, **given: Any) -> None:
        self._session_id, self._open = session_id, dict[str, Turn]()
        folder = self.folder(given)
        self.memory = Memory(folder)
        # Only sync_turn tells that a turn was not interrupted, so until then nothing is learned.
        self._reader = Memory(folder, extractor=lambda prompt: None, take_back=False)

    def folder(self, given: dict[str, Any]) -> Path:
        user = f"{given['platform']}:{given['user_id']}" if given.get("user_id") else ""
        return Path(given["hermes_home"], "mse", hashlib.sha256(user.encode()).hexdigest()[:16] if user else "local")

    def is_the_users(self, text: str) -> bool:
        return not text.startswith(_HOST_WRITTEN)

    def prefetch(self, query: str, *, session_id: str = "") -> str:
        self._settle_open_turns()
        if not self.is_the_users(query):
            return ""
        turn = self._open[query] = self._reader.turn(query, session_id=self._session_id)
        return turn.start().context

    def sync_turn(self, user_content: str, assistant_content: str, *, session_id: str = "") -> None:
        if turn := self._open.pop(user_content, None):
            turn.sent()
            turn.finish()
        if self.is_the_users(user_content):
            self.memory.turn(user_content).start().finish()

    def on_session_switch(self, new_session_id: str, **given: Any) -> None:
        self._session_id = new_session_id

    def shutdown(self) -> None:
        self._settle_open_turns()
        self._reader.flush()
        self.memory.flush()

    def _settle_open_turns(self) -> None:
        """Hermes tells a provider nothing of a turn that failed or was interrupted."""
        abandoned, self._open = self._open, {}
        for turn in list(abandoned.values()):
            turn.finish("interrupted")
