"""Ways in which what was withdrawn comes back."""

from mse_conform.mutants.core.wrapper import Wrapper, has_expired, now
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants(blind=False)


@mutant.fails("CORE-REPLAY-01")
class ForgetsAnEventThatConfirmedAPreference(Wrapper):
    """Keeps it only in the lesson's ring, so a late replay brings back a value that was replaced."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("reason") == "same_preference":
            with self.store() as store:
                store["events"].pop()
        return reply


class _Revives(Wrapper):
    def revives(self, row: Json) -> bool:
        raise NotImplementedError

    def reflectionResult(self, input: Json) -> Json:
        reply = self.ask("reflectionResult", input)
        row = self.rows().get(reply.get("id", ""), {})
        if row.get("suspensionReason") == "manual" and self.revives(row):
            self.edit(row["id"], expiresAt=max(row["expiresAt"], now() + 1))
            self.ask("resume", {"lessonId": row["id"]})
            self.then(row)
        return reply

    def then(self, row: Json) -> None:
        pass


@mutant.fails("CORE-REFLECT-04")
class ReflectionResumes(_Revives):
    """Takes a model's proposal for an operator's `resume`."""

    def revives(self, row: Json) -> bool:
        return not has_expired(row)


@mutant.warns("CORE-GOVERN-06")
class ReflectionReopensASuspendedRow(_Revives):
    """Forgets a suspension once the row has expired."""

    def revives(self, row: Json) -> bool:
        return has_expired(row)


@mutant.fails("CORE-REFLECT-04")
class ReflectionValidatesASuspendedRow(ReflectionReopensASuspendedRow):
    """Forgets a suspension once the row has expired, and promotes the method at once."""

    def then(self, row: Json) -> None:
        self.ask("evaluateRegistered", {"lessonId": row["id"]})
