"""Cores that lose or half-change what they store."""

from __future__ import annotations

import json

from mse_conform.mutants.core.wrapper import Wrapper, checks_of, with_checks
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("CORE-MIGRATE-01")
class MigratesOnFirstWrite(Wrapper):
    """Migrates by itself when `record` meets an old store."""

    def record(self, input: Json) -> Json:
        if (reply := self.ask("record", input)).get("code") != "migration_required":
            return reply
        self.ask("migrate", {})
        return self.ask("record", input)


class _AfterMigrating(Wrapper):
    def tidy(self, old: Json) -> None:
        raise NotImplementedError

    def migrate(self, input: Json) -> Json:
        with self.store() as old:
            pass
        reply = self.ask("migrate", input)
        if reply.get("backup"):
            self.tidy(old)
        return reply


@mutant.fails("CORE-MIGRATE-02")
class BacksUpTheParsedStore(_AfterMigrating):
    """Writes the backup from what it parsed."""

    def tidy(self, old: Json) -> None:
        for file in self.root.glob("before-schema2-*"):
            file.write_text(json.dumps(old, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


@mutant.fails("CORE-MIGRATE-03")
class MigrationClearsFailures(_AfterMigrating):
    """Starts a demoted method without its failures."""

    def tidy(self, old: Json) -> None:
        for row in old["lessons"]:
            if row["status"] == "tested":
                self.edit(row["id"], failed=0)


@mutant.fails("CORE-MIGRATE-03")
class MigrationRevivesTheSuspended(_AfterMigrating):
    """Makes every old method a candidate, also a suspended one."""

    def tidy(self, old: Json) -> None:
        for row in old["lessons"]:
            self.edit(row["id"], status="candidate" if row["kind"] == "method" else "reminder")


@mutant.fails("CORE-MIGRATE-04")
class MigrationKeepsReceipts(_AfterMigrating):
    """Carries old receipts over."""

    def tidy(self, old: Json) -> None:
        with self.store() as store:
            store["receipts"] = old["receipts"]


@mutant.fails("CORE-MIGRATE-05")
class MigrationDropsInlineLedgers(_AfterMigrating):
    """Keeps the ledger files, and drops the ledgers of the main file."""

    def tidy(self, old: Json) -> None:
        with self.store() as store:
            store["sessions"] = []


@mutant.fails("CORE-STORE-01")
class RepeatClearsCounters(Wrapper):
    """Overwrites a lesson that is recorded again."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        self.edit(reply.get("id"), adopted=0, verified=0, failed=0, inconclusive=0)
        return reply


@mutant.fails("CORE-STORE-02")
class RetiresBeforeRefusing(Wrapper):
    """Retires the superseded correction of a re-opening that it then refuses."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("skipped") == "stale_generation" and "supersedes" in input:
            self.ask("suspend", {"lessonId": input["supersedes"]})
        return reply


@mutant.fails("CORE-STORE-02")
class BooksChecksUntilABadOne(Wrapper):
    """Books the first check of a `complete` that it refuses for the second."""

    def complete(self, input: Json) -> Json:
        reply, checks = self.ask("complete", input), checks_of(input)
        if reply.get("code") == "evidence_not_adopted" and len(checks) > 1:
            self.ask("complete", with_checks(input, checks[:1]))
        return reply
