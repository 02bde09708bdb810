"""Asking a model, in the background, what a finished turn teaches."""

import json
import threading
import time
from collections.abc import Callable

from mse_ref.bridge.facts import BOUNDS, LIMITS
from mse_ref.bridge.ports import ModelPort, clip
from mse_ref.bridge.recall import Recall
from mse_ref.spec import Json


class Reflection:
    def __init__(self, session_id: str, input: Json) -> None:
        self.session_id, self.input, self.void = session_id, input, False


class Reflections:
    deadline_ms: float = BOUNDS["reflection_deadline_ms"]

    def __init__(self, owner: Recall, model: ModelPort) -> None:
        self._owner, self._model = owner, model
        self._running: list[Reflection] = []

    def start(self, session_id: str, identity: Json, outcome: str, task: str, result: str) -> None:
        summaries = {
            "taskSummary": clip(task, LIMITS["task_summary_units_max"]),
            "resultSummary": clip(result, LIMITS["result_summary_units_max"]),
        }
        job = Reflection(session_id, {**identity, "outcome": outcome, **summaries})
        self._running.append(job)
        threading.Thread(target=self._run, args=[job], daemon=True).start()

    def stop(self, wanted: Callable[[Reflection], bool]) -> None:
        """A model call cannot be taken back, so its answer is thrown away when it comes."""
        for job in self._running:
            job.void |= wanted(job)

    def _run(self, job: Reflection) -> None:
        try:
            with self._owner.lock:
                grant = self._owner._call("reflectionRequest", job.input) if self._is_wanted(job) else {}
            if isinstance(grant.get("ticket"), str):
                self._finish(job, grant["ticket"], self._consult(grant["request"]) if self._is_wanted(job) else None)
        finally:
            with self._owner.lock:
                self._running.remove(job)

    def _is_wanted(self, job: Reflection) -> bool:
        return not job.void and self._owner.is_enabled()

    def _consult(self, request: Json) -> Json | None:
        began = time.monotonic()
        try:
            answer = json.loads(self._model(request, self.deadline_ms / 1000)["text"])
            result = {"instruction": answer["instruction"]}
        except Exception:
            return None
        if not isinstance(result["instruction"], str | None) or time.monotonic() - began > self.deadline_ms / 1000:
            return None
        return result | ({"methodId": answer["methodId"]} if isinstance(answer.get("methodId"), str) else {})

    def _finish(self, job: Reflection, ticket: str, result: Json | None) -> None:
        with self._owner.lock:
            if result and self._is_wanted(job):
                self._owner._call("reflectionResult", {"ticket": ticket, "result": result})
            elif not self._owner._disposed:
                self._owner._call("reflectionCancel", {"ticket": ticket})
