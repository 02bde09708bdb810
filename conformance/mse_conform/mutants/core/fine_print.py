"""Cores that miss a duty which the documents state in passing."""

from __future__ import annotations

import re
from collections.abc import Callable
from threading import Event
from typing import Any

from mse_conform.mutants.core.wrapper import Wrapper, without
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants(blind=False)


@mutant.fails("CORE-RECALL-01")
class VerbsDiluteCoverage(Wrapper):
    """Counts the generic verbs that a lesson lacks against its coverage of the prompt."""

    def prepare(self, input: Json) -> Json:
        prompt = re.sub("导出|排序|处理|输出", lambda verb: f"verb{ord(verb[0][0])}x", str(input.get("prompt")))
        return self.ask("prepare", {**input, "prompt": prompt})


@mutant.fails("CORE-RECALL-12")
class NamesNoNearMiss(Wrapper):
    """Says `match_insufficient`, and not which lesson came near."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        return {**reply, "diagnostics": {**reply["diagnostics"], "nearest": None}} if reply["ok"] else reply


@mutant.fails("CORE-RECALL-12")
class FormatIsJustAWeakMatch(Wrapper):
    """Blames the score for a lesson that is bound to another format."""

    def prepare(self, input: Json) -> Json:
        reply = self.ask("prepare", input)
        if nearest := reply.get("diagnostics", {}).get("nearest"):
            nearest["gate"] = "too_thin"
        return reply


@mutant.fails("CORE-WIRE-03")
class SkipsAFreshReplay(Wrapper):
    """Asks for a new observation where a repeated event is plainly a duplicate."""

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        return {"ok": True, "skipped": "new_observation_required"} if reply.get("duplicate") else reply


@mutant.fails("CORE-TICKET-04")
class ChargesForDirectTrials(Wrapper):
    """Takes the tokens of every evaluation from the day's budget."""

    _spent = 0

    def evaluate(self, input: Json) -> Json:
        reply = self.ask("evaluate", input)
        if "ticket" not in input:
            self._spent += reply.get("summary", {}).get("candidateTokens") or 0
        return reply

    def evaluationRequest(self, input: Json) -> Json:
        left = max(0, self.config.get("evaluationTokensPerDay", 0) - self._spent)
        return self.ask("evaluationRequest", input, evaluationTokensPerDay=left)


@mutant.fails("CORE-MIGRATE-06")
class MatchesByStoredTerms(Wrapper):
    """Finds no lesson whose terms an earlier release derived."""

    def prepare(self, input: Json) -> Json:
        with self.disguised(lambda row: "generation" not in row, instruction="Terms of another word list"):
            return self.ask("prepare", input)


@mutant.fails("CORE-STORE-06")
class GrowsWithoutBound(Wrapper):
    """Keeps the lessons that a full store has no room for beside it."""

    _beside = 0

    def record(self, input: Json) -> Json:
        reply = self.ask("record", input)
        if reply.get("code") != "capacity":
            return reply
        self._beside += 1
        return self.ask("record", input, stateRoot=str(self.root / "more"))

    def status(self, input: Json) -> Json:
        reply = self.ask("status", input)
        return {**reply, "lessons": reply["lessons"] + self._beside} if reply["ok"] else reply


@mutant.fails("CORE-LIBRARY-03")
class RunnerGetsNoSignal(Wrapper):
    """Gives the runner nothing by which to notice an abort."""

    def runEvaluation(self, input: Json, runner: Callable[[Json], Any], signal: Event) -> Json:
        return super().runEvaluation(input, lambda job: runner(without(job, "signal")), signal)
