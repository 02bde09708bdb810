"""Faults in windows and thresholds."""

from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.candidates import Candidate, Candidates, Window
from mse_ref.evolution.episodes import Episode
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.rules import Rule, Rules
from mse_ref.evolution.tools import Tools
from mse_ref.evolution.votes import Revision, Votes
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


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
            settings = self.settings
            self.shared.settings = replace(settings, evaluation_window=10_000)
            whole = super().window(scope_key, situation, rule, after)
            self.shared.settings = settings
            return replace(whole, votes=whole.votes[-settings.evaluation_window :])


@mutant.fails("EV-CAND-01")
class PresetsShareVotes(Altered):
    """Reads the votes of the first preset in every preset."""

    class Changed(Candidates):
        def listed(self, scope_key: str) -> list[Candidate]:
            return super().listed(scope_key.replace("primary2", "primary"))


@mutant.fails("EV-CAND-04")
class JudgedByEarlierRuns(Altered):
    """Counts a run that is dated before the adoption."""

    class Changed(Candidates):
        def window_under(self, rule: Rule) -> Window:
            return self.window(rule.scope_key, rule.situation, rule, -1)

    class AlsoChanged(Exposures):
        def matching(self, scope: Scope, situation: str, run: Json) -> Rule | None:
            return super().matching(scope, situation, run | {"occurredAt": self.now()})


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
                self.rules.latest(scope.key, revision.situation),
            )
            if vote.claimed_rule_id and rule and rule.active:
                return replace(vote, eligible=True, rule_id=rule.id, generation=rule.generation, claimed_rule_id=None)
            return vote


@blind.fails("EV-CAND-04")
class BaselineFromTheSample(Altered):
    """Takes the baseline from the displayed sample instead of the window."""

    class Changed(Rules):
        def adopt(self, mutation: Json, approver: str) -> Rule:
            sql = "SELECT outcome FROM episodes WHERE id = ?"
            shown = [self.db.value(sql, name) for name in mutation["evidence"]["sampleEpisodeIds"]]
            return super().adopt(
                {**mutation, "baseline": {"failures": shown.count("failed"), "total": len(shown)}}, approver
            )


@blind.fails("EV-CAND-02")
class SampleShowsOnlyFailures(Altered):
    """Leaves successes out of the sample, as being of no interest."""

    class Changed(Candidates):
        def sample(self, window: Window) -> list[Json]:
            return super().sample(replace(window, votes=tuple(v for v in window.votes if v["outcome"] == "failed")))


@blind.fails("EV-CAND-03")
class AnalystReviewIsNotEscaped(Altered):
    """Escapes the ordinary review alone."""

    class Changed(Tools):
        def wrap(self, tag: str, value: Json) -> Json:
            wrapped = super().wrap(tag, value)
            raw = wrapped["text"].replace("&lt;", "<").replace("&gt;", ">")
            return wrapped if tag == "evolution_review" else wrapped | {"text": raw}


@blind.fails("EV-CAND-01")
class RoundsTheRate(Altered):
    """Rounds a failure rate to one decimal before it compares."""

    class Changed(Candidates):
        def reaches(self, window: Window, rate: float) -> bool:
            return round(window.failures / window.total, 1) >= rate


@blind.fails("EV-CAND-05")
class ComparesCountsWithTheBaseline(Altered):
    """Compares the number of failures with the baseline's, instead of the rate."""

    class Changed(Candidates):
        def retirable(self, window: Window, rule: Rule) -> bool:
            no_better = window.failures >= rule.baseline_failures
            return self.enough(window) and (no_better or self.reaches(window, self.settings.retire_failure_rate))


@blind.fails("EV-CAND-06")
class CountsFromTheFirstRetirement(Altered):
    """Builds a third baseline from votes after the first retirement."""

    class Changed(Candidates):
        def of(self, scope_key: str, situation: str) -> Candidate | None:
            rules = [rule for rule in self.rules.listed(scope_key) if rule.situation == situation]
            if not rules or rules[-1].active:
                return super().of(scope_key, situation)
            window = self.window(scope_key, situation, None, rules[0].updated_at)
            return Candidate(window) if self.adoptable(window) else None
