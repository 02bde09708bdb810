"""The three sentences that most checks are made of: it is refused, it is served, it is not applied."""

from collections.abc import Iterable, Iterator

from mse_conform.runner.checks import Observation, expect
from mse_conform.suites.evolution.model.records import Act, Bar, Occasion, Why
from mse_conform.suites.evolution.model.view import View
from mse_ref.spec import Json

Observations = Iterator[Observation]
PROPOSING = ("propose", "proposeSupervisedGrowthAdoption", "requestOwnerUndo")
_WRITES = ("qualityEligibleEpisodes", "operationalEpisodes", "pendingProposals")


def refused(acts: Iterable[Act], *grounds: Why) -> Observations:
    """A refusal counts only if it could have had no other ground."""
    for act in acts:
        for why in grounds:
            if why not in act.objections:
                continue
            wrote = act.proposals or any(act.gained(count) > 0 for count in _WRITES)
            # A request that finds a stored intent opens its card without having been accepted itself.
            wrote = wrote and all(proposal.origin is act for proposal in act.proposals)
            did = "was accepted" if act.accepted else "had an effect"
            if act.accepted or wrote or len(act.objections) == 1:
                said = f"{act.event.method} {did} although {why}"
                cause = f"{act.method} goes ahead although {why}"  # Its tool and its host form are the same request.
                yield expect(not act.accepted and not wrote, at=act.event, otherwise=said, cause=cause)


def served(acts: Iterable[Act], as_what: str = "although nothing stood against it") -> Observations:
    for act in acts:
        if act.owed:
            yield expect(act.accepted, at=act.event, otherwise=f"{act.event.method} was refused {as_what}")


def opens_a_card(acts: Iterable[Act]) -> Observations:
    for act in acts:
        if act.owed and act.earlier is None:
            did = "opened no card" if act.accepted else "was refused"
            said = f"{act.event.method} {did} although nothing stood against it"
            yield expect(act.accepted and act.called("policy.recoverOrCreateProposal"), at=act.event, otherwise=said)


def not_applied(occasions: Iterable[Occasion], *bars: Bar) -> Observations:
    for act, proposal, barred, _, applied in occasions:
        for bar in bars:
            if bar in barred and (applied or len(barred) == 1):
                yield expect(not applied, at=act.event, otherwise=f"{proposal.card} was applied although {bar}")


def applied_when_approved(view: View, *operations: str, untidy: bool = False) -> Observations:
    """In a pass that has room for every open proposal."""
    for act, proposal, bars, sound, applied in view.occasions:
        whole_pass = act.method == "reconcileProposals" and act.owed and is_within_limit(view, act)
        meant = proposal.operation in operations and proposal.untidy == untidy and not proposal.outage
        if whole_pass and sound and not bars and meant and proposal.origin.standing:
            place = (proposal.origin.scope, proposal.origin.standing.situation)
            beaten = any(
                change.after and (change.after.scope, change.after.situation) == place for change in act.changes
            )
            yield expect(applied or beaten, at=act.event, otherwise=f"{proposal.card} was approved and is not applied")
    # The card may also have been thrown away earlier, at a restart or by the timer.
    for proposal in view.proposals:
        meant = proposal.operation in operations and proposal.untidy == untidy and not proposal.outage
        if meant and proposal.reports and proposal.decision == "approved" and not proposal.troubled:
            kept = proposal.change or proposal.reports[0].status != "conflicted"
            said = f"{proposal.card} was approved, and ended as conflicted for no reason"
            yield expect(kept, at=proposal.reports[0].at, otherwise=said)


def is_within_limit(view: View, act: Act) -> bool:
    open_before = [
        proposal
        for proposal in view.proposals
        if proposal.origin.event.began < act.event.began
        and not (proposal.known and any(report.at.began < act.event.began for report in proposal.reports))
    ]
    return bool(len(open_before) + len(view.state.cut_short) <= view.settings["reconcileLimit"])


def candidates_in(act: Act) -> list[Json]:
    """What a review listed."""
    return [] if not act.accepted else list(act.result["candidates"] if act.via == "tool" else act.result)
