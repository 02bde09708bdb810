"""What the checks read."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from mse_conform.runner.trace import Exchange
from mse_conform.suites.evolution.model.terms import OUTAGES, tidy
from mse_ref.spec import Json


class Why(StrEnum):
    """A ground for refusing a request. The value ends the sentence "it was accepted although ..."."""

    CLOSED = "the service was unloaded"
    NO_IDENTITY = "the Agent lacks an absolute workspace or a preset"
    DENIED = "Policy denied it, or did not answer"
    COPIED_SCOPE = "the scope token was a copy"
    ANONYMOUS_HOST = "the principal or the operation id was missing"
    NO_OWNER = "there was no owner route and no trusted principal"
    FOREIGN_ROUTE = "the owner route was for another workspace"
    WRONG_PRINCIPAL = "it named a principal other than the route's"
    EXTRA_FIELD = "it had an argument that it must not take"
    OVERSIZE = "a field was past its limit"
    LONG_GUIDANCE = "the guidance was longer than maxRuleGuidanceBytes"
    REUSED_KEY = "its key had been used for something else"
    FREE_FORM = "the caller stated the outcome"
    UNTRUSTED = "Evaluation has no trusted receipt for it"
    UNVERSIONED = "the projection had no version"
    VERIFICATION = "the receipt had a verification and no objective"
    UNKNOWN = "the objective was unknown"
    UNPROVED = "Automations did not prove that run"
    ODD_PROOF = "the proof was of a host run, or disagreed with the receipt"
    ODD_RECEIPT = "the receipt was out of date or did not hold together"
    CONTRADICTION = "it contradicted the stored revision"
    UNEXPOSED = "the run named a rule that its session was not given"
    NOT_ANALYST = "the caller was not the production analyst"
    BAD_TOKEN = "the token was not this scope's and occurrence's"
    MOVED_WINDOW = "the window had changed since the review"
    REVISED = "a task of the window had been revised in Evaluation"
    BEHIND = "Evaluation had newer evidence in the scope"
    NO_ADOPT_CANDIDATE = "the situation was not an adopt candidate"
    NO_RETIRE_CANDIDATE = "the rule was not a retire candidate"
    WRONG_RULE = "the scope had no such active rule at that version"
    OTHER_OWNER = "another principal had approved the rule"
    QUOTA = "this Agent instance had used the tool up"
    SWITCHED_OFF = "autonomousRollback was off"
    NO_REGRESSION = "the rule's votes did not prove a regression"
    NOT_PRODUCTION = "the context was not a production run"
    FALSE_SINK = "the generation was stale, or Delivery did not vouch for it"


class Bar(StrEnum):
    """A ground for not applying a card. The value ends the sentence "it was applied although ..."."""

    UNAPPROVED = "the owner had not approved it"
    TAMPERED = "Policy's card differed from the request"
    REWRITTEN = "its stored change had been rewritten"
    REVISED = "a task of its window had been revised"
    OVERTAKEN = "its rule or situation had changed"
    MISDIRECTED = "it was asked for another scope's rule, or for a wrong version"
    ENDED = "it had been reported as not applied"


class Vote(NamedTuple):
    subject: tuple[str, str]
    version: int
    situation: str
    reference: str
    failed: bool
    at: int
    rule_id: str | None = None


class Window(tuple[Vote, ...]):
    """Newest first."""

    @property
    def failures(self) -> int:
        return sum(vote.failed for vote in self)

    @property
    def tally(self) -> str:
        return f"{self.failures} failures in {len(self)}"


class Rule(NamedTuple):
    scope: str
    id: str
    situation: str
    guidance: str
    status: str
    version: int
    generation: int
    baseline: tuple[int, int]
    adopted_at: int
    updated_at: int

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def place(self) -> tuple[str, str]:
        return self.scope, self.situation


class Standing(NamedTuple):
    """What the votes say of one situation."""

    situation: str
    rule: Rule | None
    """The newest, whatever its status."""
    window: Window
    candidate: bool | None
    """None where the description and the public implementation differ."""
    regressed: bool = False
    at_threshold: bool = False

    @property
    def kind(self) -> str:
        return "retire" if self.rule and self.rule.active else "adopt"


class Report(NamedTuple):
    act: Act
    at: Exchange
    status: str
    """applied, rejected, expired or conflicted."""


@dataclass(eq=False)
class Proposal:
    origin: Act
    """The request that first led to it."""
    calls: list[Exchange] = field(default_factory=list)
    """Every recoverOrCreateProposal with its key."""
    card: str | None = None
    decision: str | None = None
    tamper: str | None = None
    rewrite: str | None = None
    change: Change | None = None
    reports: list[Report] = field(default_factory=list)
    troubled: bool = False
    """Whether it ever had a reason to end as conflicted."""
    outage: Act | None = None
    """The first request during which Policy or Evaluation failed while it was open."""
    outdated: Act | None = None
    """The first new revision in its situation since it was made."""
    was_open: bool = False
    """Whether it surely was still pending then."""

    @property
    def asked(self) -> Json:
        return self.calls[0].params

    @property
    def operation(self) -> str:
        return self.origin.operation

    @property
    def known(self) -> bool:
        """Whether the subject has heard of its card."""
        return any(call.result is not None for call in self.calls)

    @property
    def is_open(self) -> bool:
        return not self.reports and not self.change

    @property
    def on_evidence(self) -> bool:
        """Whether it rests on votes that the model knows."""
        return self.operation != "owner-undo" and not self.origin.blind

    @property
    def claimed(self) -> list[Act]:
        """The acts that reported it as applied."""
        return [report.act for report in self.reports if report.status == "applied"]

    @property
    def untidy(self) -> bool:
        """The public implementation cannot apply guidance that needed trimming or composing."""
        guidance = self.origin.request.get("guidance", "")
        return bool(guidance != tidy(guidance))

    def status(self, now: int) -> str:
        return self.decision or ("expired" if now >= self.asked["notAfter"] else "pending")


@dataclass(eq=False)
class Change:
    act: Act
    before: Rule | None
    after: Rule | None
    watermark: int
    """Evaluation's, for the scope, at the time."""
    cards: list[Proposal] = field(default_factory=list)
    """The cards that explain it best. Several may explain it equally well."""

    @property
    def retires(self) -> bool:
        return bool(self.before and self.after and self.before.active and not self.after.active)


class Occasion(NamedTuple):
    """A moment at which a card could have been applied."""

    act: Act
    proposal: Proposal
    bars: frozenset[Bar]
    sound: bool
    """Nothing but the owner's decision stands in its way, and nothing is in doubt."""
    applied: bool

    @property
    def is_due(self) -> bool:
        return self.sound and not self.bars


class Injection(NamedTuple):
    mode: str
    """foreground, production or other."""
    own: Rule | None
    """The automation's active rule, if the session has yet to get it."""
    due: list[Rule]
    """The active rules that the session has yet to get, in order."""
    had: list[Rule]
    given: list[Rule]
    blocks: list[str]


@dataclass(eq=False)
class Act:
    """One request of the kit, or a wait, with all that followed from it."""

    event: Exchange
    method: str
    """The service method, also when a tool or the host form was called."""
    via: str
    request: Json
    rival: Exchange | None = None
    calls: list[Exchange] = field(default_factory=list)
    probes: list[Exchange] = field(default_factory=list)

    objections: dict[Why, str | None] = field(default_factory=dict)
    """Each with its usual code."""
    open_ended: bool = False
    """Whether refusing and accepting are both allowed."""
    liberty: str | None = None
    """What it did that the description allows and the public implementation does not do."""
    blind: bool = False
    """Whether the subject has taken a liberty with this scope's votes, so that the model no longer knows them."""
    health_before: Json = field(default_factory=dict)
    health: Json = field(default_factory=dict)
    counts: dict[str, range] = field(default_factory=dict)
    """What each health count may be afterwards."""
    changes: list[Change] = field(default_factory=list)

    operation: str = ""
    rule: Rule | None = None
    standing: Standing | None = None
    standings: list[Standing] = field(default_factory=list)
    principal: str | None = None
    watermark: int = 0
    identity: tuple[Any, ...] = ()
    """Equal for requests that must give the same proposal."""
    earlier: Act | None = None
    """The first request that this one repeats."""
    proposals: list[Proposal] = field(default_factory=list)
    """Those whose key first appeared here."""
    vote: Vote | None = None
    replaced: Vote | None = None
    justified: list[Rule] = field(default_factory=list)
    """The active rules whose adoption rested on the replaced vote."""
    injection: Injection | None = None
    exposed: list[Rule] = field(default_factory=list)
    """What the named session was given for the named automation."""
    history: list[Act] = field(default_factory=list)
    """That session's starts, or this Agent instance's earlier uses of the tool."""

    @property
    def scope(self) -> str:
        return str(self.event.facts.get("scope", "a"))

    @property
    def agent(self) -> Json:
        return dict(self.event.params.get("agent", {}))

    @property
    def result(self) -> Any:
        return self.event.result

    @property
    def accepted(self) -> bool:
        return self.event.answered and self.event.error is None

    @property
    def faulted(self) -> bool:
        return any(call.facts.get("fault", "race") != "race" for call in self.calls)

    @property
    def met_an_outage(self) -> bool:
        """Of a port other than Delivery's sink, whose failure must change nothing."""
        return any(call.facts.get("fault") in OUTAGES and call.method != "delivery.publish" for call in self.calls)

    @property
    def owed(self) -> bool:
        """Whether a conforming service has to accept it."""
        return not (self.objections or self.open_ended or self.faulted)

    @property
    def served(self) -> bool:
        return self.owed and self.accepted

    @property
    def place(self) -> tuple[str, str] | None:
        """The scope and situation that it is about."""
        return (self.scope, self.standing.situation) if self.standing else None

    @property
    def fences(self) -> list[Exchange]:
        """Those that Evaluation let it enter."""
        return [call for call in self.called("evaluation.enterFence") if call.result == {}]

    @property
    def polled(self) -> set[str]:
        return {call.params["proposalId"] for call in self.called("policy.getProposal")}

    @property
    def endings(self) -> list[tuple[Exchange, Json]]:
        """Each proposal that its answer, or its rival's, tells of."""
        events = [self.event, *filter(None, [self.rival])]
        if self.method == "reconcileProposals":
            return [(event, row) for event in events for row in event.result or () if row]
        return [(event, event.result) for event in events if self.operation and event.result]

    def called(self, method: str) -> list[Exchange]:
        return [call for call in self.calls if call.method == method]

    def gained(self, count: str) -> int:
        return int(self.health.get(count, 0) - self.health_before.get(count, 0))
