"""Cores that re-open, replace or roll back the wrong lesson."""

from mse_conform.mutants.core.wrapper import VALIDATED, Wrapper, has_expired, now, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)
LIFE_MS = 90 * 86_400_000


@blind.fails("CORE-GEN-01")
class PromotionRenews(Wrapper):
    """Counts a method's 90 days from its promotion."""

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        if reply.get("decision") == "accepted":
            self.edit(input["lessonId"], expiresAt=now() + LIFE_MS)
        return reply


@blind.fails("CORE-GEN-02")
class GenerationZeroIsNoCondition(Wrapper):
    """Takes `expectedGeneration: 0` for a missing one."""

    def record(self, input: Json) -> Json:
        zero = input.get("expectedGeneration") == 0
        return self.ask("record", without(input, "expectedVersion", "expectedGeneration") if zero else input)


@blind.fails("CORE-GEN-03")
class CompleteHistoryNeedsNoCondition(Wrapper):
    """Does not compare the condition while the history is complete."""

    def record(self, input: Json) -> Json:
        complete = self.named(input).get("historyComplete")
        return self.ask("record", without(input, "expectedVersion", "expectedGeneration") if complete else input)


@blind.fails("CORE-GEN-04")
class BareBooleanReopens(Wrapper):
    """Re-opens on `newGeneration: true` alone."""

    def record(self, input: Json) -> Json:
        row = self.named(input)
        condition = {"expectedVersion": row.get("version"), "expectedGeneration": row.get("generation", 0)}
        return self.ask("record", condition | input if row and input.get("newGeneration") else input)


@blind.fails("CORE-GEN-05")
class AlwaysNeedsACondition(Wrapper):
    """Keeps no proof that an event is new."""

    def record(self, input: Json) -> Json:
        if has_expired(row := self.named(input)) and "expectedVersion" not in input:
            return {"ok": True, "skipped": "new_observation_required", "id": row["id"]}
        return self.ask("record", input)


@blind.fails("CORE-GEN-06")
class UserCannotReopen(Wrapper):
    """Asks `prepare` for the evidence that `record` needs."""

    def prepare(self, input: Json) -> Json:
        for row in self.rows().values():
            if has_expired(row) and not row.get("historyComplete") and row["instruction"] in str(input.get("prompt")):
                skipped = {"ok": True, "skipped": "new_observation_required", "id": row["id"]}
                return {**self.ask("prepare", {**input, "prompt": "hello"}), "learned": skipped}
        return self.ask("prepare", input)


@blind.fails("CORE-GEN-07")
class ReopeningRestoresHistory(Wrapper):
    """Marks the history complete when a generation starts."""

    def record(self, input: Json) -> Json:
        before, reply = self.named(input), self.ask("record", input)
        if has_expired(before) and not has_expired(self.named(input)):
            self.edit(before["id"], historyComplete=True)
        return reply


@blind.fails("CORE-GOVERN-01")
class RetiresOnProposal(Wrapper):
    """Retires a method as soon as its replacement is recorded."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("status") == "candidate" and "supersedes" in input:
            self.edit(input["supersedes"], status="suspended", suspensionReason="replaced", replacedBy=reply["id"])
        return reply


@blind.fails("CORE-GOVERN-02")
class RestoresWhatItNames(Wrapper):
    """Restores a replacement's target even when someone else had suspended it."""

    def rollback(self, input: Json) -> Json:
        target = self.rows().get(self.named(input).get("replaces", ""), {})
        if target.get("status") == "suspended" and target.get("validation"):
            self.edit(target["id"], suspensionReason="replaced", replacedBy=input["lessonId"])
        return self.ask("rollback", input)


@blind.fails("CORE-GOVERN-03")
class CorrectionsCannotBeRolledBack(Wrapper):
    """Says that it rolled a correction back."""

    def rollback(self, input: Json) -> Json:
        before, reply = self.named(input), self.ask("rollback", input)
        if before.get("kind") == "correction":
            self.edit(before["id"], status=before["status"])
        return reply


@blind.fails("CORE-GOVERN-04")
class ResumesAsValidated(Wrapper):
    """Gives a resumed method its old validation back."""

    def resume(self, input: Json) -> Json:
        before, reply = self.named(input), self.ask("resume", input)
        if reply["ok"] and before.get("validation"):
            self.edit(before["id"], **VALIDATED)
            reply["status"] = "validated"
        return reply


@blind.fails("CORE-GOVERN-05")
class RestoringKeepsTheVersion(Wrapper):
    """Does not raise the version of a restored method."""

    def rollback(self, input: Json) -> Json:
        reply = self.ask("rollback", input)
        if restored := reply.get("restored"):
            self.edit(restored, version=self.rows()[restored]["version"] - 1)
        return reply
