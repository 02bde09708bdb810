"""Cores that lose or half-change what they store."""

from mse_conform.mutants.core.storage import AfterMigrating
from mse_conform.mutants.core.wrapper import Wrapper, checks_of, with_checks
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-MIGRATE-03")
class MigrationRevivesTheSuspended(AfterMigrating):
    """Makes every old method a candidate, also a suspended one."""

    def tidy(self, old: Json) -> None:
        for row in old["lessons"]:
            self.edit(row["id"], status="candidate" if row["kind"] == "method" else "reminder")


@blind.fails("CORE-STORE-01")
class RepeatClearsCounters(Wrapper):
    """Overwrites a lesson that is recorded again."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        self.edit(reply.get("id"), adopted=0, verified=0, failed=0, inconclusive=0)
        return reply


@blind.fails("CORE-STORE-02")
class BooksChecksUntilABadOne(Wrapper):
    """Books the first check of a `complete` that it refuses for the second."""

    def complete(self, input: Json) -> Json:
        reply, checks = self.ask("complete", input), checks_of(input)
        if reply.get("code") == "evidence_not_adopted" and len(checks) > 1:
            self.ask("complete", with_checks(input, checks[:1]))
        return reply
