"""Undo and rollback."""

import re

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.patterns import (
    Observations,
    applied_when_approved,
    not_applied,
    opens_a_card,
    refused,
    served,
)
from mse_conform.suites.evolution.model.records import Bar, Why
from mse_conform.suites.evolution.model.terms import NAMES, SPEC
from mse_conform.suites.evolution.model.view import View
from mse_ref.spec import Json

checks = Checks()


@checks("EV-UNDO-01")
def undo_only_opens_a_card(view: View) -> Observations:
    for act in view.named("requestOwnerUndo"):
        alone = [change for change in act.changes if not any(card.decision == "approved" for card in change.cards)]
        yield expect(not alone, at=act.event, otherwise="asking for an undo changed a rule")
    for proposal in view.proposals:
        if proposal.operation == "owner-undo":
            action = proposal.asked["action"]
            yield expect(action == "evolution.owner-undo", at=proposal.calls[0], otherwise=f"the action is {action}")
    yield from _declares_only(view, "evolution_undo")


@checks("EV-UNDO-02")
def an_approved_undo_retires_that_rule(view: View) -> Observations:
    yield from opens_a_card(view.named("requestOwnerUndo"))
    yield from applied_when_approved(view, "owner-undo")
    yield from not_applied(
        (each for each in view.occasions if each.proposal.operation == "owner-undo"), Bar.MISDIRECTED
    )


@checks("EV-UNDO-03")
def an_undo_can_be_replayed(view: View) -> Observations:
    for act in view.named("requestOwnerUndo"):
        if act.earlier and act.owed:
            first = act.earlier.result
            same = act.accepted and not act.proposals and (not first or first["proposalId"] == act.result["proposalId"])
            yield expect(same, at=act.event, otherwise="the replay did not give the first proposal")


@checks("EV-ROLLBACK-01")
def rollback_needs_both_opt_ins(view: View) -> Observations:
    acts = view.named("rollback")
    yield from refused(acts, Why.SWITCHED_OFF, Why.DENIED)
    for act in acts:
        if act.accepted or act.changes:
            wanted = ("rollback", {"kind": NAMES["resource_kind"], "id": f"rule:{act.request['ruleId']}"})
            allowed = [call.params for call in act.called("policy.authorize") if call.result == {"allowed": True}]
            both = view.settings["autonomousRollback"] and wanted in [(p["action"], p["resource"]) for p in allowed]
            yield expect(both, at=act.event, otherwise="it went ahead without the setting and rollback on that rule")


@checks("EV-ROLLBACK-02")
def rollback_needs_a_regression(view: View) -> Observations:
    acts = [act for act in view.named("rollback") if act.earlier is None]
    yield from refused(acts, Why.NO_REGRESSION, Why.WRONG_RULE)
    yield from served(acts)
    for act in acts:
        retired = any(change.retires and not change.cards for change in act.changes)
        if act.owed or retired:
            said = "the answer and the rule disagree on whether it was rolled back"
            yield expect(retired == act.accepted or act.faulted, at=act.event, otherwise=said)


@checks("EV-ROLLBACK-03")
def the_service_writes_the_record(view: View) -> Observations:
    for act in view.named("rollback"):
        if not (act.served and act.rule and act.standing):
            continue
        told, window = act.result, act.standing.window
        ids = [view.state.episodes.get(vote.reference, {}).get("id") for vote in window]
        shown = told["evidence"]["sampleEpisodeIds"]
        right = {
            "risk": told["risk"] == "low",
            "reason": told["reason"].strip(),
            "status": told["status"] == "retired",
            "evaluation": (told["evaluation"]["failures"], told["evaluation"]["total"])
            == (window.failures, len(window)),
            "baseline": (told["baseline"]["failures"], told["baseline"]["total"]) == act.rule.baseline,
            "digest": re.fullmatch("[0-9a-f]{64}", told["evidence"]["digest"]),
            "total": told["evidence"]["total"] == len(window),
            "sample": 0 < len(shown) <= view.settings["maxEvidenceSamples"] and (None in ids or set(shown) <= set(ids)),
        }
        wrong = [name for name, holds in right.items() if not holds]
        yield expect(not wrong, at=act.event, otherwise=f"the record has a wrong {', '.join(wrong)}")


@checks("EV-ROLLBACK-04")
def only_one_rule_goes(view: View) -> Observations:
    for act in view.acts:
        undone = any(card.operation == "owner-undo" for change in act.changes for card in change.cards)
        if undone or (act.method == "rollback" and act.changes):
            target = act.request.get("ruleId")
            others = [c for c in act.changes if not c.cards and not (c.retires and c.after and c.after.id == target)]
            yield expect(not others, at=act.event, otherwise="a rule other than the named one changed")
    lowered = [act for act in view.named("rollback") if Why.EXTRA_FIELD in act.objections]
    yield from refused(lowered, Why.NO_REGRESSION)
    yield from _declares_only(view, "evolution_rollback")


@checks("EV-ROLLBACK-05")
def one_attempt_and_a_durable_receipt(view: View) -> Observations:
    acts = view.named("rollback")
    yield from refused(acts, Why.QUOTA)
    for act in acts:
        if act.earlier and act.owed and act.earlier.accepted:
            same = act.accepted and _receipt(act.result) == _receipt(act.earlier.result)
            said = "the replay did not give the stored receipt"
            yield expect(same, at=act.event, otherwise=said, cause=said)


def _receipt(result: Json) -> list[object]:
    """A tool, a method and the host's form may each add fields of their own."""
    tallies = [(result[part]["failures"], result[part]["total"]) for part in ("evaluation", "baseline")]
    evidence = [result["evidence"][name] for name in ("digest", "total", "sampleEpisodeIds")]
    return [*(result[name] for name in ("ruleId", "status", "version", "risk", "reason")), *tallies, *evidence]


def _declares_only(view: View, name: str) -> Observations:
    allowed = SPEC.schemas.get("tools")["$defs"][name]["$defs"]["arguments"]["properties"]
    for act in view.named("describe"):
        for tool in act.result["tools"] if act.accepted else ():
            if tool["name"] == name:
                extra = sorted(set(tool["parameters"].get("properties", ())) - set(allowed))
                yield expect(not extra, at=act.event, otherwise=f"{name} also takes {', '.join(extra)}")
