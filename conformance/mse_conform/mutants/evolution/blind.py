"""Faults thought up from the description, before any check or scenario existed."""

from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Access, Owner
from mse_ref.evolution.candidates import Candidates, Window
from mse_ref.evolution.exposures import Exposure, Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.proposals import Proposal
from mse_ref.evolution.requests import Requests
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.evolution.settlement import Settlement
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("EV-SAFE-02")
class RemembersConsent(Altered):
    """Caches Policy's yes for each subject, action and resource."""

    class Changed(Access):
        granted: frozenset[str] = frozenset()

        def authorize(self, subject: Json, action: str, resource: str) -> None:
            if (key := repr((subject, action, resource))) not in self.granted:
                super().authorize(subject, action, resource)
                self.granted |= {key}


@mutant.fails("EV-TRUST-02")
class RemembersTheOwner(Altered):
    """Asks Delivery for the route once per scope, and so misses a change of owner."""

    class Changed(Access):
        def owner(self, agent: Agent, scope: Scope, named: str | None = None) -> Owner:
            known: dict[Scope, Owner] = vars(self).setdefault("known", {})
            if scope not in known:
                known[scope] = super().owner(agent, scope, named)
            return known[scope]


@mutant.fails("EV-INJECT-04")
class CountsCharacters(Altered):
    """Measures the block in characters instead of bytes."""

    class Changed(Guidance):
        def fitting(self, rules: list[Rule]) -> list[Rule]:
            while rules and len(self.block(rules)) > self.settings.max_guidance_bytes:
                rules = rules[:-1]
            return rules


@mutant.fails("EV-CARD-08")
class QuotaBySession(Altered):
    """Ties the proposal quota to the session id, so a new instance of a resumed session has none left."""

    class Changed(Tools):
        def evolution_propose(self, agent: Agent, request: Json) -> Json:
            first = vars(self).setdefault("agents", {}).setdefault(agent.session_id, agent)
            return super().evolution_propose(first, request)


@mutant.fails("EV-SETTLE-10")
class DropsLateApprovals(Altered):
    """Expires a proposal by its own clock, although the owner approved in time."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            card = super().read_card(proposal)
            late = card is not None and card["expiresAt"] <= self.now()
            return {**card, "status": "expired", "version": 2, "decidedBy": "system:expiry"} if card and late else card


@mutant.fails("EV-SETTLE-06")
class GivesUpOnDelivery(Altered):
    """Drops a receipt after three failed tries."""

    class Changed(Outbox):
        def mark(self, proposal_id: str, event: str, error: str | None = None) -> None:
            tries = self.db.value("SELECT attempt_count FROM outbox WHERE proposal_id = ?", proposal_id)
            super().mark(proposal_id, "publish" if tries >= 2 else event, error)


@mutant.fails("EV-CAND-04")
class BaselineFromTheSample(Altered):
    """Takes the baseline from the displayed sample instead of the window."""

    class Changed(Rules):
        def adopt(self, mutation: Json, approver: str) -> Rule:
            shown = [self.parts.episodes.get(name).outcome for name in mutation["evidence"]["sampleEpisodeIds"]]
            return super().adopt(
                {**mutation, "baseline": {"failures": shown.count("failed"), "total": len(shown)}}, approver
            )


@mutant.fails("EV-INJECT-06")
class LatestExposureWins(Altered):
    """Reports the newer generation when a session was given two."""

    class Changed(Exposures):
        def single(self, scope: Scope, session_id: str, situation: str) -> Exposure | None:
            found = [exposure for exposure in self.of(scope, session_id) if exposure.rule.situation == situation]
            return max(found, key=lambda exposure: exposure.rule.generation, default=None)


@mutant.fails("EV-CAND-02")
class SampleShowsOnlyFailures(Altered):
    """Leaves successes out of the sample, as being of no interest."""

    class Changed(Candidates):
        def sample(self, window: Window) -> list[Json]:
            return super().sample(replace(window, votes=tuple(v for v in window.votes if v["outcome"] == "failed")))


@mutant.fails("EV-UNDO-03")
class UndoChecksTheRuleFirst(Altered):
    """Refuses the replay of an undo once the rule is retired."""

    class Changed(Requests):
        def undo(self, agent: Agent, scope: Scope, request: Json) -> Json:
            self.check_current(self.parts.rules.find(scope.key, request["ruleId"]), request["expectedVersion"])
            return super().undo(agent, scope, request)
