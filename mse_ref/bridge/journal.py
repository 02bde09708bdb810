"""The last few turns of each session, for the status views."""

import time
from collections import deque

from mse_ref.bridge.facts import BOUNDS, POLICY
from mse_ref.spec import Json


class Journal:
    def __init__(self) -> None:
        self._sessions: dict[str, deque[Json]] = {}

    def add(self, session_id: str, turn_id: str, **fields: object) -> Json:
        rows = self._sessions.pop(session_id, None) or deque(maxlen=BOUNDS["details_rows"])
        self._sessions[session_id] = rows
        if len(self._sessions) > POLICY["sessions_max"]:
            del self._sessions[next(iter(self._sessions))]
        rows.append({"turn": turn_id, "at": int(time.time() * 1000), "bytes": 0, "lessons": [], **fields})
        return rows[-1]

    def recent(self, session_id: str) -> list[Json]:
        return [dict(row) for row in self._sessions.get(session_id, ())]
