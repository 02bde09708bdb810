"""Faults in what gets credit."""

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("MSE-EVID-01")
class CreditsEveryAdoptedLesson(Bridge):
    """Binds one lesson's check to both."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        for adopted in turn.adopted:
            if adopted == lesson_id or adopted not in turn.checks:
                super()._bind(turn, adopted, check_id, passed)


@mutant.fails("MSE-EVID-02")
class IgnoresTheExpectedVersion(Bridge):
    """Binds a check that was made for another version."""

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        return super()._applies(lesson, check_id, expected_version and lesson["version"])


@mutant.fails("MSE-EVID-03")
class ChecksSurviveAWrite(Bridge):
    """Keeps its checks after a successful write."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        super().tool_result(session_id, turn_id, failed, read_only=True)


@mutant.fails("MSE-EVID-04")
class HidesFailedChecks(Bridge):
    """Binds only what passed."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        if passed:
            super()._bind(turn, lesson_id, check_id, passed)
        else:
            turn.checks.pop(lesson_id, None)


@mutant.fails("MSE-EVID-05")
class NotApplicableMeansFail(Bridge):
    """Binds a report that is not applicable as a failure."""

    def _call(self, op: str, input: Json) -> Json:
        reply = super()._call(op, input)
        return {**reply, "status": "fail"} if reply.get("status") == "not_applicable" else reply


@mutant.warns("MSE-EVID-06")
class UsesTheOlderEvidence(Bridge):
    """Sends a check id alone when the turn has one correction."""

    def _payload(self, turn: Turn, status: str) -> Json:
        payload = super()._payload(turn, status)
        if "evidence" in payload and [row["kind"] for row in turn.adopted.values()] == ["correction"]:
            del payload["evidence"]["checks"]
        return payload
