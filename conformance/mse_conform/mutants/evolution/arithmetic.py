"""Faults in windows and thresholds."""

import json
from dataclasses import replace

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.candidates import Candidate, Candidates, Window
from mse_ref.evolution.digests import digest
from mse_ref.evolution.rules import Rule
from mse_ref.evolution.tools import Tools
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("EV-CAND-01")
class NeedsOneMoreVote(Altered):
    """Has > for >= at minSample."""

    class Changed(Candidates):
        def enough(self, window: Window) -> bool:
            return window.total > self.settings.min_sample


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
