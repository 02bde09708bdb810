"""The middle of a turn: what the host's verifier says of the adopted lessons."""

from mse_ref.bridge.ports import refusal
from mse_ref.bridge.recall import Recall
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json


class Evidence(Recall):
    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        with self.lock:
            if turn := self._find(session_id, turn_id):
                turn.tools += 1
                turn.troubled |= failed
                if failed or not read_only:
                    turn.checks.clear()

    def verification(
        self,
        session_id: str,
        turn_id: str,
        check_id: str,
        passed: bool,
        lesson_ids: list[str] | None = None,
        expected_version: int | None = None,
    ) -> bool:
        """Bind a trusted result to adopted lessons. False says that it bound nothing."""
        with self.lock:
            turn = self._find(session_id, turn_id)
            if not turn or not lesson_ids or not check_id or not isinstance(passed, bool):
                return False
            lessons = [turn.adopted.get(lesson_id) for lesson_id in lesson_ids]
            if not all(lesson and self._applies(lesson, check_id, expected_version) for lesson in lessons):
                return False
            for lesson_id in lesson_ids:
                self._bind(turn, lesson_id, check_id, passed)
            return True

    def verify_artifact(
        self, session_id: str, turn_id: str, lesson_id: str, source: list[Json], artifact: list[Json]
    ) -> Json:
        """Have the core check an artifact by an adopted method, and bind a pass or a fail."""
        with self.lock:
            turn = self._find(session_id, turn_id)
            if not turn or lesson_id not in turn.adopted:
                return refusal("lesson_not_adopted")
            lookup = {"lessonId": lesson_id, "expectedVersion": turn.adopted[lesson_id]["version"]}
            scope = {key: value for key, value in turn.identity.items() if key == "projectKey"} | self._environment
            report = self._call("checkArtifact", {**lookup, **scope, "source": source, "artifact": artifact})
            if report.get("status") in ("pass", "fail"):
                self._bind(turn, lesson_id, report["checkId"], report["status"] == "pass")
            return report

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        if lesson.get("kind") == "method" or lesson.get("methodId"):
            return expected_version == lesson["version"] and lesson.get("checkId") in (None, check_id)
        return expected_version in (None, lesson["version"])

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        version = turn.adopted[lesson_id]["version"]
        turn.checks[lesson_id] = {"lessonId": lesson_id, "version": version, "checkId": check_id, "passed": passed}

    def _outcome(self, turn: Turn, status: str) -> str:
        if status == "interrupted":
            return "cancelled"
        if status == "failed" or not turn.checks:
            return "unknown"
        if not all(check["passed"] for check in turn.checks.values()):
            return "failed"
        return "verified" if status == "completed" else "unknown"

    def _payload(self, turn: Turn, status: str) -> Json:
        payload = {**turn.identity, "outcome": self._outcome(turn, status)}
        if turn.checks and payload["outcome"] in ("verified", "failed"):
            checks = list(turn.checks.values())
            payload["evidence"] = {"source": "host_verifier", "checkId": checks[0]["checkId"], "checks": checks}
        return payload
