"""What is known at one moment of a case, and the candidate arithmetic."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from mse_conform.suites.evolution.model.records import Act, Proposal, Rule, Standing, Vote, Window
from mse_ref.spec import Json

Subject = tuple[str, str]


@dataclass
class Evidence:
    """One scope's."""

    votes: dict[Subject, Vote] = field(default_factory=dict)
    taken: dict[Subject, int] = field(default_factory=dict)
    """The newest revision of each task that the subject was given."""
    truth: dict[Subject, int] = field(default_factory=dict)
    """The newest that Evaluation holds."""
    watermark: int = 0
    shown: int = 0
    """The highest watermark on a receipt that the subject was shown."""
    stored: int = 0
    """The highest on one that it accepted."""
    situations: set[str] = field(default_factory=set)
    blind: bool = False

    def has_taken(self, vote: Vote) -> bool:
        return self.taken.get(vote.subject) == vote.version

    def revised(self, window: Window) -> bool:
        return any(self.truth.get(vote.subject) != vote.version for vote in window)


@dataclass
class State:
    settings: Json = field(default_factory=dict)
    ports: list[str] = field(default_factory=list)
    closed: bool = False
    evidence: defaultdict[str, Evidence] = field(default_factory=lambda: defaultdict(Evidence))
    rules: dict[tuple[str, str], Rule] = field(default_factory=dict)
    adoptions: dict[str, list[Proposal]] = field(default_factory=dict)
    proposals: dict[str, Proposal] = field(default_factory=dict)
    """By idempotency key."""
    cut_short: list[Act] = field(default_factory=list)
    """Requests that a fault struck before Policy heard of them. Each may have left an intent."""
    firsts: dict[tuple[Any, ...], Act] = field(default_factory=dict)
    """By identity."""
    tool_uses: defaultdict[tuple[str, str], list[Act]] = field(default_factory=lambda: defaultdict(list))
    reviews: dict[str, Act] = field(default_factory=dict)
    """By token."""
    sessions: defaultdict[tuple[str, str], list[Act]] = field(default_factory=lambda: defaultdict(list))
    episodes: dict[str, Json] = field(default_factory=dict)
    """Each vote as the subject returned it, with its task's digest, by evidence reference."""
    tally: Counter[str] = field(default_factory=Counter)
    health: Json = field(default_factory=dict)

    def rules_of(self, scope: str) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.scope == scope]

    def newest(self, scope: str, situation: str) -> Rule | None:
        rules = [rule for rule in self.rules_of(scope) if rule.situation == situation]
        return max(rules, key=lambda rule: (rule.active, rule.generation), default=None)

    def exposures(self, scope: str, session: str) -> list[tuple[Rule, int]]:
        """The rules that a session was given, as they stand now, each with the time."""
        given: dict[str, tuple[Rule, int]] = {}
        for act in self.sessions[scope, session]:
            delivered = act.injection and all(call.facts.get("acted") for call in act.called("agent.inject"))
            for rule in act.injection.given if act.injection and delivered else ():
                given.setdefault(rule.id, (self.rules.get((rule.scope, rule.id), rule), act.event.at))
        return list(given.values())

    def window(self, scope: str, situation: str, rule_id: str | None, after: int) -> Window:
        votes = self.evidence[scope].votes.values()
        own = [vote for vote in votes if (vote.situation, vote.rule_id) == (situation, rule_id) and vote.at > after]
        return Window(sorted(own, key=lambda vote: -vote.at)[: self.settings["evaluationWindow"]])

    def standing(self, scope: str, situation: str) -> Standing:
        rule = self.newest(scope, situation)
        if rule and rule.active:
            return self.standing_under(rule)
        window = self.window(scope, situation, None, rule.updated_at if rule else -1)
        return Standing(situation, rule, window, self._reaches(window, self.settings["adoptFailureRate"]))

    def standing_under(self, rule: Rule) -> Standing:
        window = self.window(rule.scope, rule.situation, rule.id, rule.adopted_at)
        if not self._reaches(window, 0):
            return Standing(rule.situation, rule, window, False)
        high = self._reaches(window, self.settings["retireFailureRate"])
        change = Fraction(window.failures, len(window)) - Fraction(rule.baseline[0], rule.baseline[1] or 1)
        regressed = high and change >= 0
        candidate = True if regressed or change > 0 else None if high or change == 0 else False
        return Standing(rule.situation, rule, window, candidate, regressed, high)

    def standings(self, scope: str) -> list[Standing]:
        situations = self.evidence[scope].situations | {rule.situation for rule in self.rules_of(scope)}
        return [self.standing(scope, situation) for situation in sorted(situations)]

    def crowded(self, scope: str) -> bool:
        """Whether a review may have to leave candidates out."""
        possible = sum(standing.candidate is not False for standing in self.standings(scope))
        return bool(possible > self.settings["maxCandidates"])

    def _reaches(self, window: Window, rate: float) -> bool:
        return len(window) >= self.settings["minSample"] and window.failures / len(window) >= rate
