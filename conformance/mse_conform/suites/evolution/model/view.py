"""One pass over the trace, which gives every act what was known when it happened."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mse_conform.runner.trace import Trace
from mse_conform.suites.evolution.model import evidence, requests, settlement
from mse_conform.suites.evolution.model.acts import acts_of
from mse_conform.suites.evolution.model.records import Act, Change, Occasion, Proposal, Why
from mse_conform.suites.evolution.model.state import State
from mse_conform.suites.evolution.model.terms import with_defaults
from mse_ref.spec import Json

PROJECTIONS_SCHEMA, WATERMARKS_SCHEMA = 9, 12


@dataclass(frozen=True)
class View:
    acts: list[Act]
    trials: list[Act]
    """Starts on a database of their own."""
    occasions: list[Occasion]
    state: State
    """At the end of the case."""
    legacy: Json | None

    @property
    def settings(self) -> Json:
        return self.state.settings

    @property
    def proposals(self) -> list[Proposal]:
        return list(self.state.proposals.values())

    @property
    def changes(self) -> Iterator[Change]:
        """Those after the first start, whose probes show what was imported."""
        return (change for act in self.acts[1:] for change in act.changes)

    def named(self, *methods: str) -> list[Act]:
        return [act for act in self.acts if act.method in methods]


def view_of(trace: Trace) -> View:
    state, every = State(), acts_of(trace)
    acts = [act for act in every if not act.event.facts.get("trial")]
    occasions: list[Occasion] = []
    for act in acts:
        act.health_before = state.health
        state.health = next((p.result for p in act.probes if p.method == "health" and not p.error), state.health)
        act.health = state.health
        if act.event.answered or "killed" in act.event.facts:
            requests.weigh_caller(state, act)
        if follow := _FOLLOWERS.get(act.method):
            follow(state, act)
        settlement.follow_cards(state, act)
        if act.calls or act.probes:
            occasions += settlement.follow_rules(state, act)
        if act.probes:
            act.counts = _counts(state, acts[0], act.probes[-1].at)
    trials = [act for act in every if act.event.facts.get("trial")]
    return View(acts, trials, occasions, state, acts[0].request.get("legacy"))


def _start(state: State, act: Act) -> None:
    state.settings, state.ports, state.closed = with_defaults(act.request["settings"]), act.request["ports"], False
    state.tool_uses.clear()
    schema, own = act.request.get("legacy", {}).get("schema", 0), state.evidence["a"]
    for receipt in act.event.facts.get("receipts", ()):
        vote = evidence.vote_of(receipt)
        own.situations.add(vote.situation)
        if schema >= PROJECTIONS_SCHEMA:
            own.votes[vote.subject], own.taken[vote.subject], own.truth[vote.subject] = vote, 1, 1
            own.watermark = own.shown = own.stored = receipt["scopeWatermark"]
            # The description does not say what becomes of votes that have a task and no watermark.
            own.blind = schema < WATERMARKS_SCHEMA


def _close(state: State, act: Act) -> None:
    state.closed = True


def _wait(state: State, act: Act) -> None:
    act.open_ended |= state.closed


def _register(state: State, act: Act) -> None:
    if act.event.facts["flaw"]:
        act.objections[Why.FALSE_SINK] = "forbidden"


def _state_outcome(state: State, act: Act) -> None:
    act.objections[Why.FREE_FORM] = "forbidden"


def _counts(state: State, first: Act, now: int) -> dict[str, range]:
    """Imported data makes the counts start from what the first probe showed."""
    imported = first.health if "legacy" in first.request else {}
    proposals, scopes, tally = state.proposals.values(), state.evidence.values(), state.tally

    def between(name: str, least: int, slack: int = 0) -> tuple[str, range]:
        return name, range(least + imported.get(name, 0), least + imported.get(name, 0) + slack + 1)

    active = sum(rule.active for rule in state.rules.values()) - len(first.changes)
    unreported = [proposal for proposal in proposals if not proposal.reports]
    conflicted = sum(p.reports[0].status == "conflicted" for p in proposals if p.reports)
    unknown = len(unreported) + len(state.cut_short)
    calm = [p for p in unreported if p.card and p.known and not (p.troubled or p.outage or p.origin.faulted)]
    waiting = sum(proposal.status(now) == "pending" for proposal in calm)
    counts = [
        between("activeRules", active),
        between("retiredRules", len(state.rules) - len(first.changes) - active),
        between("pendingProposals", waiting, unknown - waiting),
        between("conflictedProposals", conflicted, unknown - waiting),
        between("operationalEpisodes", tally["operationalEpisodes"], tally["other episodes"]),
        between("autonomousRollbacks", tally["autonomousRollbacks"], len(state.rules) - active - len(first.changes)),
    ]
    if any(scope.blind for scope in scopes):
        return dict(counts)
    votes, subjects = sum(len(scope.votes) for scope in scopes), sum(len(scope.taken) for scope in scopes)
    return dict(counts) | {
        "qualityEligibleEpisodes": range(votes, votes + 1),
        "taskLearningProjections": range(subjects, subjects + 1),
        "taskLearningProjectionIntegrityErrors": range(1),
        **dict([between("taskLearningProjectionRevisions", tally["taskLearningProjectionRevisions"])]),
    }


_FOLLOWERS: dict[str, Callable[[State, Act], None]] = {
    "start": _start,
    "close": _close,
    "wait": _wait,
    "registerSink": _register,
    "recordEvaluationOutcome": _state_outcome,
    "evaluated": evidence.evaluated,
    "projectEvaluationOutcome": evidence.project,
    "recordEpisode": evidence.append,
    "recordAutomationOutcome": evidence.append,
    "captureAutomationExposure": evidence.capture,
    "sessionStart": evidence.inject,
    "injectAutomationGuidance": evidence.inject,
    "candidates": requests.review,
    "auditRule": requests.audit,
    "propose": requests.propose,
    "reviewSupervisedGrowthAdoption": requests.analyse,
    "proposeSupervisedGrowthAdoption": requests.suggest,
    "requestOwnerUndo": requests.undo,
    "rollback": requests.rollback,
    "decide": settlement.decide,
    "rewriteProposal": settlement.rewrite,
}
