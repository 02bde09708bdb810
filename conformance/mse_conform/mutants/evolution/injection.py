"""Faults in injection and attribution."""

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Access
from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.exposures import Exposure, Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent, Scope, scope_of
from mse_ref.evolution.rules import Rule
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-INJECT-01")
class ExposedBeforeInjected(Altered):
    """Records the exposure first."""

    class Changed(Guidance):
        def deliver(self, agent: Agent, scope: Scope, rules: list[Rule]) -> None:
            self.parts.exposures.record(scope, agent.session_id, rules)
            super().deliver(agent, scope, rules)


@mutant.fails("EV-INJECT-01")
class ExposedAlthoughCut(Altered):
    """Records the rules that did not fit too."""

    class Changed(Guidance):
        def deliver(self, agent: Agent, scope: Scope, rules: list[Rule]) -> None:
            super().deliver(agent, scope, rules)
            self.parts.exposures.record(scope, agent.session_id, self.choose(agent, scope, set()))


@mutant.fails("EV-INJECT-02")
class OnlyPreviewIsRefused(Altered):
    """Lets an unknown mode through."""

    class Changed(Guidance):
        def welcomes(self, agent: Agent) -> bool:
            return (agent.execution or {}).get("mode") != "preview"


@mutant.fails("EV-INJECT-02")
class PreviewIsExposed(Altered):
    """Records an exposure for a run that got nothing."""

    class Changed(Guidance):
        def session_start(self, agent: Agent) -> None:
            super().session_start(agent)
            if not self.welcomes(agent):
                scope = scope_of(agent)
                self.parts.exposures.record(scope, agent.session_id, self.parts.rules.listed(scope.key, "active"))


@mutant.fails("EV-INJECT-03")
class RepeatsOnResume(Altered):
    """Injects everything at each start."""

    class Changed(Guidance):
        def seen(self, agent: Agent, scope: Scope) -> set[str]:
            return set()


@mutant.fails("EV-INJECT-04")
class SplitsARule(Altered):
    """Cuts the block at the byte limit."""

    class Changed(Guidance):
        def fitting(self, rules: list[Rule]) -> list[Rule]:
            return rules

        def block(self, rules: list[Rule]) -> str:
            return super().block(rules).encode()[: self.settings.max_guidance_bytes].decode(errors="ignore")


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
            first = self.parts.rules.listed(scope.key, "active")[: self.settings.max_injected_rules]
            return [rule for rule in super().choose(agent, scope, seen) if rule in first]


@mutant.fails("EV-INJECT-06")
class GuessesFromTheActiveRule(Altered):
    """Reports the active rule for any session."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            rule = self.parts.rules.latest(scope.key, situation)
            return Exposure(rule, 0) if rule else None


@mutant.fails("EV-INJECT-06")
class TrimsTheSessionId(Altered):
    """Gives a session's exposure to one whose id has spaces around it."""

    class Changed(Exposures):
        def of(self, scope: Scope, session_id: str) -> list[Exposure]:
            return super().of(scope, session_id.strip())


@mutant.fails("EV-INJECT-07")
class ClaimsAreBelieved(Altered):
    """Attributes a result to the rule that it names."""

    class Changed(Episodes):
        def attribution(self, scope: Scope, episode: Episode, request: Json) -> Rule | None:
            return self.parts.rules.get(scope.key, request.get("ruleId"))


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


@mutant.fails("EV-INJECT-07")
class AClaimVotes(Altered):
    """Counts a run for the rule that it names, although its session was never given that."""

    class Changed(Exposures):
        def matching(self, scope: Scope, situation: str, run: Json) -> Rule | None:
            claimed = self.parts.rules.get(scope.key, run.get("ruleId")) if "executionKind" in run else None
            return claimed or super().matching(scope, situation, run)


@mutant.fails("EV-INJECT-04")
class EachResumeHasANewAllowance(Altered):
    """Applies maxInjectedRules to the block instead of the session."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            unseen = [rule for rule in self.parts.rules.listed(scope.key, "active") if rule.id not in seen]
            return unseen[: self.settings.max_injected_rules] if seen else super().choose(agent, scope, seen)
