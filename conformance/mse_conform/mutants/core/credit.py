"""Cores that give credit or blame where none is due."""

from mse_conform.mutants.core.wrapper import Wrapper, checks_of, with_checks
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)


class KeepsReceipts(Wrapper):
    def keeping(self, op: str, input: Json) -> Json:
        with self.store() as store:
            before = store["receipts"]
        reply = self.ask(op, input)
        with self.store() as store:
            store["receipts"] = before
        return reply


@blind.fails("CORE-RECEIPT-01")
class CancelKeepsTheReceipt(KeepsReceipts):
    """Only says that it cancelled."""

    def cancel(self, input: Json) -> Json:
        return self.keeping("cancel", input)


@blind.fails("CORE-RECEIPT-02")
class ChecksTheFirstIdOnly(Wrapper):
    """Accepts a list when its first lesson was offered."""

    def accept(self, input: Json) -> Json:
        reply = self.ask("accept", input)
        return reply if reply["ok"] else self.ask("accept", {**input, "lessonIds": input["lessonIds"][:1]})


@blind.fails("CORE-RECEIPT-03")
class CountsEveryAccept(Wrapper):
    """Counts a repeated `accept` again."""

    def accept(self, input: Json) -> Json:
        reply = self.ask("accept", input)
        for lesson in input["lessonIds"] if reply.get("duplicate") else ():
            self.edit(lesson, adopted=self.rows()[lesson]["adopted"] + 1)
        return reply


@blind.fails("CORE-CREDIT-01")
class OutcomeOverridesChecks(Wrapper):
    """Fails every check of a failed turn."""

    def complete(self, input: Json) -> Json:
        checks = [{**each, "passed": input["outcome"] == "verified"} for each in checks_of(input)]
        return self.ask("complete", with_checks(input, checks))


@blind.fails("CORE-CREDIT-02")
class CheckCoversTheReceipt(Wrapper):
    """Gives the result of one check to every lesson of the receipt."""

    def complete(self, input: Json) -> Json:
        checks = checks_of(input)
        with self.store() as store:
            offers = [
                offer
                for each in store["receipts"][-1:]
                for offer in each["selected"]
                if offer["id"] in each["accepted"]
            ]
        if len(checks) == 1 and len(offers) == 2:
            checks = [{**checks[0], "lessonId": offer["id"], "version": offer["version"]} for offer in offers]
        return self.ask("complete", with_checks(input, checks))


@blind.fails("CORE-CREDIT-03")
class LaterVersionWillDo(Wrapper):
    """Takes a check whose version is at least the lesson's."""

    def complete(self, input: Json) -> Json:
        rows = self.rows()
        checks = [
            {**each, "version": min(each["version"], rows[each["lessonId"]]["version"])} for each in checks_of(input)
        ]
        return self.ask("complete", with_checks(input, checks))


@blind.fails("CORE-CREDIT-04")
class OfferedIsAdopted(Wrapper):
    """Credits a lesson that was offered and never accepted."""

    def complete(self, input: Json) -> Json:
        with self.store() as store:
            for receipt in store["receipts"]:
                receipt["accepted"] = receipt["accepted"] or [offer["id"] for offer in receipt["selected"]]
        return self.ask("complete", input)


@blind.fails("CORE-CREDIT-05")
class AnySourceIsTrusted(Wrapper):
    """Takes the model's word for a verifier's."""

    def complete(self, input: Json) -> Json:
        evidence = {"evidence": {**input["evidence"], "source": "host_verifier"}} if input.get("evidence") else {}
        return self.ask("complete", input | evidence)


@blind.fails("CORE-CREDIT-06")
class UnknownIsFailed(Wrapper):
    """Reads unversioned evidence as a failure unless the turn is verified."""

    def complete(self, input: Json) -> Json:
        unknown = input.get("outcome") == "unknown" and input.get("evidence") and not checks_of(input)
        return self.ask("complete", {**input, "outcome": "failed"} if unknown else input)


@blind.fails("CORE-CREDIT-07")
class OldContractCreditsMethods(Wrapper):
    """Credits a method from a check id alone."""

    def complete(self, input: Json) -> Json:
        plain = not checks_of(input)
        with self.disguised(lambda row: plain and row["status"] == "validated", kind="correction", status="reminder"):
            return self.ask("complete", input)


@blind.fails("CORE-CREDIT-08")
class CancelledTurnStaysOpen(Wrapper):
    """Keeps no record of a cancelled turn."""

    def complete(self, input: Json) -> Json:
        reply = self.ask("complete", input)
        with self.store() as store:
            store["events"] = [event for event in store["events"] if event.get("outcome") != "cancelled"]
        return reply


@blind.fails("CORE-REPLAY-01")
class FingerprintsKeyOrder(Wrapper):
    """Takes evidence in another key order for other evidence."""

    def complete(self, input: Json) -> Json:
        evidence = input.get("evidence")
        return self.ask("complete", {**input, "evidence": {**evidence, "order": list(evidence)}} if evidence else input)


@blind.fails("CORE-REPLAY-02")
class LastSettlementCountsToo(Wrapper):
    """Books the checks of a second, different `complete` as well."""

    def complete(self, input: Json) -> Json:
        reply = self.ask("complete", input)
        if reply.get("code") != "event_conflict":
            return reply
        for check in checks_of(input):
            counter = "verified" if check["passed"] else "failed"
            self.edit(check["lessonId"], **{counter: self.rows()[check["lessonId"]][counter] + 1})
        return {"ok": True, "outcome": input["outcome"], "attributed": len(checks_of(input))}
