"""Faults in what gets credit."""

from mse_conform.mutants.adapter.seams import EditsCalls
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


@mutant.fails("MSE-EVID-01")
class OneResultForAllChecks(Bridge):
    """Marks every check as failed when one is."""

    def _payload(self, turn: Turn, status: str) -> Json:
        passed = all(check["passed"] for check in turn.checks.values())
        turn.checks = {lesson: {**check, "passed": passed} for lesson, check in turn.checks.items()}
        return super()._payload(turn, status)


@mutant.fails("MSE-EVID-01")
class KeepsTheFirstResult(Bridge):
    """Ignores a failure that follows a pass."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        if lesson_id not in turn.checks:
            super()._bind(turn, lesson_id, check_id, passed)


@mutant.fails("MSE-EVID-01")
class TakesChecksBeforeAdoption(Bridge):
    """Binds a check that was made before the model had the lesson."""

    def verification(
        self,
        session_id: str,
        turn_id: str,
        check_id: str,
        passed: bool,
        lesson_ids: list[str] | None = None,
        expected_version: int | None = None,
    ) -> bool:
        if not (turn := self._find(session_id, turn_id)):
            return False
        accepted, turn.accepted = turn.accepted, True
        bound = super().verification(session_id, turn_id, check_id, passed, lesson_ids, expected_version)
        turn.accepted = accepted
        return bound


@mutant.fails("MSE-EVID-02")
class IgnoresTheExpectedVersion(Bridge):
    """Binds a check that was made for another version."""

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        return super()._applies(lesson, check_id, expected_version and lesson["version"])


@mutant.fails("MSE-EVID-02")
class TakesAMethodsCheckWithNoVersion(Bridge):
    """Does not ask a method's check for its version."""

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        return super()._applies(lesson, check_id, expected_version or lesson["version"])


@mutant.fails("MSE-EVID-02")
class AssumesVersionOne(Bridge):
    """Sends version 1 for every lesson."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        super()._bind(turn, lesson_id, check_id, passed)
        turn.checks[lesson_id]["version"] = 1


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


@mutant.fails("MSE-EVID-04")
class KeepsOnlyTheLastCheck(Bridge):
    """Forgets one lesson's check when the other's arrives."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        turn.checks.clear()
        super()._bind(turn, lesson_id, check_id, passed)


@mutant.fails("MSE-EVID-05")
class NotApplicableMeansFail(Bridge):
    """Binds a report that is not applicable as a failure."""

    def _call(self, op: str, input: Json) -> Json:
        reply = super()._call(op, input)
        return {**reply, "status": "fail"} if reply.get("status") == "not_applicable" else reply


@mutant.fails("MSE-EVID-05")
class ChecksArtifactsAtAnyVersion(EditsCalls):
    """Leaves the adopted version out of checkArtifact."""

    op = "checkArtifact"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "expectedVersion"}


@mutant.warns("MSE-EVID-06")
class UsesTheOlderEvidence(Bridge):
    """Sends a check id alone when the turn has one correction."""

    def _payload(self, turn: Turn, status: str) -> Json:
        payload = super()._payload(turn, status)
        if "evidence" in payload and [row["kind"] for row in turn.adopted.values()] == ["correction"]:
            del payload["evidence"]["checks"]
        return payload
