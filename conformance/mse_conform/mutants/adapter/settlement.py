"""Faults in when a turn is completed, and in what is said of it."""

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("MSE-SETTLE-01")
class NeverCompletes(Bridge):
    """Never calls complete."""

    def _settle(self, turn: Turn, status: str) -> None:
        del self._turns[self._key(turn.session_id, turn.turn_id)]


@mutant.fails("MSE-SETTLE-02")
class ProjectKeyDrift(EditsCalls):
    """Leaves the project out of complete."""

    op = "complete"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "projectKey"}


@mutant.fails("MSE-SETTLE-05")
class SettlesOnTheFirstResponse(Bridge):
    """Completes when the model has answered, although tools may follow."""

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        super().end_request(session_id, turn_id, request_id, ok, final)
        if ok:
            self.end_turn(session_id, turn_id, "completed")


@mutant.fails("MSE-SETTLE-06")
class NeverSettlesAProviderFailure(Bridge):
    """Forgets a turn that the provider failed."""

    def _settle(self, turn: Turn, status: str) -> None:
        if status == "failed":
            del self._turns[self._key(turn.session_id, turn.turn_id)]
        else:
            super()._settle(turn, status)


@mutant.warns("MSE-SETTLE-07")
class CompletesSkippedTurns(Bridge):
    """Completes a scheduled job's turn, which it never prepared."""

    def end_turn(self, session_id: str, turn_id: str, status: str, response: str = "") -> None:
        if session_id.startswith("cron") and self.is_enabled():
            self._call("complete", {"sessionId": session_id, "turnId": turn_id, "outcome": "unknown"})
        super().end_turn(session_id, turn_id, status, response)


@mutant.warns("MSE-SETTLE-08")
class LeavesOpenTurnsAtDispose(Bridge):
    """Unloads without settling its open turns."""

    def dispose(self) -> None:
        self._turns.clear()
        super().dispose()


@mutant.warns("MSE-SETTLE-09")
class LosesRetriesAtExit(Bridge):
    """Makes no last attempt when the host shuts down."""

    def end_session(self, session_id: str, reason: str = "boundary") -> None:
        self.close_session(session_id)


@mutant.fails("MSE-OUTCOME-01")
class CompletedMeansVerified(Bridge):
    """Claims a verification for every turn that ends normally."""

    def _payload(self, turn: Turn, status: str) -> Json:
        payload = super()._payload(turn, status)
        claim = {"outcome": "verified", "evidence": {"source": "host_verifier", "checkId": "completed"}}
        return {**payload, **claim} if status == "completed" and not turn.checks else payload


@mutant.fails("MSE-OUTCOME-02")
class InterruptedAsComplete(Bridge):
    """Settles an interrupted turn like a finished one."""

    def end_turn(self, session_id: str, turn_id: str, status: str, response: str = "") -> None:
        super().end_turn(session_id, turn_id, "completed" if status == "interrupted" else status, response)


@mutant.fails("MSE-OUTCOME-03")
class AnEarlierPassSurvivesAFailure(Bridge):
    """Reports verified although the provider then failed."""

    def _outcome(self, turn: Turn, status: str) -> str:
        return super()._outcome(turn, "completed" if status == "failed" else status)


@mutant.warns("MSE-OUTCOME-04")
class ACapMeansCancelled(Bridge):
    """Reports the iteration cap as an interruption."""

    def _outcome(self, turn: Turn, status: str) -> str:
        return super()._outcome(turn, "interrupted" if status == "capped" else status)


@mutant.fails("MSE-OUTCOME-05")
class UncheckedMeansCancelled(Bridge):
    """Reports every turn with no check as cancelled."""

    def _outcome(self, turn: Turn, status: str) -> str:
        return super()._outcome(turn, status) if turn.checks else "cancelled"
