"""Cores that get the registered methods, packets or library calls wrong."""

from collections.abc import Callable
from threading import Event
from typing import Any

from mse_conform.mutants.core.wrapper import Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-CHECK-01")
class TiesInAnyOrder(Wrapper):
    """Does not mind when equal numbers swap places."""

    def checkArtifact(self, input: Json) -> Json:
        same = [row["value"] for row in input["artifact"]]
        tied = len(set(same)) < len(same)
        return self.ask("checkArtifact", {**input, "source": input["artifact"]} if tied else input)


@blind.fails("CORE-CHECK-02")
class IgnoresExtraRows(Wrapper):
    """Does not notice rows that the artifact has added."""

    def checkArtifact(self, input: Json) -> Json:
        known = [row["id"] for row in input["source"]]
        return self.ask(
            "checkArtifact", {**input, "artifact": [row for row in input["artifact"] if row["id"] in known]}
        )


@blind.fails("CORE-CHECK-03")
class QuotesTheRowsOfAFailure(Wrapper):
    """Returns the source rows when the check fails."""

    def checkArtifact(self, input: Json) -> Json:
        reply = self.ask("checkArtifact", input)
        return {**reply, "expected": input["source"]} if reply.get("status") == "fail" else reply


@blind.fails("CORE-CHECK-04")
class RegisteredExclusionsMayDiffer(Wrapper):
    """Does not compare a registered method's exclusions."""

    def record(self, input: Json) -> Json:
        return self.ask("record", without(input, "exclusions") if "methodId" in input else input)


@blind.fails("CORE-CHECK-05")
class BelievesTheClaimedBasis(Wrapper):
    """Records the basis that the host claims."""

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", without(input, "basis"))
        if "basis" in input and reply.get("decision") == "accepted":
            with self.store() as store:
                store["experiments"][-1]["basis"] = input["basis"]
            self.edit(input["lessonId"], validation={**self.named(input)["validation"], "basis": input["basis"]})
        return reply


@blind.fails("CORE-PACKET-01")
class PacketNamesItsProject(Wrapper):
    """Puts the source project into a packet."""

    def exportLesson(self, input: Json) -> Json:
        reply = self.ask("exportLesson", input)
        if reply["ok"] and "projectKey" in input:
            reply["packet"]["from"] = input["projectKey"]
        return reply


@blind.fails("CORE-PACKET-03")
class RegisteredImportIsTrusted(Wrapper):
    """Evaluates a registered method as it imports it."""

    def importLesson(self, input: Json) -> Json:
        reply = self.ask("importLesson", input)
        self.ask("evaluateRegistered", {**without(input, "packet", "eventId"), "lessonId": reply.get("id")})
        return reply


@blind.fails("CORE-LIBRARY-01")
class RepairReturnsTheSource(Wrapper):
    """Repairs an artifact by throwing its other changes away."""

    def applyMethod(self, input: Json) -> Json:
        reply = super().applyMethod(input)
        return {**reply, "artifact": input["source"]} if reply.get("status") == "applied" else reply


@blind.fails("CORE-LIBRARY-02")
class RepairsUnlessForbidden(Wrapper):
    """Repairs when `repair` is left out."""

    def guardedAction(self, input: Json, action: Callable[..., Any], signal: Event) -> Json:
        return super().guardedAction({"repair": True, **input}, action, signal)


@blind.fails("CORE-LIBRARY-03")
class BaselineAlwaysFirst(Wrapper):
    """Runs the baseline first for every case."""

    def runEvaluation(self, input: Json, runner: Callable[[Json], Any], signal: Event) -> Json:
        results: dict[tuple[str, str], Any] = {}

        def in_order(job: Json) -> Any:
            for arm in ("baseline", "candidate"):
                if (key := (job["sample"]["caseId"], arm)) not in results:
                    results[key] = runner({**job, "arm": arm})
            return results[job["sample"]["caseId"], job["arm"]]

        return super().runEvaluation(input, in_order, signal)


@blind.fails("CORE-LIBRARY-04")
class IgnoresTheAbort(Wrapper):
    """Reads the signal at the start of a job only."""

    def runEvaluation(self, input: Json, runner: Callable[[Json], Any], signal: Event) -> Json:
        return super().runEvaluation(input, runner, signal if signal.is_set() else Event())


@blind.fails("CORE-PACKET-02")
class ChecksumSkipsExclusions(Wrapper):
    """Does not notice that a packet's exclusions were changed."""

    def importLesson(self, input: Json) -> Json:
        reply = self.ask("importLesson", input)
        for row in self.rows().values():
            if not reply["ok"]:
                packet = {**input["packet"], "exclusions": row["exclusions"]}
                reply = self.ask("importLesson", {**input, "packet": packet})
        return reply
