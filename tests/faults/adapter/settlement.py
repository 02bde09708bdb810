"""Faults in when a turn is completed, and in what is said of it."""

import time
from collections.abc import Callable

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.settlement import SettlementQueue
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("MSE-SETTLE-01")
class ForgetsInterruptedTurns(Bridge):
    """Waits for the session's end to settle an interrupted turn."""

    def end_turn(self, session_id: str, turn_id: str, status: str, response: str = "") -> None:
        if status != "interrupted":
            super().end_turn(session_id, turn_id, status, response)


@mutant.fails("MSE-SETTLE-02")
class StaleSession(Bridge):
    """Completes every turn under the session that spoke last."""

    current = ""

    def _prepare(self, turn: Turn) -> Json:
        self.current = turn.session_id
        return super()._prepare(turn)

    def _payload(self, turn: Turn, status: str) -> Json:
        return {**super()._payload(turn, status), "sessionId": self.current}


@mutant.fails("MSE-SETTLE-03")
class CompletesTwice(Bridge):
    """Completes from two hooks."""

    def _settle(self, turn: Turn, status: str) -> None:
        super()._settle(turn, status)
        if turn.row.get("settleState") == "settled":
            self._call("complete", self._payload(turn, status))


@mutant.fails("MSE-SETTLE-03")
class CancelsAfterARefusal(Bridge):
    """Keeps a turn whose complete was refused, and completes it as cancelled at the session's end."""

    def _settle(self, turn: Turn, status: str) -> None:
        super()._settle(turn, status)
        if turn.row.get("settleState") == "failed" and status != "interrupted":
            self._turns[self._key(turn.session_id, turn.turn_id)] = turn


@mutant.fails("MSE-SETTLE-05")
class ClosesEverySession(Bridge):
    """Cancels all open turns when one session ends."""

    def _cancel_turns(self, wanted: Callable[[Turn], bool]) -> None:
        super()._cancel_turns(lambda turn: True)


@mutant.fails("MSE-OUTCOME-01")
class AFailedToolMeansFailed(Bridge):
    """Blames the turn for a tool's error."""

    def _outcome(self, turn: Turn, status: str) -> str:
        return "failed" if turn.troubled and status == "completed" else super()._outcome(turn, status)


@mutant.fails("MSE-OUTCOME-01")
class OnePassMeansVerified(Bridge):
    """Reports mixed results as verified."""

    def _outcome(self, turn: Turn, status: str) -> str:
        passed = status == "completed" and any(check["passed"] for check in turn.checks.values())
        return "verified" if passed else super()._outcome(turn, status)


@mutant.fails("MSE-OUTCOME-03")
class BlamesTheLessonForTheProvider(Bridge):
    """Reports a provider failure as failed."""

    def _outcome(self, turn: Turn, status: str) -> str:
        return "failed" if status == "failed" else super()._outcome(turn, status)


@blind.fails("MSE-SETTLE-01")
class SweepsOldTurns(Bridge):
    """Forgets the turns that are ten minutes old whenever another begins."""

    _began: tuple[tuple[float, Turn], ...] = ()

    def _prepare(self, turn: Turn) -> Json:
        old = [other for began, other in self._began if time.time() - began > 600]
        self._turns = {key: other for key, other in self._turns.items() if other not in old}
        self._began = (*self._began[-8:], (time.time(), turn))
        return super()._prepare(turn)


@blind.fails("MSE-OUTCOME-02")
class ToolErrorHidesInterruption(Bridge):
    """Reports an interruption as unknown once a tool has failed."""

    def _outcome(self, turn: Turn, status: str) -> str:
        return super()._outcome(turn, "failed" if turn.troubled and status == "interrupted" else status)


@blind.fails("MSE-OUTCOME-02")
class FailureBeatsInterruption(Bridge):
    """Reports an interrupted turn as failed if a check had failed."""

    def _outcome(self, turn: Turn, status: str) -> str:
        failed = any(not check["passed"] for check in turn.checks.values())
        return "failed" if failed and status == "interrupted" else super()._outcome(turn, status)


class _OnceTransient(SettlementQueue):
    _was_busy = False

    def _is_transient(self, code: str) -> bool:
        self._was_busy |= super()._is_transient(code)
        return self._was_busy


@blind.fails("MSE-SETTLE-03")
class RetriesRefusalAfterBusy(Bridge):
    """Takes every refusal for a transient one once the core has been busy."""

    _queue_class = _OnceTransient
