"""Faults in injection and attribution."""

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Access
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.exposures import Exposure, Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.rules import Rule
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-INJECT-01")
class ExposedBeforeInjected(Altered):
    """Records the exposure first."""

    class Changed(Guidance):
        def deliver(self, agent: Agent, scope: Scope, rules: list[Rule]) -> None:
            self.exposures.record(scope, agent.session_id, rules)
            super().deliver(agent, scope, rules)


@mutant.fails("EV-INJECT-02")
class OnlyPreviewIsRefused(Altered):
    """Lets an unknown mode through."""

    class Changed(Guidance):
        def welcomes(self, agent: Agent) -> bool:
            return (agent.execution or {}).get("mode") != "preview"


@mutant.fails("EV-INJECT-03")
class RepeatsOnResume(Altered):
    """Injects everything at each start."""

    class Changed(Guidance):
        def seen(self, agent: Agent, scope: Scope) -> set[str]:
            return set()


@mutant.fails("EV-INJECT-04")
class OrderOfAdoption(Altered):
    """Does not sort by situation."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            return sorted(super().choose(agent, scope, seen), key=lambda rule: rule.adopted_at)


@mutant.fails("EV-INJECT-05")
class OwnRuleLostAtTheCap(Altered):
    """Cuts the list before it looks for the automation's rule."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            first = self.rules.listed(scope.key, "active")[: self.settings.max_injected_rules]
            return [rule for rule in super().choose(agent, scope, seen) if rule in first]


@mutant.fails("EV-INJECT-06")
class GuessesFromTheActiveRule(Altered):
    """Reports the active rule for any session."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            rule = self.rules.latest(scope.key, situation)
            return Exposure(rule, 0) if rule else None


@mutant.fails("EV-INJECT-07")
class ClaimsAreBelieved(Altered):
    """Attributes a result to the rule that it names."""

    class Changed(Episodes):
        def attribution(self, scope: Scope, episode: Episode, request: Json) -> Rule | None:
            return self.exposures.rules.get(scope.key, request.get("ruleId"))


@mutant.warns("EV-IMPL-15")
class InjectsWithoutAsking(Altered):
    """Does not ask Policy at session start."""

    class Changed(Access):
        def authorize(self, subject: Json, action: str, resource: str) -> None:
            if action != "snapshot":
                super().authorize(subject, action, resource)


@mutant.warns("EV-IMPL-08")
class OneCodeForEverything(Altered):
    """Has error codes of its own."""

    class Changed(Tools):
        def call(self, agent: Agent, name: str, arguments: Json) -> Json:
            try:
                return super().call(agent, name, arguments)
            except EvolutionError as error:
                raise EvolutionError("forbidden", error.detail) from None
