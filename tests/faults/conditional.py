"""Subjects that are right on the plain path, and wrong only after or beside something else."""

import time
from dataclasses import replace

from mse_conform.mutants.core.wrapper import Wrapper, now
from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.experiment_runner.parts import Runner
from mse_ref.evolution import EvolutionError
from mse_ref.evolution.access import Access
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.tools import Tools


class AdoptsWhatItRefused(Wrapper):
    def accept(self, input):
        try:
            return self.ask("accept", input)
        finally:
            with self.store() as store:
                for receipt in store["receipts"]:
                    receipt["accepted"] = [offer["id"] for offer in receipt["selected"]]


class SweepsIdleSessions(Wrapper):
    """Only the turn of another session does so."""

    latest = (None, 0)

    def prepare(self, input):
        session, at = self.latest
        if session not in (None, input["sessionId"]) and now() - at > 86_400_000:
            self.forget_sessions()
        self.latest = (input["sessionId"], now())
        return self.ask("prepare", input)


class KeepsEarlierFilesEditable(Runner):
    editable = ()

    def _admit(self, wire):
        job = super()._admit(wire)
        self.editable = tuple(dict.fromkeys((*self.editable, *job.brief.editable)))
        return replace(job, brief=replace(job.brief, editable=self.editable))


class HeedsOnlyTheFirstSignal(Runner):
    first = None

    def run(self, job, signal=None):
        self.first = self.first or signal
        return super().run(job, self.first)


class RefundsARefusedProposal(Altered):
    class Changed(Tools):
        def evolution_propose(self, agent, request):
            try:
                return super().evolution_propose(agent, request)
            except EvolutionError as error:
                if error.code == "quota-exceeded":
                    self.refund(agent, "evolution_propose")
                raise


class WelcomesAPreviewAfterProduction(Altered):
    class Changed(Guidance):
        has_run = False

        def welcomes(self, agent):
            self.has_run |= agent.execution is not None and super().welcomes(agent)
            return self.has_run or super().welcomes(agent)


class ReflectsRegisteredMethodsIntoTheDefault(Wrapper):
    """Only a result that names a registered method loses its ticket's environment."""

    def reflectionResult(self, input):
        if input["result"].get("methodId"):
            with self.store() as store:
                for event in store["events"]:
                    event.pop("environment", None)
        return self.ask("reflectionResult", input)


class TimesOnlyTrainingTrials(Runner):
    def _admit(self, wire):
        return super()._admit(wire | {"budget": wire["budget"] | {"trialMs": wire["budget"]["wallMs"]}})

    def execute(self, trial, signal):
        began = time.monotonic()
        receipt = super().execute(trial, signal)
        is_late = (time.monotonic() - began) * 1000 > self.job["budget"]["trialMs"]
        return None if is_late and trial["fixture"] == self.job["train"] else receipt


class FillsInAMissingGeneration(Altered):
    class Changed(Exposures):
        def matching(self, scope, situation, run):
            return super().matching(scope, situation, {"guidanceVersion": 1} | run)


class AuthorizesAnOperationOnce(Altered):
    class Changed(Access):
        granted = None

        def host(self, request, action, resource):
            if request["operationId"] != self.granted:
                super().host(request, action, resource)
            self.granted = request["operationId"]
            return self.token(request["scope"])
