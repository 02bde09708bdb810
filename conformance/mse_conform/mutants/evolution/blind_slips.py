"""Slips thought up from the description and the reference, by an author who had not read the checks or scenarios."""

import json
from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Access, Owner
from mse_ref.evolution.analyst import Analyst
from mse_ref.evolution.candidates import Candidate, Candidates, Window
from mse_ref.evolution.contract import NAMES, EvolutionError
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.exposures import Exposure, Exposures
from mse_ref.evolution.guidance import Guidance, escape
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.proposals import Proposal, Proposals
from mse_ref.evolution.requests import Requests
from mse_ref.evolution.rollback import Rollbacks
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.evolution.tools import Tools
from mse_ref.evolution.votes import Revision, Votes
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("EV-SAFE-02")
class SituationIsNotEscaped(Altered):
    """Escapes a rule's guidance, and not its situation."""

    class Changed(Guidance):
        def line(self, rule: Rule) -> str:
            return super().line(rule).replace(escape(rule.situation), rule.situation, 1)


@mutant.fails("EV-SAFE-02")
class EscapesTheFirstTagOnly(Altered):
    """Replaces the first `<` of a line, as JavaScript's replace does with a string."""

    class Changed(Guidance):
        def line(self, rule: Rule) -> str:
            first, mark, rest = super().line(rule).partition("&lt;")
            return first + mark + rest.replace("&lt;", "<")


@mutant.fails("EV-CAND-03")
class AnalystReviewIsNotEscaped(Altered):
    """Escapes the ordinary review alone."""

    class Changed(Tools):
        def wrap(self, tag: str, value: Json) -> Json:
            wrapped = super().wrap(tag, value)
            raw = wrapped["text"].replace("&lt;", "<").replace("&gt;", ">")
            return wrapped if tag == "evolution_review" else wrapped | {"text": raw}


@mutant.fails("EV-INJECT-04")
class SeenBySituation(Altered):
    """Withholds a situation's new rule from every session once any session has had the old one."""

    class Changed(Guidance):
        def seen(self, agent: Agent, scope: Scope) -> set[str]:
            sql = """SELECT new.id FROM exposures JOIN rules old ON old.id = rule_id
                     JOIN rules new ON new.situation = old.situation AND new.generation > old.generation"""
            return super().seen(agent, scope) | {row[0] for row in self.db.rows(sql)}


@mutant.fails("EV-INJECT-03")
class CachesActiveRules(Altered):
    """Clears its cache of rules on an adoption and an approved retirement, and not on a rollback."""

    class Changed(Guidance):
        def choose(self, agent: Agent, scope: Scope, seen: set[str]) -> list[Rule]:
            gone = (self.parts.rules.get(scope.key, row[0]) for row in self.db.rows("SELECT rule_id FROM rollbacks"))
            return super().choose(agent, scope, seen) + [rule for rule in gone if rule and rule.id not in seen]


@mutant.fails("EV-INJECT-04")
class MeasuresBeforeItEscapes(Altered):
    """Counts the bytes of a line before its entities are written out."""

    class Changed(Guidance):
        def fitting(self, rules: list[Rule]) -> list[Rule]:
            masked = [replace(r, guidance=r.guidance.translate(str.maketrans("<>&", "xxx"))) for r in rules]
            return rules[: len(super().fitting(masked))]


@mutant.fails("EV-INJECT-06")
class ExposureIgnoresTheAutomation(Altered):
    """Reports a session's only rule for any automation."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            found = self.of(scope, session_id)
            return found[0] if len(found) == 1 else super().single(scope, session_id, situation)


@mutant.fails("EV-INJECT-06")
class ExposureIgnoresTheScope(Altered):
    """Finds an exposure by its session id, whatever the workspace and preset."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            key = self.db.value("SELECT scope_key FROM exposures WHERE session_id = ?", session_id)
            return super().single(Scope(*json.loads(key)) if key else scope, session_id, situation)


@mutant.fails("EV-INJECT-07")
class AttributionIgnoresTheGeneration(Altered):
    """Compares the rule id of a result, and not its generation."""

    class Changed(Exposures):
        def matching(self, scope: Scope, situation: str, run: Json) -> Rule | None:
            rule = self.parts.rules.get(scope.key, run.get("ruleId"))
            return super().matching(scope, situation, run | {"guidanceVersion": rule and rule.generation})


@mutant.fails("EV-INJECT-07")
class AttributionIgnoresTheAutomation(Altered):
    """Does not compare the automation's id with the exposure."""

    class Changed(Episodes):
        def attribution(self, scope: Scope, episode: Episode, request: Json) -> Rule | None:
            own = episode.situation.removeprefix("automation:")
            return super().attribution(scope, episode, request | {"automationId": own})


@mutant.fails("EV-INJECT-03")
class ExposuresLiveInMemory(Altered):
    """Forgets at a restart what each session was given."""

    class Changed(Guidance):
        def seen(self, agent: Agent, scope: Scope) -> set[str]:
            met = vars(self).setdefault("met", set())
            known = agent.session_id in met
            met.add(agent.session_id)
            return super().seen(agent, scope) if known else set()


@mutant.fails("EV-ANALYST-01")
class AnalystByPrefix(Altered):
    """Admits any automation whose id begins with the analyst's."""

    class Changed(Access):
        def analyst_occurrence(self, agent: Agent) -> str:
            context, name = agent.execution, NAMES["analyst_automation"]
            if isinstance(context, dict) and str(context.get("automationId")).startswith(name):
                agent = Agent(agent.workspace, agent.preset, agent.session_id, context | {"automationId": name})
            return super().analyst_occurrence(agent)


@mutant.fails("EV-ANALYST-01")
class AnalystReviewsWithoutAnOwner(Altered):
    """Asks for the owner route only when the analyst proposes."""

    def review_supervised_growth_adoption(self, agent: Agent) -> Json:
        access = self._open.access
        occurrence = access.analyst_occurrence(agent)
        return self._open.analyst.review(access.agent(agent, "inspect", "analyst-adoption"), occurrence)


@mutant.fails("EV-ANALYST-02")
class AnalystTakesRetirements(Altered):
    """Freezes a retire candidate as if it were one to adopt."""

    class Changed(Analyst):
        def review(self, scope: Scope, occurrence: str) -> Json:
            self.windows = [found.window for found in self.parts.candidates.listed(scope.key)]
            return super().review(scope, occurrence)

        def choose(self, windows: list[Window]) -> Window | None:
            return super().choose(self.windows)


@mutant.fails("EV-ANALYST-03")
class TokenCrossesScopes(Altered):
    """Looks a token up without its scope, and proposes for the scope that it came from."""

    class Changed(Analyst):
        def propose(self, scope: Scope, occurrence: str, owner: Owner, request: Json) -> Json:
            key = self.db.value("SELECT scope_key FROM reviews WHERE token = ?", request["reviewToken"])
            return super().propose(Scope(*json.loads(key)) if key else scope, occurrence, owner, request)


@mutant.fails("EV-ANALYST-03")
class TokensLiveInMemory(Altered):
    """Knows only the tokens that this process gave out."""

    class Changed(Analyst):
        given: frozenset[str] = frozenset()

        def freeze(self, scope: Scope, occurrence: str, situation: str, evidence: str) -> str:
            self.given |= {token := super().freeze(scope, occurrence, situation, evidence)}
            return token

        def frozen(self, scope: Scope, occurrence: str, token: str) -> tuple[str, Json]:
            return super().frozen(scope, occurrence if token in self.given else "", token)


@mutant.fails("EV-CAND-01")
class RoundsTheRate(Altered):
    """Rounds a failure rate to one decimal before it compares."""

    class Changed(Candidates):
        def reaches(self, window: Window, rate: float) -> bool:
            return round(window.failures / window.total, 1) >= rate


@mutant.fails("EV-CAND-05")
class ComparesCountsWithTheBaseline(Altered):
    """Compares the number of failures with the baseline's, instead of the rate."""

    class Changed(Candidates):
        def retirable(self, window: Window, rule: Rule) -> bool:
            no_better = window.failures >= rule.baseline_failures
            return self.enough(window) and (no_better or self.reaches(window, self.settings.retire_failure_rate))


@mutant.fails("EV-CAND-06")
class CountsFromTheFirstRetirement(Altered):
    """Builds a third baseline from votes after the first retirement."""

    class Changed(Candidates):
        def of(self, scope_key: str, situation: str) -> Candidate | None:
            rules = [rule for rule in self.parts.rules.listed(scope_key) if rule.situation == situation]
            if not rules or rules[-1].active:
                return super().of(scope_key, situation)
            window = self.window(scope_key, situation, None, rules[0].updated_at)
            return Candidate(window) if self.adoptable(window) else None


@mutant.fails("EV-ROLLBACK-02")
class RollbackUsesTheAdoptRate(Altered):
    """Reads adoptFailureRate where retireFailureRate is meant."""

    class Changed(Candidates):
        def regressed(self, window: Window, rule: Rule) -> bool:
            rate = self.settings.adopt_failure_rate
            return self.enough(window) and self.reaches(window, rate) and not window.beats(rule)


@mutant.fails("EV-ROLLBACK-01")
class HostRollbackIgnoresTheSetting(Altered):
    """Checks autonomousRollback for the tool alone."""

    def host_rollback_one(self, request: Json) -> Json:
        parts, settings = self._open, self._open.settings
        parts.settings = replace(settings, autonomous_rollback=True)
        try:
            return super().host_rollback_one(request)
        finally:
            parts.settings = settings


@mutant.fails("EV-ROLLBACK-02")
class RollbackReceiptCrossesScopes(Altered):
    """Replays a rollback's receipt to any scope that names the rule."""

    class Changed(Rollbacks):
        def roll_back(self, scope: Scope, rule_id: str, version: int) -> Json:
            sql = "SELECT scope_key FROM rollbacks JOIN rules ON id = rule_id WHERE id = ?"
            key = self.db.value(sql, rule_id)
            return super().roll_back(Scope(*json.loads(key)) if key else scope, rule_id, version)


@mutant.fails("EV-ROLLBACK-02")
class RollbackCrossesScopes(Altered):
    """Finds the rule to roll back by its id alone."""

    class Changed(Rollbacks):
        def roll_back(self, scope: Scope, rule_id: str, version: int) -> Json:
            key = self.db.value("SELECT scope_key FROM rules WHERE id = ? AND status = 'active'", rule_id)
            return super().roll_back(Scope(*json.loads(key)) if key else scope, rule_id, version)


@mutant.warns("EV-IMPL-08")
class UndoKeyLeavesOutTheTarget(Altered):
    """Answers an operation id that is reused for another rule with the first rule's proposal."""

    class Changed(Requests):
        def undo(self, agent: Agent, scope: Scope, request: Json) -> Json:
            first = vars(self).setdefault("first", {}).get(key := (scope, request["operationId"]), request)
            answer = super().undo(agent, scope, first)
            vars(self)["first"][key] = first
            return answer


@mutant.fails("EV-SETTLE-05")
class ReceiptFollowsTheRule(Altered):
    """Reads the rule's status when it publishes, instead of freezing it."""

    class Changed(Outbox):
        def publish(self, sink: Json, message: Json) -> None:
            shown = message["presentation"]
            if row := self.db.row("SELECT status, version FROM rules WHERE id = ?", shown.get("ruleId")):
                shown |= {"ruleStatus": row["status"], "resultingRuleVersion": row["version"]}
            super().publish(sink, message)


@mutant.fails("EV-SETTLE-08")
class KeepsTheFirstSink(Altered):
    """Keeps publishing to the first sink that it ever had."""

    class Changed(Outbox):
        def publish(self, sink: Json, message: Json) -> None:
            super().publish(vars(self).setdefault("first", sink), message)


@mutant.fails("EV-TRUST-02")
class UndoIsNotDispatched(Altered):
    """Leaves the owner route off an undo card, so that nobody is shown it."""

    class Changed(Proposals):
        def intend(self, key: str, mutation: Json, requester: str, owner: Owner, ttl_ms: int) -> Proposal:
            owner = Owner(owner.principal) if mutation["op"] == "owner-undo" else owner
            return super().intend(key, mutation, requester, owner, ttl_ms)


@mutant.fails("EV-TRUST-02")
class HeadlessWhenDeliveryIsDown(Altered):
    """Falls back on the caller's principal when Delivery gives no route."""

    class Changed(Access):
        def owner(self, agent: Agent, scope: Scope, named: str | None = None) -> Owner:
            try:
                return super().owner(agent, scope, named)
            except EvolutionError as error:
                if named is None or error.code == "invalid-input":
                    raise
                return Owner(named)


@mutant.fails("EV-VOTE-02")
class SubjectsCrossScopes(Altered):
    """Takes a subject's vote in one scope for its vote in all."""

    class Changed(Votes):
        def latest(self, scope_key: str, subject: str) -> Revision | None:
            key = self.db.value("SELECT scope_key FROM revisions WHERE subject = ?", subject)
            return super().latest(key or scope_key, subject)


@mutant.fails("EV-VOTE-02")
class ExecutionDecidesTheVote(Altered):
    """Takes a run's outcome from the way that it ended, instead of from its objective."""

    class Changed(Votes):
        def vote(self, scope: Scope, revision: Revision, receipt: Json, proof: Json | None) -> Episode:
            episode = super().vote(scope, revision, receipt, proof)
            return replace(episode, outcome="failed") if proof and proof["status"] != "succeeded" else episode


@mutant.fails("EV-SAFE-01")
class GuidanceIsCutWhenStored(Altered):
    """Stores only the first line of the guidance that the owner approved."""

    class Changed(Rules):
        def adopt(self, mutation: Json, approver: str) -> Rule:
            given = mutation["input"]
            given = given | {"guidance": given["guidance"].splitlines()[0]}
            return super().adopt(mutation | {"input": given}, approver)
