"""The first half of a turn: asking the core for context, and proving that the model got it."""

import threading
import time
from collections.abc import Callable

from mse_ref.base.js_json import utf16_length
from mse_ref.bridge.facts import LIMITS, POLICY, REVIEW_OPENINGS, TRANSIENT
from mse_ref.bridge.journal import Journal
from mse_ref.bridge.ports import CorePort, ask
from mse_ref.bridge.turn import Offer, Turn
from mse_ref.spec import Json


class Recall:
    def __init__(
        self, core: CorePort, environment_id: str | None, max_context_bytes: int, permitted: Callable[[], bool]
    ) -> None:
        self.lock = threading.RLock()
        """Held around every write to the core, by hooks and retries alike."""
        self._core, self._permitted, self._max_context_bytes = core, permitted, max_context_bytes
        self._environment: Json = {"environmentId": environment_id} if environment_id else {}
        self._enabled, self._disposed = True, False
        self._turns: dict[tuple[str, str], Turn] = {}
        self._journal = Journal()

    def is_enabled(self) -> bool:
        return self._enabled and not self._disposed and self._permitted()

    def start_request(self, session_id: str, turn_id: str, request_id: str, messages: list[Json]) -> None:
        """`messages` are as sent to the model. This turn's begin at the last one whose `source` is `user`."""
        with self.lock:
            if (turn := self._find(session_id, turn_id)) and turn.offer:
                turn.carrying.discard(request_id)  # A retry reuses the id, perhaps without the context.
                if self._carries(messages, turn.offer.context):
                    turn.carrying.add(request_id)

    def _call(self, op: str, input: Json) -> Json:
        return ask(self._core, op, input)

    def _key(self, session_id: str, turn_id: str) -> tuple[str, str]:
        return session_id, str(turn_id)

    def _find(self, session_id: str, turn_id: str) -> Turn | None:
        return self._turns.get(self._key(session_id, turn_id))

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        if origin != "user":
            return origin
        return "internal_review_text" if prompt.lstrip().startswith(REVIEW_OPENINGS) else None

    def _is_sendable(self, prompt: str) -> bool:
        return bool(prompt.strip()) and utf16_length(prompt) <= LIMITS["prompt_units_max"]

    def _identity(self, session_id: str, turn_id: str, project_key: str | None) -> Json:
        return {"sessionId": session_id, "turnId": str(turn_id), **self._scope(project_key)}

    def _scope(self, project_key: str | None) -> Json:
        return {"projectKey": project_key} if project_key else {}

    def _prepare(self, turn: Turn) -> Json:
        input = {**turn.identity, **self._environment, "origin": "user", "prompt": turn.prompt}
        reply = self._call("prepare", input)
        for wait_ms in POLICY["prepare_waits_ms"]:
            if reply.get("code") not in TRANSIENT:
                break
            time.sleep(wait_ms / 1000)
            if not self.is_enabled():
                break
            reply = self._call("prepare", input)
        return reply

    def _take_offer(self, turn: Turn, reply: Json) -> None:
        if not isinstance(receipt := reply.get("receipt"), str):
            return
        if isinstance(reply.get("receiptExpiresAt"), int | float):
            turn.expires_at = reply["receiptExpiresAt"]
        context, versions = reply.get("context"), reply.get("lessonVersions")
        rows = [row for row in versions if isinstance(row, dict)] if isinstance(versions, list) else []
        lessons = {row["id"]: row for row in rows if isinstance(row.get("id"), str) and "version" in row}
        if isinstance(context, str) and self._fits(context) and lessons and list(lessons) == reply.get("lessons"):
            turn.offer = Offer(receipt, context, lessons)
        else:
            self._give_up(receipt)

    def _fits(self, context: str) -> bool:
        return 0 < len(context.encode(errors="surrogatepass")) <= self._max_context_bytes

    def _give_up(self, receipt: str) -> None:
        self._call("cancel", {"receipt": receipt})

    def _carries(self, messages: list[Json], context: str) -> bool:
        for message in reversed(messages):
            if message.get("role") == "user" and context in message["content"]:
                return True
            if message.get("source") == "user":  # Anything earlier is history, which may hold the same text.
                break
        return False

    def _accept(self, turn: Turn) -> None:
        if turn.offer and turn.proven and turn.accepted is None and self.is_enabled():
            reply = self._call("accept", {"receipt": turn.offer.receipt, "lessonIds": list(turn.offer.lessons)})
            if reply.get("code") not in TRANSIENT:
                turn.accepted = turn.row["adopted"] = reply["ok"]
