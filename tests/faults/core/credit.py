"""Cores that give credit or blame where none is due."""

from mse_conform.mutants.core.credit import KeepsReceipts
from mse_conform.mutants.core.wrapper import Wrapper, checks_of, with_checks
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-RECEIPT-01")
class ReceiptOutlivesItsTurn(KeepsReceipts):
    """Takes an `accept` that comes after `complete`."""

    def complete(self, input: Json) -> Json:
        return self.keeping("complete", input)


@blind.fails("CORE-CREDIT-03")
class ComparesWithTheReceiptAlone(Wrapper):
    """Credits a lesson that changed after it was adopted."""

    def complete(self, input: Json) -> Json:
        check = next(iter(checks_of(input)), {"lessonId": None, "version": 1})
        with self.store() as store:
            offers = [(offer["id"], offer["version"]) for each in store["receipts"] for offer in each["selected"]]
        offered = (check["lessonId"], check["version"]) in offers
        with self.disguised(lambda row: offered and row["id"] == check["lessonId"], version=check["version"]):
            return self.ask("complete", input)


@blind.fails("CORE-CREDIT-04")
class JoinsSessionAndTurn(Wrapper):
    """Keys a turn by its two ids run together, so that chat1/1 is chat/11."""

    def call(self, op: str, input: Json) -> Json:
        if op in ("prepare", "complete"):
            input = {**input, "sessionId": "all", "turnId": f"{input.get('sessionId')}{input.get('turnId')}"}
        return self.ask(op, input)


@blind.fails("CORE-CREDIT-05")
class FailedTurnBlamesItsLesson(Wrapper):
    """Books a failure for a failed turn that has no evidence."""

    def complete(self, input: Json) -> Json:
        blame = {"evidence": {"source": "host_verifier", "checkId": "turn"}} if input.get("outcome") == "failed" else {}
        return self.ask("complete", blame | input)


@blind.fails("CORE-REPLAY-01")
class ImportHasNoEvent(Wrapper):
    """Takes every import for a new event."""

    def importLesson(self, input: Json) -> Json:
        with self.store() as store:
            return self.ask("importLesson", {**input, "eventId": f"import {store.get('revision')}"})


@blind.fails("CORE-CREDIT-01")
class FirstCheckSpeaksForAll(Wrapper):
    """Gives every checked lesson the result of the first check."""

    def complete(self, input: Json) -> Json:
        checks = checks_of(input)
        return self.ask("complete", with_checks(input, [{**each, "passed": checks[0]["passed"]} for each in checks]))


@blind.fails("CORE-RECEIPT-03")
class AcceptsTheWholeReceipt(Wrapper):
    """Adopts every offered lesson, whichever the adapter names."""

    def accept(self, input: Json) -> Json:
        with self.store() as store:
            offered = [row["selected"] for row in store["receipts"] if row["id"] == input.get("receipt")]
        return self.ask("accept", {**input, "lessonIds": [offer["id"] for offer in offered[0]]} if offered else input)
