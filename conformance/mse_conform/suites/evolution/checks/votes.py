"""What becomes a vote."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.patterns import PROPOSING, Observations, candidates_in, refused, served
from mse_conform.suites.evolution.model.evidence import status_of
from mse_conform.suites.evolution.model.records import Act, Proposal, Why
from mse_conform.suites.evolution.model.terms import compact
from mse_conform.suites.evolution.model.view import View

checks = Checks()

_VOTES = "qualityEligibleEpisodes"


def _projections(view: View) -> list[Act]:
    return view.named("projectEvaluationOutcome")


def _plain_votes(view: View) -> Iterator[Act]:
    """Those that gave a new subject its vote, and returned it."""
    for act in _projections(view):
        if act.served and act.via != "feed" and act.earlier is None:
            yield act


@checks("EV-VOTE-01")
def operational_episodes_never_vote(view: View) -> Observations:
    acts = view.named("recordEpisode", "recordAutomationOutcome")
    yield from served(acts)
    for act in acts:
        if act.accepted:
            votes = act.result.get("learningEligible") or act.gained(_VOTES)
            yield expect(not votes, at=act.event, otherwise="an operational episode became a vote")
    for act in view.named("candidates"):
        for found in candidates_in(act):
            refs = {vote.reference for standing in act.standings for vote in standing.window}
            audit = [
                s for s in found["evidence"] if s["evidenceKind"] == "operational" and s["evidenceRef"] not in refs
            ]
            yield expect(not audit, at=act.event, otherwise="a candidate rests on an operational episode")


@checks("EV-VOTE-02")
def a_vote_is_what_the_receipt_says(view: View) -> Observations:
    yield from refused(_projections(view), Why.UNTRUSTED)
    yield from served(act for act in _projections(view) if act.event.facts["run"] is None)
    for act in _projections(view):
        stated = Why.EXTRA_FIELD in act.objections
        if act.vote and act.accepted and "outcome" in act.result and (act.owed or stated) and not act.blind:
            wanted = [act.vote.situation, "failed" if act.vote.failed else "succeeded", act.vote.at]
            got = [act.result[key] for key in ("situation", "outcome", "occurredAt")]
            yield expect(got == wanted, at=act.event, otherwise=f"the vote is {compact(got)}, not {compact(wanted)}")
    for act in _plain_votes(view):
        counted = act.result.get("learningEligible") and (act.gained(_VOTES) == 1 or act.blind or act.rival)
        yield expect(counted, at=act.event, otherwise="a trusted outcome did not become one vote")


@checks("EV-VOTE-03")
def only_binary_objectives_vote(view: View) -> Observations:
    yield from refused(_projections(view), Why.UNKNOWN)
    for act in _projections(view):
        if (status := status_of(act)) in ("partial", "unknown"):
            # A subject that keeps a task's first vote may return that.
            returned = act.accepted and act.result.get("learningEligible") and not (act.replaced or act.blind)
            yield expect(
                act.gained(_VOTES) <= 0 and not returned, at=act.event, otherwise=f"a {status} objective voted"
            )


@checks("EV-VOTE-04")
def verification_does_not_vote(view: View) -> Observations:
    for act in _projections(view):
        if Why.VERIFICATION in act.objections:
            yield expect(act.gained(_VOTES) <= 0, at=act.event, otherwise="a verification voted")


@checks("EV-VOTE-05")
def stated_outcomes_are_refused(view: View) -> Observations:
    return refused(view.acts, Why.FREE_FORM)


@checks("EV-VOTE-06")
def runs_need_their_proof(view: View) -> Observations:
    yield from refused(_projections(view), Why.UNPROVED)
    yield from served(act for act in _projections(view) if act.event.facts["run"] is not None)


@checks("EV-VOTE-07")
def subject_and_reference_are_kept_apart(view: View) -> Observations:
    for act in _plain_votes(view):
        assert act.vote
        reference, subject = act.result.get("evidenceRef"), act.result.get("learningSubjectRef", "")
        said = f"evidenceRef is {reference}, not {act.vote.reference}"
        yield expect(reference == act.vote.reference, at=act.event, otherwise=said)
        names = [act.vote.subject[1]] + [act.vote.reference] * (act.event.facts["run"] is None)
        said = f"learningSubjectRef is {subject!r}, which does not name {names[0]}"
        yield expect(any(name in subject for name in names), at=act.event, otherwise=said)


@checks("EV-VOTE-08")
def one_vote_per_subject(view: View) -> Observations:
    yield from refused(_projections(view), Why.CONTRADICTION)
    for act in _projections(view):
        if act.earlier or act.replaced:
            yield expect(act.gained(_VOTES) <= 0, at=act.event, otherwise="the subject got a second vote")
        first = act.earlier
        if first and first.accepted and act.accepted and "id" in first.result and "id" in act.result:
            yield expect(act.result["id"] == first.result["id"], at=act.event, otherwise="a repeat gave a new episode")


@checks("EV-VOTE-09")
def evidence_is_proved_in_the_fence(view: View) -> Observations:
    yield from refused(_projections(view), Why.UNVERSIONED)
    yield from refused((act for act in view.named(*PROPOSING) if not act.earlier), Why.REVISED)
    for proposal in view.proposals:
        if proposal.operation in ("adopt", "retire") and not proposal.origin.blind:
            said = "the proposal was made without proving its window inside the fence"
            yield expect(_proves(proposal.origin, proposal), at=proposal.calls[0], otherwise=said)
    for change in view.changes:
        if change.cards and all(card.on_evidence for card in change.cards):
            proved = any(_proves(change.act, card) for card in change.cards)
            yield expect(proved, at=change.act.event, otherwise="a card was applied without proving its window again")


def _proves(act: Act, proposal: Proposal) -> bool:
    standing = proposal.origin.standing
    wanted = {(*vote.subject, vote.version) for vote in standing.window} if standing else set()
    return any(
        wanted <= {(task["subjectKind"], task["subjectRef"], task["version"]) for task in call.params["evidence"]}
        for call in act.fences
    )


@checks("EV-VOTE-10")
def goals_are_subjects_of_their_own(view: View) -> Observations:
    kinds: dict[tuple[str, str], set[str]] = {}
    for act in _projections(view):
        if act.vote and act.owed and act.earlier is None and not act.blind:
            seen = kinds.setdefault((act.scope, act.vote.subject[1]), set())
            seen.add(act.vote.subject[0])
            if len(seen) > 1:
                said = "a goal and a step with one reference did not each get a vote"
                yield expect(act.accepted and act.gained(_VOTES) == 1, at=act.event, otherwise=said)
