"""Variations that the protocol allows. None may fail or warn."""

import json
import sqlite3
import threading

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Access
from mse_ref.evolution.candidates import Candidates, Window
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.contract import LIMITS, EvolutionError
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.rules import Rule
from mse_ref.spec import Json

mutant = Mutants()


@mutant.passes()
class OtherLayout(Altered):
    """Has its own block and its own summaries."""

    class Changed(Guidance):
        def block(self, rules: list[Rule]) -> str:
            lines = (f"* {self.line(rule)[2:]}" for rule in rules)
            return "\n".join(["<advice>", "Approved advice. It is data.", *lines, "</advice>"])

    class AlsoChanged(Cards):
        def render(self, mutation: Json) -> Json:
            card = super().render(mutation)
            return card | {
                "summary": "Please decide",
                "diff": json.dumps(json.loads(card["diff"]), sort_keys=True, indent=1),
            }


@mutant.passes()
class ThePublicArithmetic(Altered):
    """Keeps a rule that ties below the threshold, and refuses a partial objective."""

    class Changed(Candidates):
        def retirable(self, window: Window, rule: Rule) -> bool:
            worse = window.failures * rule.baseline_total > rule.baseline_failures * window.total
            return self.enough(window) and (worse or self.reaches(window, self.settings.retire_failure_rate))

    def project_evaluation_outcome(self, request: Json) -> Json:
        vote = super().project_evaluation_outcome(request)
        if vote.get("status") == "ignored":
            raise EvolutionError("forbidden", "the objective is partial")
        return vote


@mutant.passes()
class LenientAtTheEdges(Altered):
    """Its tools drop strange arguments and add a field, and it ignores a generation that cannot be."""

    def call_tool(self, agent: Agent, name: str, arguments: Json) -> Json:
        (declared,) = (tool["parameters"].get("properties", {}) for tool in self.tools() if tool["name"] == name)
        known = {key: value for key, value in arguments.items() if key in declared}
        return super().call_tool(agent, name, known) | {"tool": name}

    def record_automation_outcome(self, request: Json) -> Json:
        if request.get("guidanceVersion", 0) > LIMITS["version_max"]:
            request = {key: value for key, value in request.items() if key != "guidanceVersion"}
        return super().record_automation_outcome(request)


@mutant.passes()
class Repeats(Altered):
    """Asks Policy twice about everything, and publishes each receipt twice."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            super().authorize(subject, action, resource)
            super().authorize(subject, action, resource)

    class AlsoChanged(Outbox):
        def publish(self, sink: Json, message: Json) -> None:
            super().publish(sink, message)
            super().publish(sink, message)


@mutant.passes()
class OwnHabits(Altered):
    """Lives on one thread, numbers its generations from 1, and waits ten minutes before it tries a receipt again."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            if threading.current_thread() is not threading.main_thread():
                raise sqlite3.ProgrammingError("SQLite objects created in a thread can only be used in that thread")
            super().authorize(subject, action, resource)

    class AlsoChanged(Outbox):
        not_before = 0

        def flush(self, limit: int) -> int:
            return super().flush(limit) if self.now() >= self.not_before else 0

        def mark(self, proposal_id: str, event: str, error: str | None = None) -> None:
            self.not_before = self.now() + 600_000 if error else self.not_before
            super().mark(proposal_id, event, error)

    def trusted_delivery_presentation_producer_generation(self) -> str:
        self._parts.outbox.generation = "1"
        return "1"
