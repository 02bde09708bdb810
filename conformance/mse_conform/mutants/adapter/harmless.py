"""Adapters that differ from the reference and break no rule."""

import time
from typing import Any

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.reflection import Reflection, Reflections
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()


@mutant.passes()
class RenamesEveryId(Bridge):
    """Prefixes sessions, reverses turn ids and encodes projects."""

    def _identity(self, session_id: str, turn_id: str, project_key: str | None) -> Json:
        return super()._identity(f"host:{session_id}", f"t{turn_id[::-1]}", project_key)

    def _scope(self, project_key: str | None) -> Json:
        return super()._scope(project_key and project_key.encode().hex())

    def _diagnose(self, session_id: str | None, project_key: str | None, **more: str) -> Json:
        return super()._diagnose(session_id and f"host:{session_id}", project_key, **more)


@mutant.passes()
class RetriesSlowlyAndOften(Bridge):
    """Retries twenty times, ten seconds apart."""

    class _queue_class(SettlementQueue):
        waits_ms = [10_000] * 20


@mutant.passes()
class RetriesOnceAtOnce(Bridge):
    """Retries a single time, with no wait."""

    class _queue_class(SettlementQueue):
        waits_ms = [0]  # noqa: RUF012


@mutant.passes()
class HasNoTimers(Bridge):
    """Retries only when the next turn starts."""

    class _queue_class(SettlementQueue):
        def _schedule(self, entry: Settlement, wait_ms: float) -> None:
            del entry, wait_ms

    def _is_sendable(self, prompt: str) -> bool:
        self._queue.flush(lambda entry: True)
        return super()._is_sendable(prompt)


@mutant.passes()
class ReflectsLater(Bridge):
    """Waits two seconds before it starts a reflection."""

    class _reflections_class(Reflections):
        def _run(self, job: Reflection) -> None:
            time.sleep(2)
            super()._run(job)


@mutant.passes()
class NeverCancels(Bridge):
    """Leaves an unusable receipt to the turn's complete."""

    def _give_up(self, receipt: str) -> None:
        del receipt


@mutant.passes()
class CancelsWhatWasNotAdopted(Bridge):
    """Cancels an unused receipt before it completes the turn."""

    def _settle(self, turn: Turn, status: str) -> None:
        if turn.offer and not turn.proven and self.is_enabled():
            self._give_up(turn.offer.receipt)
        super()._settle(turn, status)


@mutant.passes()
class EveryToolVoidsChecks(Bridge):
    """Does not know which tools only read."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        super().tool_result(session_id, turn_id, failed)


@mutant.passes()
class AFailureSticks(Bridge):
    """Keeps a lesson's failing check until a write voids it."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        if turn.checks.get(lesson_id, {}).get("passed", True):
            super()._bind(turn, lesson_id, check_id, passed)


@mutant.passes()
class NamesTheDefaultEnvironment(EditsCalls):
    """Sends default as the environment, and trims the prompt."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {"environmentId": "default", **input, "prompt": input["prompt"].strip()}


@mutant.passes()
class ReadsTheStatusOften(Bridge):
    """Asks the core for its status whenever a session ends, also while paused."""

    def end_session(self, session_id: str, reason: str = "boundary") -> None:
        super().end_session(session_id, reason)
        self._call("status", {})


@mutant.passes()
class LetsTheCoreSkipInternalTurns(Bridge):
    """Sends an internal turn to prepare with its real origin."""

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        if origin != "user" and self.is_enabled() and self._is_sendable(prompt):
            self._call(
                "prepare", {**self._identity(session_id, turn_id, project_key), "origin": origin, "prompt": prompt}
            )
        return super().start_turn(session_id, turn_id, prompt, origin, project_key)


@mutant.passes()
class TriesAcceptAgainAtOnce(Bridge):
    """Repeats an accept that met a transient error."""

    def _accept(self, turn: Turn) -> None:
        super()._accept(turn)
        super()._accept(turn)


@mutant.passes()
class OffersOnlyTheLifecycle:
    """Has none of the optional capabilities."""

    def __init__(self, core: Any) -> None:
        self._bridge = bridge = Bridge(core)
        self.start_request, self.end_request = bridge.start_request, bridge.end_request
        self.end_turn, self.end_session = bridge.end_turn, bridge.end_session

    def start_turn(self, session_id: str, turn_id: str, prompt: str, origin: str) -> str | None:
        return self._bridge.start_turn(session_id, turn_id, prompt, origin)
