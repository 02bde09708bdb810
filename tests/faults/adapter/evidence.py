"""Faults in what gets credit."""

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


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


@mutant.fails("MSE-EVID-04")
class KeepsOnlyTheLastCheck(Bridge):
    """Forgets one lesson's check when the other's arrives."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        turn.checks.clear()
        super()._bind(turn, lesson_id, check_id, passed)


@mutant.fails("MSE-EVID-05")
class ChecksArtifactsAtAnyVersion(EditsCalls):
    """Leaves the adopted version out of checkArtifact."""

    op = "checkArtifact"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "expectedVersion"}


@blind.fails("MSE-EVID-03")
class MissesWriteAfterCompaction(Bridge):
    """Looks up a tool's turn by the session id that the core knows."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        if (turn := self._find(session_id, turn_id)) and turn.identity["sessionId"] == session_id:
            super().tool_result(session_id, turn_id, failed, read_only)


@blind.fails("MSE-EVID-02")
class TestsTheFirstLessonOnly(Bridge):
    """Binds a check to all the lessons that it names, if it fits the first."""

    def verification(
        self,
        session_id: str,
        turn_id: str,
        check_id: str,
        passed: bool,
        lesson_ids: list[str] | None = None,
        expected_version: int | None = None,
    ) -> bool:
        turn, named = self._find(session_id, turn_id), lesson_ids or []
        if not turn or not super().verification(session_id, turn_id, check_id, passed, named[:1], expected_version):
            return False
        for lesson_id in named:
            self._bind(turn, lesson_id, check_id, passed)
        return True


@blind.fails("MSE-EVID-04")
class KeysChecksByTheirId(Bridge):
    """Lets a check of one lesson replace the same check of another."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        for other, check in list(turn.checks.items()):
            if check["checkId"] == check_id and check["passed"] != passed:
                del turn.checks[other]
        super()._bind(turn, lesson_id, check_id, passed)


@blind.fails("MSE-EVID-01")
class SharesOneCheckId(EditsCalls):
    """Gives every check the id of the first."""

    op = "complete"

    def edit(self, input: Json) -> Json:
        if not (evidence := input.get("evidence")):
            return input
        checks = [{**check, "checkId": evidence["checkId"]} for check in evidence["checks"]]
        return {**input, "evidence": {**evidence, "checks": checks}}


@blind.fails("MSE-EVID-02")
class TakesOlderVersion(Bridge):
    """Binds a check that names an earlier version than the adopted one."""

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        return super()._applies(lesson, check_id, expected_version and max(expected_version, lesson["version"]))


@blind.fails("MSE-EVID-05")
class ArtifactWithoutProject(EditsCalls):
    """Looks up the method for an artifact check outside the turn's project."""

    op = "checkArtifact"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "projectKey"}


@blind.fails("MSE-EVID-05")
class ChecksSourceAgainstItself(Bridge):
    """Has the core check the source in place of the artifact."""

    def verify_artifact(
        self, session_id: str, turn_id: str, lesson_id: str, source: list[Json], artifact: list[Json]
    ) -> Json:
        return super().verify_artifact(session_id, turn_id, lesson_id, source, source)


@blind.fails("MSE-EVID-03")
class WriteClearsOneCheck(Bridge):
    """A write drops only the latest of two checks."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        earlier = list(turn.checks.items())[:-1] if turn else []
        super().tool_result(session_id, turn_id, failed, read_only)
        if turn:
            turn.checks.update(earlier)


@blind.fails("MSE-EVID-03")
class FailedWriteKeepsChecks(Bridge):
    """Assumes that a write which failed changed nothing."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        super().tool_result(session_id, turn_id, False, read_only or failed)


@blind.fails("MSE-EVID-03")
class WriteKeepsFailedChecks(Bridge):
    """A write drops the checks that passed, and keeps those that failed."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        failures = {key: check for key, check in turn.checks.items() if not check["passed"]} if turn else {}
        super().tool_result(session_id, turn_id, failed, read_only)
        if turn:
            turn.checks.update(failures)


@blind.fails("MSE-EVID-03")
class OnlyFirstWriteCounts(Bridge):
    """Only a turn's first tool call drops its checks."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        later = bool(turn and turn.tools)
        super().tool_result(session_id, turn_id, failed, read_only or later)


@blind.fails("MSE-EVID-01")
class PassSticks(Bridge):
    """A lesson that has passed stays passed when the check fails afterwards."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        super()._bind(turn, lesson_id, check_id, passed or turn.checks.get(lesson_id, {}).get("passed", False))


@blind.fails("MSE-EVID-02")
class AssumesFirstVersion(Bridge):
    """Binds a correction's check to version 1, whichever was offered."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        super()._bind(turn, lesson_id, check_id, passed)
        if turn.adopted[lesson_id].get("kind") == "correction":
            turn.checks[lesson_id]["version"] = 1


@blind.fails("MSE-EVID-02")
class TakesNewerVersion(Bridge):
    """Binds a check that names a later version than the adopted one."""

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        return super()._applies(lesson, check_id, expected_version and min(expected_version, lesson["version"]))


@blind.fails("MSE-EVID-01")
class AdoptsOnBusyAccept(Bridge):
    """Counts the lessons as adopted when accept met a busy core."""

    def _accept(self, turn: Turn) -> None:
        super()._accept(turn)
        if turn.offer and turn.proven and turn.accepted is None and self.is_enabled():
            turn.accepted = True
