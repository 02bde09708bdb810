"""Cores that re-open, replace or roll back the wrong lesson."""

from mse_conform.mutants.core.lifecycle import LIFE_MS
from mse_conform.mutants.core.wrapper import Wrapper, has_expired, now, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-GEN-01")
class ResumingRenews(Wrapper):
    """Counts a lesson's 90 days from its resumption."""

    def resume(self, input: Json) -> Json:
        reply = self.ask("resume", input)
        if reply["ok"]:
            self.edit(input["lessonId"], expiresAt=now() + LIFE_MS)
        return reply


@blind.fails("CORE-GEN-01")
class NeverExpires(Wrapper):
    """Keeps no expiry, and shows no time by which its clock could be told."""

    def call(self, op: str, input: Json) -> Json:
        with self.disguised(has_expired, expiresAt=now() + 1):
            reply = without(self.ask(op, input), "receiptExpiresAt")
        if op == "list" and reply["ok"]:
            reply["lessons"] = [without(row, "createdAt", "expiresAt") for row in reply["lessons"]]
        return reply


@blind.fails("CORE-GOVERN-02")
class RegressionRestoresNothing(Wrapper):
    """Restores a predecessor on `rollback`, and not on a regression."""

    def evaluate(self, input: Json) -> Json:
        with self.disguised(lambda row: row.get("replacedBy") == input.get("lessonId"), replacedBy=None):
            return self.ask("evaluate", input)


@blind.fails("CORE-GEN-03")
class ConditionIgnoresGeneration(Wrapper):
    """Compares the expected version and not the expected generation."""

    def record(self, input: Json) -> Json:
        for row in self.rows().values():
            if "expectedGeneration" in input and row["instruction"] == input.get("instruction"):
                input = {**input, "expectedGeneration": row.get("generation", 0)}
        return self.ask("record", input)
