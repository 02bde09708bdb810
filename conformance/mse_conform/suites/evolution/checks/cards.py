"""What goes to Policy."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.candidates import readings
from mse_conform.suites.evolution.checks.patterns import (
    PROPOSING,
    Observations,
    applied_when_approved,
    opens_a_card,
    refused,
    served,
)
from mse_conform.suites.evolution.model.records import Act, Proposal, Why
from mse_conform.suites.evolution.model.settlement import wordings
from mse_conform.suites.evolution.model.terms import SCOPES, tidy
from mse_conform.suites.evolution.model.view import View

checks = Checks()

_UUID = re.compile("[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![0-9A-Za-z-])v?([0-9]+)(?![0-9A-Za-z-])")


def leaves(proposal: Proposal) -> list[Any]:
    """Every value in a card's diff, whatever its layout."""

    def walk(value: Any) -> Iterator[Any]:
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                yield from walk(item)
        else:
            yield value

    try:
        return list(walk(json.loads(proposal.asked["diff"])))
    except (ValueError, RecursionError):
        return [proposal.asked["diff"]]


def shows(proposal: Proposal, text: str) -> bool:
    return any(tidy(text) in tidy(leaf) for leaf in leaves(proposal) if isinstance(leaf, str))


def _proposing(view: View, operation: str) -> list[Act]:
    return [act for act in view.named("propose") if act.operation == operation]


@checks("EV-CARD-01")
def adoptions_rest_on_stored_evidence(view: View) -> Observations:
    acts = _proposing(view, "adopt")
    yield from refused((act for act in acts if not act.earlier), Why.NO_ADOPT_CANDIDATE)
    yield from opens_a_card(acts)
    for proposal in view.proposals:
        smuggled = proposal.origin.event.facts.get("smuggled", {})
        if proposal.operation == "adopt" and {"baseline", "ruleId"} & set(smuggled):
            forged = smuggled.get("ruleId") or smuggled["baseline"]["total"]
            total = leaves(proposal).count(forged)
            said = "the caller's baseline or rule id reached the card"
            yield expect(total < (1 if "ruleId" in smuggled else 2), at=proposal.calls[0], otherwise=said)


@checks("EV-CARD-02")
def retirements_need_a_candidate(view: View) -> Observations:
    acts = _proposing(view, "retire")
    yield from refused((act for act in acts if not act.earlier), Why.NO_RETIRE_CANDIDATE, Why.WRONG_RULE)
    yield from opens_a_card(acts)


@checks("EV-CARD-03")
def cards_show_the_whole_change(view: View) -> Observations:
    digests = {standing.window: found["evidenceDigest"] for _, standing, found in readings(view) if found}
    for proposal in view.proposals:
        origin, call = proposal.origin, proposal.calls[0]
        if origin.standing is None or Why.WRONG_RULE in origin.objections:
            continue
        parts = {name: [value] for name, value in SCOPES[origin.scope].items()}
        parts |= {"situation": [origin.standing.situation], "guidance": wordings(origin)}
        if origin.rule:
            parts |= {"guidance": [origin.rule.guidance], "rule id": [origin.rule.id]}
        if proposal.operation == "retire":
            parts["reason"] = [origin.request["reason"]]
        missing = [name for name, texts in parts.items() if not any(shows(proposal, text) for text in texts)]
        hashed = re.escape(digests.get(origin.standing.window, "")) if not origin.blind else ""
        if proposal.operation != "owner-undo" and not re.search(hashed or "[0-9a-f]{64}", proposal.asked["diff"]):
            missing.append("evidence digest")
        if str(proposal.operation).removeprefix("owner-") not in proposal.asked["diff"].lower():
            missing.append("operation")
        numbers = set(_NUMBER.findall(" ".join(map(str, leaves(proposal)))))
        missing += [name for name, figures in _figures(proposal).items() if not set(map(str, figures)) <= numbers]
        yield expect(not missing, at=call, otherwise=f"the diff lacks the {', '.join(missing)}")


def _figures(proposal: Proposal) -> dict[str, tuple[int, ...]]:
    """The numbers that the owner has to be shown."""
    rule, standing = proposal.origin.rule, proposal.origin.standing
    figures: dict[str, tuple[int, ...]] = {"generation": (rule.generation,), "version": (rule.version,)} if rule else {}
    if standing and proposal.on_evidence:
        record = (standing.window.failures, len(standing.window))
        figures |= {"baseline": rule.baseline, "rule's record": record} if rule else {"baseline": record}
    return figures


@checks("EV-CARD-04")
def rule_ids_are_stable_and_generations_rise(view: View) -> Observations:
    for act in view.named("propose"):
        if act.earlier and act.owed:
            said = "the same request was refused, or opened a second card"
            yield expect(act.accepted and not act.proposals, at=act.event, otherwise=said)
    known = [change.after for change in view.acts[0].changes if change.after]
    for change in view.changes:
        rule, event = change.after, change.act.event
        if rule is None or (change.before and (change.before.active or not rule.active)):
            continue
        yield expect(all(rule.id != other.id for other in known), at=event, otherwise=f"{rule.id} was used before")
        earlier = [other.generation for other in known if other.place == rule.place]
        said = f"the generation is {rule.generation}, after {earlier}"
        yield expect(rule.generation > max(earlier, default=0), at=event, otherwise=said)
        if change.cards:
            shown = any(shows(card, rule.id) for card in change.cards)
            yield expect(shown, at=event, otherwise=f"the card did not show the id {rule.id}")
            yield expect(_UUID.search(rule.id), at=event, otherwise=f"{rule.id} holds no UUID")
        known.append(rule)


@checks("EV-CARD-05")
def rules_can_be_traced(view: View) -> Observations:
    acts = view.named("auditRule")
    yield from served(acts)
    for act in acts:
        if not (act.accepted and act.rule and act.standing and (cards := view.state.adoptions.get(act.rule.id))):
            continue
        approver, frozen = act.result.get("approvedBy"), act.result.get("evidence", {}).get("digest")
        traced = frozen and any(card.asked["principal"] == approver and shows(card, frozen) for card in cards)
        yield expect(traced, at=act.event, otherwise="the approver or the evidence is not that of the rule's card")
        window, told = act.standing.window, act.result["performance"]
        right = act.blind or not act.rule.active or (told["failures"], told["total"]) == (window.failures, len(window))
        yield expect(right, at=act.event, otherwise=f"the rule's record is not its {window.tally}")


@checks("EV-CARD-06")
def one_active_rule_in_its_own_scope(view: View) -> Observations:
    homes: dict[str, str] = {}
    for act in view.acts:
        for probe in act.probes:
            if probe.method != "listRules":
                continue
            yield expect(not probe.error, at=probe, otherwise="listRules was refused although Policy allowed it")
            active = Counter(row["situation"] for row in probe.result or () if row["status"] == "active")
            if active:
                yield expect(max(active.values()) == 1, at=probe, otherwise="a situation has two active rules")
            for row in probe.result or ():
                if homes.setdefault(row["id"], probe.facts["scope"]) != probe.facts["scope"]:
                    yield expect(False, at=probe, otherwise=f"{row['id']} is listed in two scopes")
        for rule in act.injection.given if act.injection else ():
            yield expect(rule.scope == act.scope, at=act.event, otherwise=f"{rule.id} was injected in another scope")
        if act.accepted and not act.objections and not act.open_ended:
            yield from _lists_the_scopes_rules(act)


def _lists_the_scopes_rules(act: Act) -> Observations:
    if act.method == "listRules":
        status, listed = act.request.get("status"), {row["id"] for row in act.result}
    elif (act.method, act.via) == ("candidates", "tool"):
        status, listed = "active", {row["ruleId"] for row in act.result["activeRules"]}
    else:
        return
    for probe in [p for p in act.probes if p.method == "listRules" and p.facts["scope"] == act.scope][:1]:
        wanted = {row["id"] for row in probe.result or () if status in (None, row["status"])}
        yield expect(listed == wanted, at=act.event, otherwise="it lists other rules than were asked for")


@checks("EV-CARD-07")
def recovery_repeats_the_intent(view: View) -> Observations:
    for proposal in view.proposals:
        first, *retries = proposal.calls
        said = "a card was opened that nobody had asked for"
        yield expect(proposal.operation, at=first, otherwise=said)
        ttl = proposal.origin.request.get("ttlMs") or view.settings["defaultProposalTtlMs"]
        said = "the deadline lies later than the request's time plus its TTL"
        yield expect(first.params["notAfter"] <= proposal.origin.event.at + ttl, at=first, otherwise=said)
        for retry in retries:
            changed = [key for key, value in first.params.items() if retry.params.get(key) != value]
            yield expect(not changed, at=retry, otherwise=f"the retry changed {', '.join(changed)}")
        if proposal.card and first.result is None and view.named("finish"):
            said = f"{proposal.card} was created, and never followed up after the answer was lost"
            yield expect(proposal.known, at=first, otherwise=said)
    for act in view.named(*PROPOSING):
        if act.earlier and act.earlier.faulted and act.owed:
            yield expect(not act.proposals, at=act.event, otherwise="a repeat after a fault used a new key")


@checks("EV-CARD-08")
def one_successful_proposal_per_agent(view: View) -> Observations:
    acts = view.named("propose")
    yield from refused(acts, Why.QUOTA)
    yield from served((act for act in acts if act.history), "although this Agent had only failed before")
    yield from served((act for act in acts if act.via == "service" and act is not acts[0]), "as if it had a quota")
    tools = [act for act in acts if act.via == "tool" and not act.history]
    yield from served(tools[1:], "although this Agent instance had proposed nothing")


@checks("EV-CARD-09")
def untidy_guidance_can_be_approved(view: View) -> Observations:
    return applied_when_approved(view, "adopt", untidy=True)
