"""A turn from its start to its settlement, and the switches that stop it."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from mse_ref.bridge.facts import INTERNAL_TASK, LIMITS, POLICY, STORE_FAILURE
from mse_ref.bridge.ports import CorePort, ModelPort, core_port
from mse_ref.bridge.reflection import Reflections
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.bridge.trials import run_arm
from mse_ref.bridge.turn import Turn
from mse_ref.bridge.views import Views
from mse_ref.spec import Json

if TYPE_CHECKING:
    from mse_ref.bridge.ports import Answering


class Bridge(Views):
    """Call its methods from a host's hooks, on any thread. None of them raises because of the core."""

    _queue_class = SettlementQueue
    _reflections_class = Reflections

    def __init__(
        self,
        core: CorePort | Answering,
        *,
        environment_id: str | None = None,
        max_context_bytes: int = LIMITS["context_bytes_default"],
        model: ModelPort | None = None,
        permitted: Callable[[], bool] = lambda: True,
    ) -> None:
        """`model` turns reflection on. `permitted` is asked before each write; false has the effect of a pause."""
        super().__init__(core_port(core), environment_id, max_context_bytes, permitted)
        self._model = model
        self._queue = self._queue_class(self)
        self._reflections = self._reflections_class(self, model) if model else None

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        """The context to add, if any. Any origin but `user` is skipped."""
        with self.lock:
            if not self.is_enabled() or self._find(session_id, turn_id):
                return None
            self._queue.release()  # Nothing announces that the permission is back.
            if skipped := self._why_skipped(prompt, origin):
                self._journal.add(session_id, turn_id, reason=INTERNAL_TASK, skipped=skipped)
                return None
            if not self._is_sendable(prompt):
                return None
            if len(self._turns) >= POLICY["open_turns_max"]:
                self._settle(next(iter(self._turns.values())), "interrupted")
            row = self._journal.add(session_id, turn_id, reason=STORE_FAILURE)
            turn = Turn(session_id, turn_id, self._identity(session_id, turn_id, project_key), prompt, row)
            reply = self._prepare(turn)
            if not reply["ok"]:
                row["code"] = reply["code"]
                return None
            self._turns[self._key(session_id, turn_id)] = turn
            self._take_offer(turn, reply)
            row["reason"] = reply.get("reason")
            if not turn.offer or not self.is_enabled():
                return None
            row.update(bytes=reply.get("bytes"), lessons=list(turn.offer.lessons))
            return turn.offer.context

    def start_step(self, session_id: str, turn_id: str, step: int, prompt: str | None = None) -> str | None:
        """A later step neither learns nor recalls, whatever the user typed meanwhile."""
        return None

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        """`final` says that the host gives up after this failure."""
        with self.lock:
            if turn := self._find(session_id, turn_id):
                turn.proven |= ok and request_id in turn.carrying
                turn.carrying.discard(request_id)
                if ok:
                    self._accept(turn)
                elif final:
                    self._settle(turn, "failed")

    def end_turn(self, session_id: str, turn_id: str, status: str, response: str = "") -> None:
        """`status` is `completed`, `interrupted`, `failed` (by the provider) or `capped` (by the host)."""
        with self.lock:
            if turn := self._find(session_id, turn_id):
                self._settle(turn, status)
                if status == "completed" and response and (turn.checks or turn.troubled or turn.tools > 1):
                    self._reflect(turn, response)

    def end_session(self, session_id: str, reason: str = "boundary") -> None:
        """With the reason `shutdown`, pending settlements get a last attempt first."""
        with self.lock:
            if reason == "shutdown":
                self._queue.flush(lambda entry: entry.session_id == session_id)
            self.close_session(session_id)

    def close_session(self, session_id: str) -> None:
        with self.lock:
            self._cancel_turns(lambda turn: turn.session_id == session_id)
            self._queue.stop(lambda entry: entry.session_id == session_id)
            if self._reflections:
                self._reflections.stop(lambda job: job.session_id == session_id)

    def rotate_session(self, session_id: str, new_session_id: str) -> None:
        """The host goes on under a new id. Open turns keep the one that the core knows."""
        with self.lock:
            for turn in [turn for turn in self._turns.values() if turn.session_id == session_id]:
                del self._turns[self._key(session_id, turn.turn_id)]
                turn.session_id = new_session_id
                self._turns[self._key(new_session_id, turn.turn_id)] = turn
            for entry in self._queue.live:
                if entry.session_id == session_id:
                    entry.session_id = new_session_id

    def set_enabled(self, enabled: bool) -> None:
        with self.lock:
            if not enabled:
                self._wind_down()
            self._enabled = enabled
            if self.is_enabled():
                self._queue.release()

    def dispose(self) -> None:
        with self.lock:
            self._wind_down()
            self._disposed = True
            self._queue.stop(lambda entry: True)

    def settlement_status(self) -> list[Json]:
        """The settlements that are not written yet."""
        with self.lock:
            return [
                {
                    "sessionId": entry.payload["sessionId"],
                    "turnId": entry.payload["turnId"],
                    "state": "pending",
                    "attempts": entry.attempts,
                    "lastError": entry.error,
                }
                for entry in self._queue.live
            ]

    def run_trial(self, sample: Json, instruction: str, max_tokens: int, signal: threading.Event) -> Json:
        """One arm of an evaluation: the model answers the sample's `prompt`, and passes on its `reference`."""
        if self._model is None:
            raise ValueError("a trial needs the bridge's model")
        return run_arm(self._model, sample, instruction, max_tokens, signal)

    def _wind_down(self) -> None:
        self._cancel_turns(lambda turn: True)
        if self._reflections:
            self._reflections.stop(lambda job: True)

    def _cancel_turns(self, wanted: Callable[[Turn], bool]) -> None:
        for turn in [turn for turn in self._turns.values() if wanted(turn)]:
            self._settle(turn, "interrupted")

    def _settle(self, turn: Turn, status: str) -> None:
        self._turns.pop(self._key(turn.session_id, turn.turn_id), None)
        self._accept(turn)  # One that met a busy core gets a last chance.
        turn.row["outcome"] = "pending"
        entry = Settlement(turn.session_id, self._payload(turn, status), self._deadline(turn), turn.row)
        if self.is_enabled():
            self._queue.submit(entry)
        else:
            self._queue.hold(entry)

    def _deadline(self, turn: Turn) -> float:
        own: float = time.time() * 1000 + POLICY["settlement_age_ms"]
        return own if turn.expires_at is None else min(own, turn.expires_at)

    def _reflect(self, turn: Turn, response: str) -> None:
        outcome = self._outcome(turn, "completed")
        if outcome == "unknown":
            outcome = "failed" if turn.troubled else "supported"
        if self._reflections and self.is_enabled():
            identity = {**turn.identity, **self._environment}
            self._reflections.start(turn.session_id, identity, outcome, turn.prompt, response)
