"""Windows of votes, and the arithmetic that makes a candidate of one."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from sqlite3 import Row

from mse_ref.evolution.contract import present
from mse_ref.evolution.digests import digest
from mse_ref.evolution.part import Part
from mse_ref.evolution.rules import Rule, Rules, stats
from mse_ref.evolution.votes import Votes
from mse_ref.spec import Json

# The names and their order are those of the window's digest.
_WINDOW = """
SELECT id AS episodeId, e.scope_key AS scopeKey, e.situation, outcome, detail, source, trust,
       evidence_kind AS evidenceKind, evidence_ref AS evidenceRef, eligible AS learningEligible, rule_id AS ruleId,
       generation AS guidanceVersion, occurred_at AS occurredAt, e.subject, version, digest
FROM episodes e INDEXED BY windows CROSS JOIN revisions r
     ON r.scope_key = e.scope_key AND r.subject = e.subject AND r.episode_id = e.id
WHERE eligible AND e.scope_key = ? AND e.situation = ? AND rule_id IS ? AND generation IS ? AND occurred_at > ?
ORDER BY occurred_at DESC, id DESC LIMIT ?"""
_NEXT_SITUATION = """
SELECT situation FROM episodes INDEXED BY windows WHERE eligible AND scope_key = ? AND situation > ?
ORDER BY situation LIMIT 1"""
_SHOWN = ("episodeId", "outcome", "evidenceKind", "evidenceRef", "detail", "occurredAt")
_TASK = {
    "subjectKind": "taskSubjectKind",
    "subjectRef": "taskSubjectRef",
    "version": "taskVersion",
    "digest": "taskDigest",
}


@dataclass(frozen=True)
class Window:
    scope_key: str
    situation: str
    votes: tuple[Json, ...]
    """Newest first."""

    @property
    def total(self) -> int:
        return len(self.votes)

    @property
    def failures(self) -> int:
        return sum(vote["outcome"] == "failed" for vote in self.votes)

    @property
    def stats(self) -> Json:
        return stats(self.scope_key, self.situation, self.failures, self.total)

    @cached_property
    def digest(self) -> str:
        return digest(self.votes)

    def beats(self, rule: Rule) -> bool:
        return self.failures * rule.baseline_total < rule.baseline_failures * self.total


@dataclass(frozen=True)
class Candidate:
    window: Window
    rule: Rule | None = None
    """The rule to retire. None for an adoption."""


@dataclass(eq=False)
class Candidates(Part):
    rules: Rules
    votes: Votes

    def listed(self, scope_key: str) -> list[Candidate]:
        with self.db.reading():
            found = (self.of(scope_key, situation) for situation in self.situations(scope_key))
            return list(islice(filter(None, found), self.settings.max_candidates))

    def situations(self, scope_key: str) -> Iterator[str]:
        """One index probe each, so the cost does not grow with the number of votes."""
        situation = ""
        while situation := self.db.value(_NEXT_SITUATION, scope_key, situation):
            yield situation

    def of(self, scope_key: str, situation: str) -> Candidate | None:
        rule = self.rules.latest(scope_key, situation)
        if rule and rule.active:
            window = self.window_under(rule)
            return Candidate(window, rule) if self.retirable(window, rule) else None
        window = self.window(scope_key, situation, None, rule.updated_at if rule else -1)
        return Candidate(window) if self.adoptable(window) else None

    def window_under(self, rule: Rule) -> Window:
        return self.window(rule.scope_key, rule.situation, rule, rule.adopted_at)

    def window(self, scope_key: str, situation: str, rule: Rule | None, after: int) -> Window:
        attribution = (rule.id, rule.generation) if rule else (None, None)
        rows = self.db.rows(_WINDOW, scope_key, situation, *attribution, after, self.settings.evaluation_window)
        return Window(scope_key, situation, tuple(map(_vote, rows)))

    def enough(self, window: Window) -> bool:
        return window.total >= self.settings.min_sample

    def reaches(self, window: Window, rate: float) -> bool:
        return window.failures / window.total >= rate

    def adoptable(self, window: Window) -> bool:
        return self.enough(window) and self.reaches(window, self.settings.adopt_failure_rate)

    def retirable(self, window: Window, rule: Rule) -> bool:
        rate = self.settings.retire_failure_rate
        return self.enough(window) and (self.reaches(window, rate) or not window.beats(rule))

    def regressed(self, window: Window, rule: Rule) -> bool:
        rate = self.settings.retire_failure_rate
        return self.enough(window) and self.reaches(window, rate) and not window.beats(rule)

    def sample(self, window: Window) -> list[Json]:
        return [{key: vote[key] for key in _SHOWN} for vote in window.votes[: self.settings.max_evidence_samples]]

    def evidence(self, window: Window) -> Json:
        """What a card freezes. Call it in the transaction that read the window."""
        tasks = [{key: vote[name] for key, name in _TASK.items()} | {"disposition": "upsert"} for vote in window.votes]
        return {
            "sampleEpisodeIds": [shown["episodeId"] for shown in self.sample(window)],
            "digest": window.digest,
            "total": window.total,
            "window": self.settings.evaluation_window,
            "scopeWatermark": self.votes.watermark(window.scope_key),
            "taskRevisions": tasks,
        }

    def describe(self, candidate: Candidate) -> Json:
        window, rule = candidate.window, candidate.rule
        against = f"under the rule, against {rule.baseline_failures} of {rule.baseline_total} before" if rule else ""
        return present(
            situation=window.situation,
            kind="retire" if rule else "adopt",
            failures=window.failures,
            total=window.total,
            evidenceTotal=window.total,
            evidenceDigest=window.digest,
            evidence=self.sample(window),
            ruleId=rule and rule.id,
            rationale=f"{window.failures} of the last {window.total} failed {against or 'with no rule'}.",
        )


def _vote(row: Row) -> Json:
    vote = dict(row)
    task = (*json.loads(vote.pop("subject")), vote.pop("version"), vote.pop("digest"))
    return vote | dict(zip(_TASK.values(), task, strict=True))
