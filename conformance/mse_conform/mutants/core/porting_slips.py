"""Slips that a port could make, written from the documents before any check or scenario existed."""

import time
from contextlib import suppress

from mse_conform.mutants.core.wrapper import Wrapper, checks_of, with_checks, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("CORE-ORIGIN-01")
class MissingOriginIsUser(Wrapper):
    """Takes a prompt without an origin for the user's."""

    def prepare(self, input: Json) -> Json:
        return self.ask("prepare", {"origin": "user", **input})


@mutant.fails("CORE-SCOPE-01")
class FoldsProjectCase(Wrapper):
    """Lower-cases project keys, so two projects become one."""

    def call(self, op: str, input: Json) -> Json:
        key = input.get("projectKey")
        return self.ask(op, {**input, "projectKey": key.lower()} if isinstance(key, str) else input)


@mutant.fails("CORE-SCOPE-01")
class FallsBackToInstanceScope(Wrapper):
    """Tries the instance's lessons when the project has nothing to offer."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        if reply.get("reason") == "scope_mismatch":
            return self.ask("prepare", without(input, "projectKey"))
        return reply


@mutant.fails("CORE-BUDGET-03")
class LedgerPerProject(Wrapper):
    """Keeps a ledger for each project of a session."""

    def call(self, op: str, input: Json) -> Json:
        if isinstance(input.get("sessionId"), str) and "projectKey" in input:
            input = {**input, "sessionId": f"{input['sessionId']}/{input['projectKey']}"}
        return self.ask(op, input)


@mutant.fails("CORE-BUDGET-06")
class LedgerLastsADay(Wrapper):
    """Clears the ledgers when a day has passed since the last turn."""

    def prepare(self, input: Json) -> Json:
        stamp = self.root.parent / "last-turn"
        with suppress(FileNotFoundError):
            if time.time() - float(stamp.read_text()) >= 86400:
                self.forget_sessions()
        stamp.write_text(str(time.time()))
        return self.ask("prepare", input)


@mutant.fails("CORE-CREDIT-01")
class FirstCheckSpeaksForAll(Wrapper):
    """Gives every checked lesson the result of the first check."""

    def complete(self, input: Json) -> Json:
        checks = checks_of(input)
        return self.ask("complete", with_checks(input, [{**each, "passed": checks[0]["passed"]} for each in checks]))


@mutant.fails("CORE-RECEIPT-03")
class AcceptsTheWholeReceipt(Wrapper):
    """Adopts every offered lesson, whichever the adapter names."""

    def accept(self, input: Json) -> Json:
        with self.store() as store:
            offered = [row["selected"] for row in store["receipts"] if row["id"] == input.get("receipt")]
        return self.ask("accept", {**input, "lessonIds": [offer["id"] for offer in offered[0]]} if offered else input)


@mutant.fails("CORE-GATE-03")
class GuardsOnlyInHoldout(Wrapper):
    """Overlooks a failed guard on a development case."""

    def evaluate(self, input: Json) -> Json:
        trials = [
            {**each, "guardPassed": each["guardPassed"] or each["split"] != "holdout"} for each in input["trials"]
        ]
        return self.ask("evaluate", {**input, "trials": trials})


@mutant.fails("CORE-GATE-04")
class UnknownBaselineCostsAsMuch(Wrapper):
    """Fills in a missing baseline cost from the candidate's."""

    def evaluate(self, input: Json) -> Json:
        for trial in input["trials"]:
            if trial["baseline"]["tokens"] is None:
                trial["baseline"]["tokens"] = trial["candidate"]["tokens"]
        return self.ask("evaluate", input)


@mutant.fails("CORE-CHECK-01")
class SortsAsDoubles(Wrapper):
    """Reads numbers as doubles, so close ones tie."""

    def checkArtifact(self, input: Json) -> Json:
        for row in (*input["source"], *input["artifact"]):
            with suppress(ValueError, TypeError, KeyError):
                row["value"] = repr(float(row["value"])) if isinstance(row["value"], str) else row["value"]
        return self.ask("checkArtifact", input)


@mutant.fails("CORE-CHECK-02")
class EveryFourthYearLeaps(Wrapper):
    """Takes 29 February 1900 or 2100 for a date."""

    def checkArtifact(self, input: Json) -> Json:
        for row in (*input["source"], *input["artifact"]):
            if isinstance(row, dict) and str(row.get("value")).endswith("00-02-29"):
                row["value"] = "2000-02-29"
        return self.ask("checkArtifact", input)


@mutant.fails("CORE-GEN-03")
class ConditionIgnoresGeneration(Wrapper):
    """Compares the expected version and not the expected generation."""

    def record(self, input: Json) -> Json:
        for row in self.rows().values():
            if "expectedGeneration" in input and row["instruction"] == input.get("instruction"):
                input = {**input, "expectedGeneration": row.get("generation", 0)}
        return self.ask("record", input)


@mutant.fails("CORE-PACKET-02")
class ChecksumSkipsExclusions(Wrapper):
    """Does not notice that a packet's exclusions were changed."""

    def importLesson(self, input: Json) -> Json:
        reply = self.ask("importLesson", input)
        for row in self.rows().values():
            if not reply["ok"]:
                packet = {**input["packet"], "exclusions": row["exclusions"]}
                reply = self.ask("importLesson", {**input, "packet": packet})
        return reply


@mutant.fails("CORE-OWNER-01")
class OwnerIsTheAdapterAlone(Wrapper):
    """Lets the instances of one adapter share a store."""

    def __init__(self, config: Json) -> None:
        super().__init__(without(config, "instanceId"))
