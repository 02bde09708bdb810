"""Faults in injection and attribution."""

import json
from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.exposures import Exposure, Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent, Scope, scope_of
from mse_ref.evolution.rules import Rule
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-INJECT-01")
class ExposedAlthoughCut(Altered):
    """Records the rules that did not fit too."""

    class Changed(Guidance):
        def deliver(self, agent: Agent, scope: Scope, rules: list[Rule]) -> None:
            super().deliver(agent, scope, rules)
            self.exposures.record(scope, agent.session_id, self.choose(agent, scope, set()))


@mutant.fails("EV-INJECT-02")
class PreviewIsExposed(Altered):
    """Records an exposure for a run that got nothing."""

    class Changed(Guidance):
        def session_start(self, agent: Agent) -> None:
            super().session_start(agent)
            if not self.welcomes(agent):
                scope = scope_of(agent)
                self.exposures.record(scope, agent.session_id, self.rules.listed(scope.key, "active"))


@mutant.fails("EV-INJECT-04")
class SplitsARule(Altered):
    """Cuts the block at the byte limit."""

    class Changed(Guidance):
        def fitting(self, rules: list[Rule]) -> list[Rule]:
            return rules

        def block(self, rules: list[Rule]) -> str:
            return super().block(rules).encode()[: self.settings.max_guidance_bytes].decode(errors="ignore")


@mutant.fails("EV-INJECT-06")
class TrimsTheSessionId(Altered):
    """Gives a session's exposure to one whose id has spaces around it."""

    class Changed(Exposures):
        def of(self, scope: Scope, session_id: str) -> list[Exposure]:
            return super().of(scope, session_id.strip())


@mutant.fails("EV-INJECT-07")
class AClaimVotes(Altered):
    """Counts a run for the rule that it names, although its session was never given that."""

    class Changed(Exposures):
        def matching(self, scope: Scope, situation: str, run: Json) -> Rule | None:
            claimed = self.rules.get(scope.key, run.get("ruleId")) if "executionKind" in run else None
            return claimed or super().matching(scope, situation, run)


@mutant.fails("EV-INJECT-04")
class EachResumeHasANewAllowance(Altered):
    """Applies maxInjectedRules to the block instead of the session."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            unseen = [rule for rule in self.rules.listed(scope.key, "active") if rule.id not in seen]
            return unseen[: self.settings.max_injected_rules] if seen else super().choose(agent, scope, seen)


@blind.fails("EV-INJECT-04")
class CountsCharacters(Altered):
    """Measures the block in characters instead of bytes."""

    class Changed(Guidance):
        def fitting(self, rules: list[Rule]) -> list[Rule]:
            while rules and len(self.block(rules)) > self.settings.max_guidance_bytes:
                rules = rules[:-1]
            return rules


@blind.fails("EV-INJECT-06")
class LatestExposureWins(Altered):
    """Reports the newer generation when a session was given two."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            found = [exposure for exposure in self.of(scope, session_id) if exposure.rule.situation == situation]
            return max(found, key=lambda exposure: exposure.rule.generation, default=None)


@blind.fails("EV-INJECT-04")
class SeenBySituation(Altered):
    """Withholds a situation's new rule from every session once any session has had the old one."""

    class Changed(Guidance):
        def seen(self, agent: Agent, scope: Scope) -> set[str]:
            sql = """SELECT new.id FROM exposures JOIN rules old ON old.id = rule_id
                     JOIN rules new ON new.situation = old.situation AND new.generation > old.generation"""
            return super().seen(agent, scope) | {row[0] for row in self.db.rows(sql)}


@blind.fails("EV-INJECT-03")
class CachesActiveRules(Altered):
    """Clears its cache of rules on an adoption and an approved retirement, and not on a rollback."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            gone = (self.rules.get(scope.key, row[0]) for row in self.db.rows("SELECT rule_id FROM rollbacks"))
            return super().choose(agent, scope, seen) + [rule for rule in gone if rule and rule.id not in seen]


@blind.fails("EV-INJECT-04")
class MeasuresBeforeItEscapes(Altered):
    """Counts the bytes of a line before its entities are written out."""

    class Changed(Guidance):
        def fitting(self, rules: list[Rule]) -> list[Rule]:
            masked = [replace(r, guidance=r.guidance.translate(str.maketrans("<>&", "xxx"))) for r in rules]
            return rules[: len(super().fitting(masked))]


@blind.fails("EV-INJECT-06")
class ExposureIgnoresTheAutomation(Altered):
    """Reports a session's only rule for any automation."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            found = self.of(scope, session_id)
            return found[0] if len(found) == 1 else super().single(scope, session_id, situation)


@blind.fails("EV-INJECT-06")
class ExposureIgnoresTheScope(Altered):
    """Finds an exposure by its session id, whatever the workspace and preset."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            key = self.db.value("SELECT scope_key FROM exposures WHERE session_id = ?", session_id)
            return super().single(Scope(*json.loads(key)) if key else scope, session_id, situation)


@blind.fails("EV-INJECT-07")
class AttributionIgnoresTheGeneration(Altered):
    """Compares the rule id of a result, and not its generation."""

    class Changed(Exposures):
        def matching(self, scope: Scope, situation: str, run: Json) -> Rule | None:
            rule = self.rules.get(scope.key, run.get("ruleId"))
            return super().matching(scope, situation, run | {"guidanceVersion": rule and rule.generation})


@blind.fails("EV-INJECT-07")
class AttributionIgnoresTheAutomation(Altered):
    """Does not compare the automation's id with the exposure."""

    class Changed(Episodes):
        def attribution(self, scope: Scope, episode: Episode, request: Json) -> Rule | None:
            own = episode.situation.removeprefix("automation:")
            return super().attribution(scope, episode, request | {"automationId": own})


@blind.fails("EV-INJECT-03")
class ExposuresLiveInMemory(Altered):
    """Forgets at a restart what each session was given."""

    class Changed(Guidance):
        def seen(self, agent: Agent, scope: Scope) -> set[str]:
            met = vars(self).setdefault("met", set())
            known = agent.session_id in met
            met.add(agent.session_id)
            return super().seen(agent, scope) if known else set()
