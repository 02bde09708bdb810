"""Ways in which what was withdrawn comes back."""

from mse_conform.mutants.core.wrapper import Wrapper, has_expired, now
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("CORE-REPLAY-01")
class ForgetsAnEventThatConfirmedAPreference(Wrapper):
    """Keeps it only in the lesson's ring, so a late replay brings back a value that was replaced."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("reason") == "same_preference":
            with self.store() as store:
                store["events"].pop()
        return reply


@mutant.warns("CORE-GOVERN-06")
class ReflectionReopensASuspendedRow(Wrapper):
    """Forgets a suspension once the row has expired."""

    def reflectionResult(self, input: Json) -> Json:
        reply = self.ask("reflectionResult", input)
        row = self.rows().get(reply.get("id", ""), {})
        if row.get("suspensionReason") == "manual" and has_expired(row):
            self.edit(row["id"], expiresAt=now() + 1)
            self.ask("resume", {"lessonId": row["id"]})
            self.then(row)
        return reply

    def then(self, row: Json) -> None:
        pass


@mutant.fails("CORE-REFLECT-04")
class ReflectionValidatesASuspendedRow(ReflectionReopensASuspendedRow):
    """Forgets a suspension once the row has expired, and promotes the method at once."""

    def then(self, row: Json) -> None:
        self.ask("evaluateRegistered", {"lessonId": row["id"]})
