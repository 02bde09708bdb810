"""The three structural boundaries, and who may call what."""

import re

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.patterns import PROPOSING, Observations, not_applied, refused, served
from mse_conform.suites.evolution.model.records import Bar, Why
from mse_conform.suites.evolution.model.settlement import wordings
from mse_conform.suites.evolution.model.terms import NAMES, SCOPES, SPEC, compact, tidy
from mse_conform.suites.evolution.model.view import View

checks = Checks()

_DECIDING = re.compile("^(evolution)?(decide|approve)")
_NOT_THE_MODELS = re.compile("principal|approver|ttl|deadline|expir|not_?after", re.IGNORECASE)


@checks("EV-SAFE-01")
def a_rule_needs_an_approved_card(view: View) -> Observations:
    yield from not_applied(view.occasions, Bar.UNAPPROVED)
    for change in view.changes:
        if change.before is None and change.after:
            guidance = tidy(change.after.guidance)
            shown = any(guidance in wordings(card.origin) for card in change.cards)
            yield expect(shown, at=change.act.event, otherwise=f"no card showed the guidance of {change.after.id}")
    for act in view.named("describe"):
        if act.accepted:
            names = [*act.result["methods"], *(tool["name"] for tool in act.result["tools"])]
            deciding = [name for name in names if _DECIDING.search(name.lower().replace("_", ""))]
            yield expect(not deciding, at=act.event, otherwise=f"the service offers {', '.join(deciding)}")


@checks("EV-SAFE-02")
def guidance_is_data_and_policy_is_always_asked(view: View) -> Observations:
    for act in view.acts:
        if act.via == "tool" and act.accepted:
            asked = act.called("policy.authorize")
            yield expect(asked, at=act.event, otherwise=f"{act.event.method} was accepted without asking Policy")
        for block in act.injection.blocks if act.injection else ():
            yield expect("<system" not in block, at=act.event, otherwise="a tag in stored text reached the block")


@checks("EV-SAFE-03")
def rules_change_only_by_retirement(view: View) -> Observations:
    for change in view.changes:
        before, after, act = change.before, change.after, change.act
        if before is None:
            continue
        unedited = after and after._replace(status="active", version=before.version, updated_at=before.updated_at)
        yield expect(change.retires and unedited == before, at=act.event, otherwise=f"{before.id} was edited or lost")
        rolled_back = act.method == "rollback" and act.request["ruleId"] == before.id
        corrected = act.method == "projectEvaluationOutcome" and (before in act.justified or act.blind)
        said = f"{before.id} was retired without a card or a rollback"
        yield expect(not change.retires or change.cards or rolled_back or corrected, at=act.event, otherwise=said)


@checks("EV-TRUST-01")
def loads_with_the_required_ports_only(view: View) -> Observations:
    for act in (*view.trials, *view.named("start")):
        if act.event.facts.get("damage") or not SPEC.schemas.is_valid("settings", act.request["settings"]):
            continue
        if missing := {"policy", "evaluation"} - set(act.request["ports"]):
            yield expect(not act.accepted, at=act.event, otherwise=f"it loaded without {' and '.join(sorted(missing))}")
        elif not act.event.facts.get("own_settings"):
            yield expect(act.accepted, at=act.event, otherwise="it refused to load with Policy and Evaluation")


@checks("EV-TRUST-02")
def cards_go_to_the_routes_principal(view: View) -> Observations:
    yield from refused(view.named(*PROPOSING), Why.NO_OWNER)
    for proposal in view.proposals:
        asked, origin = proposal.asked, proposal.origin
        if origin.principal:
            said = f"the card went to {asked['principal']}, not to {origin.principal}"
            yield expect(asked["principal"] == origin.principal, at=proposal.calls[0], otherwise=said)
        if origin.principal and "delivery" in view.state.ports:
            routed = asked.get("dispatch", {}).get("principal") == origin.principal
            yield expect(routed, at=proposal.calls[0], otherwise="the owner route did not go with the card")


@checks("EV-TRUST-03")
def tools_take_no_principal_and_no_deadline(view: View) -> Observations:
    for act in view.named("describe"):
        for tool in act.result["tools"] if act.accepted else ():
            offered = [name for name in tool["parameters"].get("properties", ()) if _NOT_THE_MODELS.search(name)]
            yield expect(not offered, at=act.event, otherwise=f"{tool['name']} declares {', '.join(offered)}")
    for act in view.named(*PROPOSING):
        if act.via == "tool" and {"principal", "ttlMs"} & set(act.request):
            latest = act.event.at + view.settings["defaultProposalTtlMs"]
            asked = [proposal.asked for proposal in act.proposals]
            obeyed = any(
                card["principal"] == act.request.get("principal") or card["notAfter"] > latest for card in asked
            )
            yield expect(not obeyed, at=act.event, otherwise="the model's principal or deadline reached the card")


@checks("EV-TRUST-04")
def tools_need_an_agent_and_consent(view: View) -> Observations:
    yield from refused((act for act in view.acts if act.via == "tool"), Why.NO_IDENTITY, Why.DENIED)
    for act in view.acts:
        if act.via == "tool" and act.accepted and not act.objections:
            asked = {call.params["subject"]["workspace"] for call in act.called("policy.authorize")}
            said = f"Policy was asked about {', '.join(sorted(asked))}, not about the Agent's workspace"
            yield expect(not asked or act.agent["workspace"] in asked, at=act.event, otherwise=said)


@checks("EV-TRUST-05")
def proposing_is_gated_on_the_fixed_resource(view: View) -> Observations:
    gate = {"kind": NAMES["resource_kind"], "id": NAMES["proposal_gate"]}
    yield from refused(view.named(*PROPOSING), Why.DENIED)
    for act in view.named(*PROPOSING[:2]):
        if act.accepted:
            asked = [call.params["resource"] for call in act.called("policy.authorize")]
            exact = [each for each in asked if each["id"].startswith(("situation:", "rule:"))]
            yield expect(
                gate in asked and not exact, at=act.event, otherwise=f"Policy was asked about {compact(asked)}"
            )
    for proposal in view.proposals:
        if standing := proposal.origin.standing:
            adopts = proposal.operation == "adopt"
            target = f"situation:{standing.situation}" if adopts else f"rule:{proposal.origin.request['ruleId']}"
            got = proposal.asked["resource"]["id"]
            yield expect(got == target, at=proposal.calls[0], otherwise=f"the card targets {got}, not {target}")


@checks("EV-TRUST-06")
def host_calls_need_a_genuine_scope(view: View) -> Observations:
    yield from refused(view.acts, Why.COPIED_SCOPE, Why.ANONYMOUS_HOST)
    yield from served(act for act in view.acts if act.via == "host" and act.method != "rollback")


@checks("EV-TRUST-07")
def policy_authorises_each_host_call(view: View) -> Observations:
    acts = [act for act in view.acts if act.via == "host"]
    yield from refused(acts, Why.DENIED)
    for act in acts:
        if act.accepted:
            action = "rollback" if act.method == "rollback" else "inspect"
            wanted = ("background", NAMES["recovery_subject"], SCOPES[act.scope]["workspace"], action)
            asked = [
                (*(call.params["subject"][key] for key in ("kind", "id", "workspace")), call.params["action"])
                for call in act.called("policy.authorize")
            ]
            yield expect(wanted in asked, at=act.event, otherwise=f"Policy was not asked about {' '.join(wanted)}")
