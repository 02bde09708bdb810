"""The calls that store, show and govern lessons."""

from typing import Literal

from mse_ref.core.api.conversion import Calls, from_wire, to_wire
from mse_ref.core.api.results import Change, Kind, Learned, Lesson, LessonStatus, Report, Status
from mse_ref.core.errors import MseError
from mse_ref.core.operations import forgetting


class LessonCalls(Calls):
    def record(
        self,
        instruction: str | None = None,
        *,
        kind: Kind = "correction",
        event_id: str | None = None,
        source: Literal["direct_user", "host_proposal"] | None = None,
        method_id: str | None = None,
        applicability: str | None = None,
        exclusions: str | None = None,
        hypothesis_id: str | None = None,
        supersedes: str | None = None,
        expected_superseded_version: int | None = None,
        topic_key: str | None = None,
        value: str | None = None,
        replacement_cue: bool | None = None,
        new_generation: bool | None = None,
        expected_version: int | None = None,
        expected_generation: int | None = None,
        always: bool | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Learned:
        """Store a user's correction or propose a method. Give an `event_id` to make a retry a duplicate."""
        if always and not self._core.options.always_on:
            raise MseError("invalid_input", "always=True needs an engine with always_on=True")
        event_id = self._core.ids() if event_id is None else event_id
        source = source or ("direct_user" if kind == "correction" else "host_proposal")
        return self._ask(Learned, "record", locals())

    def lessons(self, *, status: LessonStatus | None = None, project_key: str | None = None) -> list[Lesson]:
        """Every lesson of a scope, oldest first, expired ones included."""
        rows = self.inspect(project_key=project_key)["lessons"]
        return [from_wire(Lesson, row) for row in rows if status in (None, row["status"])]

    def inspect(
        self, *, lesson_id: str | None = None, project_key: str | None = None, environment_id: str | None = None
    ) -> Report:
        """A scope's lessons for a settings page, each marked as expired or of another environment."""
        return self.call("inspect", to_wire(locals()))

    def status(self) -> Status:
        """What the store holds, in all scopes."""
        return self._ask(Status, "status", {})

    def diagnose(
        self,
        prompt: str | None = None,
        *,
        session_id: str | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Report:
        """What `prepare` would offer and why, without learning or debiting."""
        return self.call("diagnose", to_wire(locals()))

    def history(
        self, lesson_id: str, *, project_key: str | None = None, environment_id: str | None = None
    ) -> list[Report]:
        """A lesson's latest evaluations and withdrawals, oldest first."""
        return list(self.call("history", to_wire(locals()))["experiments"])

    def suspend(
        self,
        lesson_id: str,
        *,
        expected_version: int | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Change:
        """Withdraw a lesson, and restore the validated method that it replaced."""
        return self._ask(Change, "suspend", locals())

    def rollback(
        self,
        lesson_id: str,
        *,
        expected_version: int | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Change:
        """The protocol's other name for `suspend`."""
        return self._ask(Change, "rollback", locals())

    def resume(
        self,
        lesson_id: str,
        *,
        expected_version: int | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Change:
        """Bring back a suspended lesson. A method must be evaluated again."""
        return self._ask(Change, "resume", locals())

    def forget(self, lesson_id: str) -> None:
        """Delete a lesson of any scope and status, with every copy of it in the folder."""
        forgetting.forget(self._core, lesson_id)

    def export_lesson(
        self,
        lesson_id: str,
        *,
        expected_version: int | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Report:
        """A method as a packet, without its project, counters or trust."""
        return dict(self.call("exportLesson", to_wire(locals()))["packet"])

    def import_lesson(
        self,
        packet: Report,
        *,
        event_id: str | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Learned:
        """Store a packet as a candidate."""
        event_id = self._core.ids() if event_id is None else event_id
        return self._ask(Learned, "importLesson", locals())

    def migrate(self) -> str | None:
        """Turn a schema 1 store into schema 2. Returns the name of its backup, or None if it was current."""
        return self.call("migrate").get("backup")
