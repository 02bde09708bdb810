"""What becomes of a decision, and what is said about it."""

import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.evolution.checks.patterns import (
    Observations,
    applied_when_approved,
    not_applied,
    refused,
    served,
)
from mse_conform.suites.evolution.model.records import Bar, Proposal, Why
from mse_conform.suites.evolution.model.terms import NAMES, compact
from mse_conform.suites.evolution.model.view import View
from mse_ref.spec import Json

checks = Checks()

_OUTCOMES = {"rejected": "rejected", "expired": "expired", "approved": "applied"}


def _publications(view: View) -> dict[str, list[Exchange]]:
    by_card: dict[str, list[Exchange]] = {}
    for act in view.acts:
        for call in act.called("delivery.publish"):
            by_card.setdefault(call.params["message"]["presentation"]["policyProposalId"], []).append(call)
    return by_card


def _owed_receipts(view: View) -> Iterator[Proposal]:
    """The cards that were decided before the case's last passes."""
    for finish in view.named("finish") if "delivery" in view.state.ports else ():
        for proposal in view.proposals:
            if proposal.card and proposal.status(finish.event.at) != "pending" and not proposal.tamper:
                yield proposal


@checks("EV-SETTLE-01")
def a_card_that_differs_is_not_applied(view: View) -> Observations:
    return not_applied(view.occasions, Bar.TAMPERED)


@checks("EV-SETTLE-02")
def a_rewritten_change_is_not_applied(view: View) -> Observations:
    return not_applied((each for each in view.occasions if each.proposal.rewrite == "guidance-and-hash"), Bar.REWRITTEN)


@checks("EV-SETTLE-03")
def a_damaged_proposal_conflicts(view: View) -> Observations:
    yield from not_applied(view.occasions, Bar.REWRITTEN)
    for finish in view.named("finish"):
        for proposal in view.proposals:
            if proposal.rewrite and proposal.decision == "approved" and (proposal.reports or proposal.outdated is None):
                told = {report.status for report in proposal.reports}
                unheard = not told and ("delivery" not in view.state.ports or proposal.tamper)
                said = f"{proposal.card} was damaged and approved, and did not end as conflicted"
                yield expect(told == {"conflicted"} or unheard, at=finish.event, otherwise=said)


@checks("EV-SETTLE-04")
def a_card_applies_only_to_what_it_froze(view: View) -> Observations:
    yield from not_applied(view.occasions, Bar.REVISED, Bar.OVERTAKEN)
    for change in view.changes:
        credited = [card for card in change.cards if card.claimed]
        if len(change.cards) > 1:
            yield expect(len(credited) <= 1, at=change.act.event, otherwise="one change was credited to two cards")
        if change.retires and change.before and change.after:
            said = "the rule was retired and kept its version"
            yield expect(change.after.version > change.before.version, at=change.act.event, otherwise=said)


@checks("EV-SETTLE-05")
def settled_cards_get_receipts(view: View) -> Observations:
    published = _publications(view)
    for proposal in _owed_receipts(view):
        said = f"{proposal.card} was decided, and no receipt was ever offered to Delivery"
        yield expect(proposal.card in published, at=view.acts[-1].event, otherwise=said)
    for proposal in view.proposals:
        for call in published.get(str(proposal.card), ())[:1]:
            receipt = call.params["message"]["presentation"]
            wanted: Json = {"operation": proposal.operation}
            if receipt["applicationStatus"] == "applied" and proposal.change and (rule := proposal.change.after):
                wanted |= {"ruleId": rule.id, "resultingRuleVersion": rule.version, "ruleStatus": rule.status}
            if proposal.origin.accepted:
                wanted["localProposalId"] = proposal.origin.result["proposalId"]
            wrong = [key for key, value in wanted.items() if receipt.get(key) != value]
            wrong += ["terminalAt"] * (not proposal.origin.event.at <= receipt["terminalAt"] <= call.at)
            wrong += ["receiptDigest"] * (not re.fullmatch("[0-9a-f]{64}", receipt["receiptDigest"]))
            yield expect(not wrong, at=call, otherwise=f"the receipt has a wrong {', '.join(wrong)}")


@checks("EV-SETTLE-06")
def receipts_are_retried_unchanged(view: View) -> Observations:
    published = _publications(view)
    for card, (first, *retries) in published.items():
        message = first.params["message"]
        keys = (message["presentationKey"], message["originalOutboxIdempotencyKey"])
        aimed = keys == (NAMES["presentation_prefix"] + card, NAMES["card_prefix"] + card)
        yield expect(aimed, at=first, otherwise=f"the receipt does not update the card {card}")
        for retry in retries:
            yield expect(retry.params["message"] == message, at=retry, otherwise="the retry changed the receipt")
        if view.named("finish"):
            taken = any(call.facts.get("acted") for call in (first, *retries))
            yield expect(
                taken, at=(first, *retries)[-1], otherwise="the receipt was not tried again after this failure"
            )
    if view.legacy and view.named("finish") and "delivery" in view.state.ports:
        said = "the receipt of a proposal that was settled before the migration was never sent"
        yield expect("card-settled" in published, at=view.acts[0].event, otherwise=said)


@checks("EV-SETTLE-07")
def reports_tell_what_happened(view: View) -> Observations:
    yield from not_applied(view.occasions, Bar.ENDED)
    for proposal in view.proposals:
        change = proposal.change
        for act, at, status in proposal.reports:
            changed = change is not None and change.act.event.began <= act.event.began
            true = status in _true_endings(proposal, at, changed)
            fact = "its change was made" if changed else f"its card is {proposal.status(at.at)} and nothing changed"
            yield expect(true, at=at, otherwise=f"{proposal.card} is reported as {status}, although {fact}")
            yield expect(status == proposal.reports[0].status, at=at, otherwise=f"{proposal.card} changed its ending")


def _true_endings(proposal: Proposal, at: Exchange, changed: bool) -> set[str | None]:
    if changed and proposal.change and len(proposal.change.cards) == 1:
        return {"applied"}
    decided = _OUTCOMES.get(proposal.status(at.ended_at or at.at))
    may_conflict = any((decided == "applied", proposal.troubled, proposal.untidy, proposal.outage))
    possible = {decided: True, "applied": changed, "conflicted": may_conflict}
    return {status for status, holds in possible.items() if holds}


@checks("EV-SETTLE-08")
def publishing_needs_a_live_capability(view: View) -> Observations:
    registrations = view.named("registerSink")
    yield from refused(registrations, Why.FALSE_SINK)
    yield from served(registrations)
    secrets = {
        act.request["generation"] for act in registrations if act.accepted and len(act.request["generation"]) > 7
    }
    for act in view.acts:
        for call in act.called("delivery.publish"):
            yield expect(not call.facts.get("revoked"), at=call, otherwise="it published through a revoked sink")
        if act.agent or act.method in ("describe", "start"):
            shown = compact([act.result, act.health, [c.params for c in act.calls if c.method != "delivery.publish"]])
            leaked = any(secret in shown for secret in secrets)
            yield expect(not leaked, at=act.event, otherwise="the producer generation was given away")


@checks("EV-SETTLE-09")
def a_race_has_one_winner(view: View) -> Observations:
    for act in view.acts:
        if act.rival is None:
            continue
        both = [act.result, act.rival.result]
        yield expect(len(act.proposals) <= 1 or not act.operation, at=act.rival, otherwise="the race gave two cards")
        yield expect(act.gained("qualityEligibleEpisodes") <= 1, at=act.rival, otherwise="the race gave two votes")
        if act.owed:
            yield expect(act.accepted and not act.rival.error, at=act.rival, otherwise="the loser of the race failed")
        for key in ("proposalId", "id", "episodeId"):
            if all(isinstance(result, dict) and key in result for result in both):
                yield expect(both[0][key] == both[1][key], at=act.rival, otherwise=f"the two got another {key} each")
        if act.method == "reconcileProposals":
            endings = {(row["proposalId"], row["status"]) for rows in both for row in rows or ()}
            agreed = len(endings) == len(dict(endings))
            yield expect(agreed, at=act.rival, otherwise="the two passes gave one proposal two endings")


@checks("EV-SETTLE-10")
def sound_approvals_are_applied(view: View) -> Observations:
    yield from served(view.named("reconcileProposals", "reconcileApplicationPresentations"))
    yield from applied_when_approved(view, "adopt", "retire")
