"""Cores that do no real work, or that mix up whose data is whose."""

import re

from mse_conform.mutants.core.wrapper import Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_conform.suites.mse.core.model.naming import digest, scope_of
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@blind.fails("CORE-WIRE-03")
class RefusesWindowsProjects(Wrapper):
    """Takes a project key with a backslash, a space or a Chinese character for malformed."""

    def call(self, op: str, input: Json) -> Json:
        odd = re.search(r"[^\w/.-]", str(input.get("projectKey", "")), re.ASCII)
        return {"ok": False, "code": "invalid_input"} if odd else self.ask(op, input)


@blind.fails("CORE-ORIGIN-01")
class FiltersKnownOriginsOnly(Wrapper):
    """Has a list of origins to refuse, and serves any other."""

    def prepare(self, input: Json) -> Json:
        listed = input.get("origin") in (None, "assistant", "tool", "system", "subagent")
        return self.ask("prepare", input if listed else {**input, "origin": "user"})


@blind.fails("CORE-SCOPE-02")
class ListsEveryProject(Wrapper):
    """Takes a `list` without a project for a list of all."""

    def list(self, input: Json) -> Json:
        with self.disguised(lambda _: "projectKey" not in input, scope=scope_of(self.config, input)):
            return self.ask("list", input)


@blind.fails("CORE-ENV-01")
class NoEnvironmentMeansAny(Wrapper):
    """Offers every environment's methods to a turn that states none."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda _: "environmentId" not in input, environment=digest("default")):
            return self.ask("prepare", input)


@blind.fails("CORE-ENV-02")
class ResumesInAnyEnvironment(Wrapper):
    """Does not compare the environment in `resume`."""

    def resume(self, input: Json) -> Json:
        return self.ask("resume", without(input, "environmentId"))


@mutant.fails("CORE-WIRE-03")
class SkipsAFreshReplay(Wrapper):
    """Asks for a new observation where a repeated event is plainly a duplicate."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        return {"ok": True, "skipped": "new_observation_required"} if reply.get("duplicate") else reply


@blind.fails("CORE-ORIGIN-01")
class MissingOriginIsUser(Wrapper):
    """Takes a prompt without an origin for the user's."""

    def prepare(self, input: Json) -> Json:
        return self.ask("prepare", {"origin": "user", **input})


@blind.fails("CORE-SCOPE-01")
class FoldsProjectCase(Wrapper):
    """Lower-cases project keys, so two projects become one."""

    def call(self, op: str, input: Json) -> Json:
        key = input.get("projectKey")
        return self.ask(op, {**input, "projectKey": key.lower()} if isinstance(key, str) else input)


@blind.fails("CORE-SCOPE-01")
class FallsBackToInstanceScope(Wrapper):
    """Tries the instance's lessons when the project has nothing to offer."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        if reply.get("reason") == "scope_mismatch":
            return self.ask("prepare", without(input, "projectKey"))
        return reply


@blind.fails("CORE-OWNER-01")
class OwnerIsTheAdapterAlone(Wrapper):
    """Lets the instances of one adapter share a store."""

    def __init__(self, config: Json) -> None:
        super().__init__(without(config, "instanceId"))
