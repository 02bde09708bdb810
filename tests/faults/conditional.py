"""Subjects that are right on the plain path, and wrong only after or beside something else."""

from dataclasses import replace

from mse_conform.mutants.core.wrapper import Wrapper, now
from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.experiment_runner.parts import Runner
from mse_ref.evolution import EvolutionError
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
