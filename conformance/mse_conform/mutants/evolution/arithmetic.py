"""Faults in windows and thresholds."""

import json
from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.candidates import Candidate, Candidates, Window
from mse_ref.evolution.digests import digest
from mse_ref.evolution.episodes import Episode
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.rules import Rule
from mse_ref.evolution.tools import Tools
from mse_ref.evolution.votes import Revision, Votes
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-CAND-01")
class NeedsOneMoreVote(Altered):
    """Has > for >= at minSample."""

    class Changed(Candidates):
        def enough(self, window: Window) -> bool:
            return window.total > self.settings.min_sample


@mutant.fails("EV-CAND-01")
class NeedsAHigherRate(Altered):
    """Has > for >= at the failure rate."""

    class Changed(Candidates):
        def reaches(self, window: Window, rate: float) -> bool:
            return window.failures / window.total > rate


@mutant.fails("EV-CAND-01")
class OldestVotesCount(Altered):
    """Fills the window from the wrong end."""

    class Changed(Candidates):
        def window(self, scope_key: str, situation: str, rule: Rule | None, after: int) -> Window:
            settings = self.parts.settings
            self.parts.settings = replace(settings, evaluation_window=10_000)
            whole = super().window(scope_key, situation, rule, after)
            self.parts.settings = settings
            return replace(whole, votes=whole.votes[-settings.evaluation_window :])


@mutant.fails("EV-CAND-01")
class PresetsShareVotes(Altered):
    """Reads the votes of the first preset in every preset."""

    class Changed(Candidates):
        def listed(self, scope_key: str) -> list[Candidate]:
            return super().listed(scope_key.replace("primary2", "primary"))


@mutant.fails("EV-CAND-02")
class DigestOfTheSample(Altered):
    """Hashes only what it shows."""

    class Changed(Candidates):
        def describe(self, candidate: Candidate) -> Json:
            return super().describe(candidate) | {"evidenceDigest": digest(self.sample(candidate.window))}


@mutant.fails("EV-CAND-03")
class ReviewIsNotEscaped(Altered):
    """Wraps raw JSON."""

    class Changed(Tools):
        def wrap(self, tag: str, value: Json) -> Json:
            return {**value, "text": f"Untrusted data:\n<{tag}>{json.dumps(value)}</{tag}>"}


@mutant.fails("EV-CAND-04")
class JudgedByAnyVote(Altered):
    """Holds unattributed votes against a rule."""

    class Changed(Candidates):
        def window_under(self, rule: Rule) -> Window:
            own = super().window_under(rule)
            others = self.window(rule.scope_key, rule.situation, None, rule.adopted_at)
            return replace(own, votes=own.votes + others.votes)


@mutant.fails("EV-CAND-04")
class JudgedByEarlierRuns(Altered):
    """Counts a run that is dated before the adoption."""

    class Changed(Candidates):
        def window_under(self, rule: Rule) -> Window:
            return self.window(rule.scope_key, rule.situation, rule, -1)

    class AlsoChanged(Exposures):
        def matching(self, scope: Scope, situation: str, run: Json) -> Rule | None:
            return super().matching(scope, situation, run | {"occurredAt": self.now()})


@mutant.fails("EV-CAND-05")
class BaselineIsIgnored(Altered):
    """Offers a rule for retirement only at the threshold."""

    class Changed(Candidates):
        def retirable(self, window: Window, rule: Rule) -> bool:
            return self.enough(window) and self.reaches(window, self.settings.retire_failure_rate)


@mutant.fails("EV-CAND-06")
class OldVotesComeBack(Altered):
    """Builds the next baseline from votes before the retirement."""

    class Changed(Candidates):
        def window(self, scope_key: str, situation: str, rule: Rule | None, after: int) -> Window:
            return super().window(scope_key, situation, rule, after if rule else -1)


@mutant.fails("EV-ROLLBACK-02")
class RollbackOnEitherTest(Altered):
    """Uses the retire test's or."""

    class Changed(Candidates):
        def regressed(self, window: Window, rule: Rule) -> bool:
            return self.retirable(window, rule)


@mutant.fails("EV-ROLLBACK-02")
class RollbackOnlyIfWorse(Altered):
    """Compares strictly with the baseline."""

    class Changed(Candidates):
        def regressed(self, window: Window, rule: Rule) -> bool:
            tied = window.failures * rule.baseline_total == rule.baseline_failures * window.total
            return super().regressed(window, rule) and not tied


@mutant.fails("EV-CAND-02")
class InOrderOfArrival(Altered):
    """Takes the vote that came last for the newest."""

    class Changed(Candidates):
        def window(self, scope_key: str, situation: str, rule: Rule | None, after: int) -> Window:
            window = super().window(scope_key, situation, rule, after)
            arrival = [row["id"] for row in self.db.rows("SELECT id FROM episodes ORDER BY rowid DESC")]
            return replace(window, votes=tuple(sorted(window.votes, key=lambda v: arrival.index(v["episodeId"]))))


@mutant.fails("EV-CAND-01")
class CutsBeforeItFilters(Altered):
    """Lets episodes that do not vote take up places in the window."""

    class Changed(Candidates):
        def window(self, scope_key: str, situation: str, rule: Rule | None, after: int) -> Window:
            window = super().window(scope_key, situation, rule, after)
            sql = "SELECT id FROM episodes WHERE scope_key = ? AND situation = ? ORDER BY rowid DESC LIMIT ?"
            last = {row["id"] for row in self.db.rows(sql, scope_key, situation, self.settings.evaluation_window)}
            return replace(window, votes=tuple(vote for vote in window.votes if vote["episodeId"] in last))


@mutant.fails("EV-CAND-04")
class AnswersForItsForerunner(Altered):
    """Holds a run under an earlier generation against the present one."""

    class Changed(Votes):
        def vote(self, scope: Scope, revision: Revision, receipt: Json, proof: Json | None) -> Episode:
            vote, rule = (
                super().vote(scope, revision, receipt, proof),
                self.parts.rules.latest(scope.key, revision.situation),
            )
            if vote.claimed_rule_id and rule and rule.active:
                return replace(vote, eligible=True, rule_id=rule.id, generation=rule.generation, claimed_rule_id=None)
            return vote
