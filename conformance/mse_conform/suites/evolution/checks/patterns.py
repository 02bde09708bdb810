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
        for why in (why for why in grounds if why in act.objections):
            went_ahead = act.accepted or _wrote(act)
            if went_ahead or len(act.objections) == 1:
                said = f"{act.event.method} {'was accepted' if act.accepted else 'had an effect'} although {why}"
                cause = f"{act.method} goes ahead although {why}"  # Its tool and its host form are the same request.
                yield expect(not went_ahead, at=act.event, otherwise=said, cause=cause)


def _wrote(act: Act) -> bool:
    if act.proposals:  # A request that finds a stored intent opens its card without having been accepted itself.
        return all(proposal.origin is act for proposal in act.proposals)
    return any(act.gained(count) > 0 for count in _WRITES)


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
    meant = [each for each in view.proposals if each.operation in operations and each.untidy == untidy]
    meant = [each for each in meant if not each.outage]
    for act, proposal, _, _, applied in (each for each in view.occasions if each.is_due):
        if proposal in meant and _is_a_whole_pass(view, act):
            beaten = proposal.origin.place in [change.after.place for change in act.changes if change.after]
            yield expect(applied or beaten, at=act.event, otherwise=f"{proposal.card} was approved and is not applied")
    # The card may also have been thrown away earlier, at a restart or by the timer.
    for proposal in (each for each in meant if each.decision == "approved" and not each.troubled):
        for _, at, status in proposal.reports[:1]:
            said = f"{proposal.card} was approved, and ended as conflicted for no reason"
            yield expect(proposal.change or status != "conflicted", at=at, otherwise=said)


def _is_a_whole_pass(view: View, act: Act) -> bool:
    if act.method != "reconcileProposals" or not act.owed:
        return False
    made = [each for each in view.proposals if each.origin.event.began < act.event.began]
    ended = [each for each in made if each.known and any(told.at.began < act.event.began for told in each.reports)]
    return bool(len(made) - len(ended) + len(view.state.cut_short) <= view.settings["reconcileLimit"])


def candidates_in(act: Act) -> list[Json]:
    """What a review listed."""
    return [] if not act.accepted else list(act.result["candidates"] if act.via == "tool" else act.result)
