"""Cores that lose or half-change what they store."""

import json

from mse_conform.mutants.core.wrapper import Wrapper
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@blind.fails("CORE-MIGRATE-01")
class MigratesOnFirstWrite(Wrapper):
    """Migrates by itself when `record` meets an old store."""

    def record(self, input: Json) -> Json:
        if (reply := self.ask("record", input)).get("code") != "migration_required":
            return reply
        self.ask("migrate", {})
        return self.ask("record", input)


class AfterMigrating(Wrapper):
    def tidy(self, old: Json) -> None:
        raise NotImplementedError

    def migrate(self, input: Json) -> Json:
        with self.store() as old:
            pass
        reply = self.ask("migrate", input)
        if reply.get("backup"):
            self.tidy(old)
        return reply


@blind.fails("CORE-MIGRATE-02")
class BacksUpTheParsedStore(AfterMigrating):
    """Writes the backup from what it parsed."""

    def tidy(self, old: Json) -> None:
        for file in self.root.glob("before-schema2-*"):
            file.write_text(json.dumps(old, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


@blind.fails("CORE-MIGRATE-03")
class MigrationClearsFailures(AfterMigrating):
    """Starts a demoted method without its failures."""

    def tidy(self, old: Json) -> None:
        for row in old["lessons"]:
            if row["status"] == "tested":
                self.edit(row["id"], failed=0)


@blind.fails("CORE-MIGRATE-04")
class MigrationKeepsReceipts(AfterMigrating):
    """Carries old receipts over."""

    def tidy(self, old: Json) -> None:
        with self.store() as store:
            store["receipts"] = old["receipts"]


@blind.fails("CORE-MIGRATE-05")
class MigrationDropsInlineLedgers(AfterMigrating):
    """Keeps the ledger files, and drops the ledgers of the main file."""

    def tidy(self, old: Json) -> None:
        with self.store() as store:
            store["sessions"] = []


@blind.fails("CORE-STORE-02")
class RetiresBeforeRefusing(Wrapper):
    """Retires the superseded correction of a re-opening that it then refuses."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("skipped") == "stale_generation" and "supersedes" in input:
            self.ask("suspend", {"lessonId": input["supersedes"]})
        return reply


@mutant.fails("CORE-MIGRATE-06")
class MatchesByStoredTerms(Wrapper):
    """Finds no lesson whose terms an earlier release derived."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: "generation" not in row, instruction="Terms of another word list"):
            return self.ask("prepare", input)


@mutant.fails("CORE-STORE-06")
class GrowsWithoutBound(Wrapper):
    """Keeps the lessons that a full store has no room for beside it."""

    _beside = 0

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("code") != "capacity":
            return reply
        self._beside += 1
        return self.ask("record", input, stateRoot=str(self.root / "more"))

    def status(self, input: Json) -> Json:
        reply = self.ask("status", input)
        return {**reply, "lessons": reply["lessons"] + self._beside} if reply["ok"] else reply
