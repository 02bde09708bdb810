"""Cores that do no real work, or that mix up whose data is whose."""

from mse_conform.mutants.core.wrapper import Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_conform.suites.mse.core.model.naming import digest, digest_json, scope_of
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-WIRE-02")
class DoesNothing(Wrapper):
    """Says `ok` to everything."""

    def call(self, op: str, input: Json) -> Json:
        return {"ok": True}


@blind.fails("CORE-WIRE-03")
class RefusesEverything(Wrapper):
    """Calls every request invalid."""

    def call(self, op: str, input: Json) -> Json:
        return {"ok": False, "code": "invalid_input"}


@blind.fails("CORE-STORE-01")
class ConstantAnswer(Wrapper):
    """Gives one well-formed reply, whatever is asked."""

    def call(self, op: str, input: Json) -> Json:
        offer: Json = {"context": "", "receipt": None, "lessons": [], "lessonVersions": [], "reason": "not_learned"}
        return {"ok": True, **offer, "diagnostics": {}, "id": f"lesson_{'0' * 24}", "status": "reminder", "version": 1}


@blind.fails("CORE-WIRE-01")
class CrashesOnUnknownReceipt(Wrapper):
    """Raises where it should refuse a receipt."""

    def accept(self, input: Json) -> Json:
        if (reply := self.ask("accept", input)).get("code") == "receipt_rejected":
            raise KeyError(input.get("receipt"))
        return reply


@blind.fails("CORE-ORIGIN-01")
class LearnsBeforeFiltering(Wrapper):
    """Captures a rule from any origin, and only then filters the turn."""

    def prepare(self, input: Json) -> Json:
        if input.get("origin") != "user":
            self.ask("prepare", {**input, "origin": "user", "sessionId": "filtered"})
        return self.ask("prepare", input)


@blind.fails("CORE-ORIGIN-02")
class HostMayCorrect(Wrapper):
    """Stores a correction that the host proposes."""

    def record(self, input: Json) -> Json:
        return self.ask(
            "record", {**input, "source": "direct_user"} if input.get("source") == "host_proposal" else input
        )


@blind.fails("CORE-SCOPE-01")
class ScopeIsTheLastFolder(Wrapper):
    """Keys a project by the last part of its path."""

    def call(self, op: str, input: Json) -> Json:
        key = input.get("projectKey")
        return self.ask(op, {**input, "projectKey": key.rpartition("/")[2]} if isinstance(key, str) else input)


@blind.fails("CORE-SCOPE-02")
class ExportsByIdAlone(Wrapper):
    """Exports a lesson of any scope."""

    def exportLesson(self, input: Json) -> Json:
        with self.disguised(lambda row: row["id"] == input.get("lessonId"), scope=scope_of(self.config, input)):
            return self.ask("exportLesson", input)


@blind.fails("CORE-ENV-01")
class DefaultEnvironmentFitsAll(Wrapper):
    """Offers a method of the default environment in every other."""

    def prepare(self, input: Json) -> Json:
        here = digest(str(input.get("environmentId") or "default"))
        with self.disguised(lambda row: row.get("environment") == digest("default"), environment=here):
            return self.ask("prepare", input)


@blind.fails("CORE-ENV-02")
class EvaluatesInAnyEnvironment(Wrapper):
    """Does not compare the environment in `evaluate`."""

    def evaluate(self, input: Json) -> Json:
        return self.ask("evaluate", without(input, "environmentId"))


@blind.fails("CORE-ENV-03")
class ForeignCandidateCountsAsLocal(Wrapper):
    """Tests the validation status before the environment."""

    def diagnose(self, input: Json) -> Json:
        here = digest(str(input.get("environmentId") or "default"))
        with self.disguised(lambda row: row["status"] == "candidate", environment=here):
            return self.ask("diagnose", input)


@blind.fails("CORE-OWNER-01")
class AnyoneMayMigrate(Wrapper):
    """Migrates another owner's store, and takes it over."""

    def migrate(self, input: Json) -> Json:
        with self.store() as store:
            store["owner"] = digest_json([self.config["adapterId"], self.config.get("instanceId", "default")])
        return self.ask("migrate", input)
