"""The least that an MSE adapter must do. Call its methods from your host's hooks."""

import threading
import time
from dataclasses import dataclass, field

CONTEXT_BYTES = 768
PROMPT_UNITS = 32768
CORE_TIMEOUT_SECONDS = 2
PREPARE_WAITS = (0.05, 0.15)
COMPLETE_WAITS = (0.25, 1, 3)
TRANSIENT = {
    *("lock_busy", "state_unavailable", "session_state_unavailable", "state_busy", "runtime_unavailable"),
    *("timeout", "transport_error", "ETIMEDOUT", "EAGAIN", "EBUSY"),
}
REVIEW_OPENINGS = (
    "[[mse-internal-review]]",
    "Review the conversation above and update the skill library",
    "Review the conversation above and consider saving to memory",
)


@dataclass
class Turn:
    identity: dict
    deadline: float = float("inf")
    offer: dict | None = None
    carrying: set = field(default_factory=set)  # The requests under way that hold the context.
    proven: bool = False
    accepted: bool = False
    outcome: str | None = None


class Bridge:
    def __init__(self, core):
        """`core(op, input, timeout)` returns the core's reply."""
        self.core = core
        self._lock = threading.RLock()
        self.turns = {}
        self.unsettled = {}

    def start_turn(self, session_id, turn_id, prompt, origin="user", project_key=None):
        """Returns the text to add after the user's prompt, if any."""
        if origin != "user" or prompt.lstrip().startswith(REVIEW_OPENINGS):
            return None
        if not prompt.strip() or len(prompt.encode("utf-16-le", "surrogatepass")) > 2 * PROMPT_UNITS:
            return None
        identity = {"sessionId": session_id, "turnId": turn_id, **({"projectKey": project_key} if project_key else {})}
        with self._lock:
            reply = self._prepare({**identity, "origin": "user", "prompt": prompt})
            if not reply["ok"]:
                return None
            turn = self.turns[session_id, turn_id] = Turn(identity)
            if not reply.get("receipt"):
                return None
            turn.deadline = reply["receiptExpiresAt"] / 1000
            context = reply.get("context")
            if not isinstance(context, str) or not 0 < len(context.encode()) <= CONTEXT_BYTES or not reply["lessons"]:
                self._ask("cancel", {"receipt": reply["receipt"]})
                return None
            turn.offer = reply
            return context

    def start_request(self, session_id, turn_id, request_id, messages):
        """`messages` are as the model gets them. This turn's begin at the last one that the user wrote."""
        with self._lock:
            if (turn := self.turns.get((session_id, turn_id))) and turn.offer:
                first = max((at for at, each in enumerate(messages) if each.get("source") == "user"), default=0)
                turn.carrying.discard(request_id)
                if any(
                    each["role"] == "user" and turn.offer["context"] in each["content"] for each in messages[first:]
                ):
                    turn.carrying.add(request_id)

    def end_request(self, session_id, turn_id, request_id, ok, final=False):
        with self._lock:
            if turn := self.turns.get((session_id, turn_id)):
                if ok and request_id in turn.carrying:
                    turn.proven = True
                    self._accept(turn)
                if final:
                    self.end_turn(session_id, turn_id, "failed")

    def end_turn(self, session_id, turn_id, status, response=""):
        with self._lock:
            if turn := self.turns.pop((session_id, turn_id), None):
                self._accept(turn)
                # A turn that merely ended proves nothing: only a trusted check may say verified or failed.
                turn.outcome = "cancelled" if status == "interrupted" else "unknown"
                self._complete((session_id, turn_id), turn, COMPLETE_WAITS)

    def end_session(self, session_id, reason="boundary"):
        with self._lock:
            for key in [key for key in self.turns if key[0] == session_id]:
                self.end_turn(*key, "interrupted")
            for key in [key for key in self.unsettled if key[0] == session_id]:
                if reason == "shutdown":
                    self._retry(key, ())
                self.unsettled.pop(key, None)

    def _prepare(self, request):
        for wait in PREPARE_WAITS:
            if (reply := self._ask("prepare", request)).get("code") not in TRANSIENT:
                return reply
            time.sleep(wait)
        return self._ask("prepare", request)

    def _accept(self, turn):
        if turn.proven and not turn.accepted:
            reply = self._ask("accept", {"receipt": turn.offer["receipt"], "lessonIds": turn.offer["lessons"]})
            turn.accepted = reply.get("code") not in TRANSIENT

    def _complete(self, key, turn, waits):
        if self._ask("complete", {**turn.identity, "outcome": turn.outcome}).get("code") in TRANSIENT and waits:
            self.unsettled[key] = turn
            timer = threading.Timer(waits[0], self._retry, (key, waits[1:]))
            timer.daemon = True
            timer.start()

    def _retry(self, key, waits):
        with self._lock:
            if (turn := self.unsettled.pop(key, None)) and time.time() < turn.deadline:
                self._complete(key, turn, waits)

    def _ask(self, op, request):
        """Nothing that the core does may break the host's turn."""
        try:
            reply = self.core(op, request, CORE_TIMEOUT_SECONDS)
        except Exception:
            reply = None
        return reply if isinstance(reply, dict) and "ok" in reply else {"ok": False, "code": "runtime_unavailable"}
