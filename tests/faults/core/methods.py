"""Cores that get the registered methods, packets or library calls wrong."""

import re
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import Any

from mse_conform.mutants.core.wrapper import Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


class _Recodes(Wrapper):
    def recode(self, value: Any) -> Any:
        raise NotImplementedError

    def checkArtifact(self, input: Json) -> Json:
        for row in (*input["source"], *input["artifact"]):
            row["value"] = self.recode(row["value"])
        return self.ask("checkArtifact", input)


@blind.fails("CORE-CHECK-01")
class FalsyIsNull(_Recodes):
    """Takes 0 and the empty text for null."""

    def recode(self, value: Any) -> Any:
        return value or None


@blind.fails("CORE-CHECK-02")
class DateMayEndInATime(_Recodes):
    """Matches only the start of a date."""

    def recode(self, value: Any) -> Any:
        return value[:10] if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d", value) else value


@blind.fails("CORE-PACKET-03")
class ImportLosesItsEnvironment(Wrapper):
    """Imports into the default environment."""

    def importLesson(self, input: Json) -> Json:
        return self.ask("importLesson", without(input, "environmentId"))


@blind.fails("CORE-LIBRARY-02")
class ActsWhenNotApplicable(Wrapper):
    """Runs the action unless the check fails outright."""

    def guardedAction(self, input: Json, action: Callable[..., Any], signal: Event) -> Json:
        reply = super().guardedAction(input, action, signal)
        if reply["report"]["status"] == "not_applicable":
            return {**reply, "executed": True, "result": action(input["artifact"], {})}
        return reply


@mutant.fails("CORE-LIBRARY-03")
class RunnerGetsNoSignal(Wrapper):
    """Gives the runner nothing by which to notice an abort."""

    def runEvaluation(self, input: Json, runner: Callable[[Json], Any], signal: Event) -> Json:
        return super().runEvaluation(input, lambda job: runner(without(job, "signal")), signal)


@blind.fails("CORE-CHECK-01")
class SortsAsDoubles(Wrapper):
    """Reads numbers as doubles, so close ones tie."""

    def checkArtifact(self, input: Json) -> Json:
        for row in (*input["source"], *input["artifact"]):
            with suppress(ValueError, TypeError, KeyError):
                row["value"] = repr(float(row["value"])) if isinstance(row["value"], str) else row["value"]
        return self.ask("checkArtifact", input)


@blind.fails("CORE-CHECK-02")
class EveryFourthYearLeaps(Wrapper):
    """Takes 29 February 1900 or 2100 for a date."""

    def checkArtifact(self, input: Json) -> Json:
        for row in (*input["source"], *input["artifact"]):
            if isinstance(row, dict) and str(row.get("value")).endswith("00-02-29"):
                row["value"] = "2000-02-29"
        return self.ask("checkArtifact", input)
