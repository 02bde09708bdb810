"""Cores that overspend a turn's or a session's bytes."""

from mse_conform.mutants.core.wrapper import Wrapper
from mse_conform.mutants.registry import Mutants
from mse_conform.suites.mse.core.model.naming import digest
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-BUDGET-01")
class HeaderIsFree(Wrapper):
    """Leaves the header out of the turn's bytes."""

    def prepare(self, input: Json) -> Json:
        return self.ask("prepare", input, maxContextBytes=min(1536, self.config.get("maxContextBytes", 768) + 58))


@blind.fails("CORE-BUDGET-02")
class OffersAThird(Wrapper):
    """Adds a third lesson when there is room."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        if len(reply.get("lessons", ())) == 2:
            more = self.ask("prepare", {**input, "turnId": f"{input['turnId']}+"}, maxLessons=1)
            reply |= {name: reply[name] + more[name] for name in ("context", "lessons", "lessonVersions", "bytes")}
        return reply


@blind.fails("CORE-BUDGET-03")
class DebitsCharacters(Wrapper):
    """Debits a context's characters instead of its bytes."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        if reply.get("context") and not reply["diagnostics"].get("reusedReceipt"):
            with self.ledgers() as ledgers:
                own = next(each for each in ledgers if each["id"] == digest(input["sessionId"]))
                own["bytes"] -= reply["bytes"] - len(reply["context"])
        return reply


@blind.fails("CORE-BUDGET-04")
class RemembersTheLastOfferOnly(Wrapper):
    """Keeps only the latest offer in a session's ledger."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        with self.ledgers() as ledgers:
            for ledger in ledgers:
                ledger["offered"] = ledger["offered"][-2:]
        return reply


@blind.fails("CORE-BUDGET-05")
class CancelledTurnClearsTheLedger(Wrapper):
    """Starts a session afresh after an interrupted turn."""

    def complete(self, input: Json) -> Json:
        if input.get("outcome") == "cancelled":
            self.forget_sessions()
        return self.ask("complete", input)


@blind.fails("CORE-BUDGET-06")
class LedgerInMemory(Wrapper):
    """Loses the ledgers with its process."""

    def __init__(self, config: Json) -> None:
        super().__init__(config)
        self.forget_sessions()


@blind.fails("CORE-BUDGET-07")
class HasNoFloor(Wrapper):
    """Offers a short lesson into a session's last few bytes."""

    def prepare(self, input: Json) -> Json:
        with self.ledgers() as ledgers:
            for ledger in ledgers:
                ledger["bytes"] -= ledger["bytes"] == 1536 - 127
        return self.ask("prepare", input)
