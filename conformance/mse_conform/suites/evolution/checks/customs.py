"""What only the public implementation does. A subject that differs gets a warning."""

from fractions import Fraction
from itertools import pairwise

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.candidates import readings
from mse_conform.suites.evolution.checks.cards import shows
from mse_conform.suites.evolution.checks.injection import injections
from mse_conform.suites.evolution.checks.operations import counts_agree
from mse_conform.suites.evolution.checks.patterns import PROPOSING, Observations, candidates_in, refused
from mse_conform.suites.evolution.model.evidence import status_of
from mse_conform.suites.evolution.model.records import Bar, Standing, Why, Window
from mse_conform.suites.evolution.model.terms import (
    LIMITS,
    NAMES,
    SPEC,
    analyst_identity,
    digest,
    receipt_digest,
    scope_key,
    size,
)
from mse_conform.suites.evolution.model.view import View
from mse_ref.spec import Json

checks = Checks()

_QUESTIONS = {
    "recordEpisode": ("append", "situation:"),
    "candidates": ("inspect", "candidates"),
    "listRules": ("inspect", "rules"),
    "reviewSupervisedGrowthAdoption": ("inspect", "analyst-adoption"),
    **dict.fromkeys(PROPOSING, ("propose", NAMES["proposal_gate"])),
}
_REASONS = {
    "missing": "missing-proposal",
    "proposalId": "proposal-id-mismatch",
    "diffHash": "diff-mismatch",
    "expiresAt": "expiry-mismatch",
    "status": "not-terminal",
    "decidedBy": "decision-actor-mismatch",
}


@checks("EV-IMPL-01")
def revisions_are_applied_in_order(view: View) -> Observations:
    acts = view.named("projectEvaluationOutcome")
    yield from refused(acts, Why.ODD_RECEIPT)
    for act in acts:
        in_doubt = any((act.faulted, act.blind, act.rule, set(act.objections) - {Why.UNKNOWN}))
        if act.replaced and act.vote and not in_doubt:
            votes = status_of(act) in ("achieved", "not-achieved")
            replaced = act.accepted and act.result.get("evidenceRef", act.vote.reference) == act.vote.reference
            done = replaced if votes else act.gained("qualityEligibleEpisodes") == -1
            yield expect(done, at=act.event, otherwise="the task's earlier vote still stands")
        if act.via == "feed" and act.accepted and not act.rival and not act.blind:
            status = "replayed" if act.earlier else "applied"
            yield expect(act.result["status"] == status, at=act.event, otherwise=f"the status is not {status}")


@checks("EV-IMPL-02")
def new_evidence_closes_outdated_cards(view: View) -> Observations:
    yield from refused(view.named(*PROPOSING), Why.BEHIND)
    for proposal in view.proposals:
        if (act := proposal.outdated) and proposal.was_open:
            yield expect(act.gained("conflictedProposals") > 0, at=act.event, otherwise=f"{proposal.card} stays open")
    for change in view.changes:
        if change.cards and all(card.operation != "owner-undo" for card in change.cards):
            moved = all(card.origin.watermark != change.watermark for card in change.cards)
            yield expect(not moved, at=change.act.event, otherwise="a card was applied after the watermark had moved")


@checks("EV-IMPL-03")
def revised_evidence_retires_its_rule(view: View) -> Observations:
    for act in view.named("projectEvaluationOutcome"):
        for rule in () if act.blind else act.justified:
            retired = any(change.before == rule and change.retires for change in act.changes)
            yield expect(retired, at=act.event, otherwise=f"{rule.id} stays, although its evidence was revised")


@checks("EV-IMPL-04")
def only_the_approver_undoes(view: View) -> Observations:
    return refused(view.acts, Why.OTHER_OWNER)


@checks("EV-IMPL-05")
def odd_proofs_do_not_vote(view: View) -> Observations:
    return refused(view.acts, Why.ODD_PROOF, Why.UNEXPOSED)


@checks("EV-IMPL-06")
def writes_are_done_inside_the_fence(view: View) -> Observations:
    for act in view.acts:
        if act.fences and act.event.answered:
            left = len(act.called("evaluation.leaveFence")) >= len(act.fences)
            yield expect(left, at=act.fences[-1], otherwise="the fence was never left")
    for act, proposal, _, _, applied in (each for each in view.occasions if each.is_due):
        killed = any(call.facts.get("fault") == "crash" for call in act.called("evaluation.leaveFence"))
        alone = len(act.called("policy.getProposal")) == 1 == sum(each.act is act for each in view.occasions)
        if killed and alone and not proposal.untidy:
            yield expect(applied, at=act.event, otherwise="the fence was left before the change was stored")


@checks("EV-IMPL-07")
def one_failure_does_not_spread(view: View) -> Observations:
    for proposal in view.proposals:
        explained = any((proposal.troubled, proposal.untidy, proposal.change))
        if proposal.outage and proposal.reports and not explained:
            refused_entry = any(call.result for call in proposal.outage.called("evaluation.enterFence"))
            kept = proposal.reports[0].status != "conflicted" or refused_entry
            yield expect(kept, at=proposal.outage.event, otherwise=f"an outage made {proposal.card} conflicted")
    for act, _ in injections(view):
        if act.method == "sessionStart" and act.objections.get(Why.DENIED) and act.event.answered:
            yield expect(act.accepted or Why.CLOSED in act.objections, at=act.event, otherwise="the start failed")
    last = {each.proposal: each for each in view.occasions}
    for act, proposal, _, _, applied in (each for each in last.values() if each.is_due):
        if view.named("finish") and not proposal.reports:
            yield expect(applied, at=act.event, otherwise=f"{proposal.card} never got its turn")


@checks("EV-IMPL-08")
def refusals_have_the_usual_codes(view: View) -> Observations:
    for act in view.acts:
        replayed = act.earlier and act.operation and not act.event.error and Why.REUSED_KEY not in act.objections
        if len(act.objections) != 1 or act.faulted or replayed:
            continue
        ((why, code),) = act.objections.items()
        if code and act.method != "sessionStart":
            said = f"{act.event.method} gave {act.event.code or 'no error'}, not {code}, when {why}"
            cause = f"{act.event.code} is given where another code is usual" if act.event.code else ""
            yield expect(act.event.code == code, at=act.event, otherwise=said, cause=cause)


@checks("EV-IMPL-09")
def digests_are_the_usual_ones(view: View) -> Observations:
    for act, standing, found in readings(view):
        if found and (wanted := _window_digest(view, act.scope, standing)):
            yield expect(found["evidenceDigest"] == wanted, at=act.event, otherwise=f"the digest is not {wanted}")
    for act in view.named("rollback"):
        first = act.served and not act.earlier
        if first and act.standing and (wanted := _window_digest(view, act.scope, act.standing)):
            right = act.result["evidence"]["digest"] == wanted
            yield expect(right, at=act.event, otherwise=f"the rollback's digest is not {wanted}")
    for proposal in view.proposals:
        origin, key = proposal.origin, proposal.asked["idempotencyKey"]
        if origin.method == "requestOwnerUndo":
            parts = [NAMES["undo_key_tag"], scope_key(origin.scope), origin.principal, origin.request["operationId"]]
            wanted = f"evolution-owner-undo:{digest(parts)}"
            yield expect(key == wanted, at=proposal.calls[0], otherwise=f"the key is not {wanted}")
        frozen = view.state.reviews.get(origin.request.get("reviewToken", ""))
        if frozen and not origin.objections:
            about = (frozen.result["candidate"][name] for name in ("situation", "evidenceDigest", "evidenceTotal"))
            wanted, rule_id = analyst_identity(origin.scope, *about)
            said = f"key and rule id are not {wanted} and {rule_id}"
            yield expect(key == wanted and shows(proposal, rule_id), at=proposal.calls[0], otherwise=said)
    for call in (call for act in view.acts for call in act.called("delivery.publish")):
        message = call.params["message"]
        right = message["presentation"]["receiptDigest"] == receipt_digest(message)
        yield expect(right, at=call, otherwise=f"the receipt's digest is not {receipt_digest(message)}")


def _window_digest(view: View, scope: str, standing: Standing) -> str | None:
    rows = []
    for vote in standing.window:
        if "id" not in (episode := view.state.episodes.get(vote.reference, {})):
            return None
        told = ("situation", "outcome", "detail", "source", "trust", "evidenceKind", "evidenceRef")
        row = {"episodeId": episode["id"], "scopeKey": scope_key(scope), **{key: episode.get(key) for key in told}}
        row |= {"learningEligible": 1, **{key: episode.get(key) for key in ("ruleId", "guidanceVersion", "occurredAt")}}
        task = {"taskSubjectKind": vote.subject[0], "taskSubjectRef": vote.subject[1], "taskVersion": vote.version}
        rows.append(row | task | {"taskDigest": episode["taskDigest"]})
    return digest(rows)


@checks("EV-IMPL-10")
def candidates_come_in_the_usual_order(view: View) -> Observations:
    for act in view.named("candidates"):
        if len(names := [found["situation"] for found in candidates_in(act)]) > 1:
            yield expect(names == sorted(names), at=act.event, otherwise=f"the order is {names}")
    for act, standing, found in readings(view):
        if found:
            full = len(found["evidence"]) == min(found["total"], view.settings["maxEvidenceSamples"])
            yield expect(full, at=act.event, otherwise="the sample is shorter than maxEvidenceSamples allows")
        if standing.at_threshold:
            yield expect(found, at=act.event, otherwise=f"{standing.situation!r} is at the threshold, and not listed")
    for act in view.named("reviewSupervisedGrowthAdoption"):
        open_to_it = [each for each in act.standings if each.candidate is not False]
        if act.standing and act.owed and not act.blind and len(open_to_it) <= view.settings["maxCandidates"]:
            windows = [each.window for each in open_to_it if each.kind == "adopt"]
            best = _urgency(act.standing.window) == max(map(_urgency, windows), default=None)
            yield expect(best, at=act.event, otherwise=f"{act.standing.situation!r} is not the most pressing candidate")


def _urgency(window: Window) -> tuple[Fraction, int, int]:
    return Fraction(window.failures, len(window) or 1), window.failures, len(window)


@checks("EV-IMPL-11")
def bounds_are_the_usual_ones(view: View) -> Observations:
    yield from refused(view.acts, Why.OVERSIZE)
    for act in view.acts:
        if act.event.facts.get("edge") == "at" and not act.objections and not act.blind:
            allowed = act.standing is None or (act.standing.candidate and not act.earlier)
            yield expect(act.accepted or not allowed, at=act.event, otherwise="a value at its limit was refused")
        polls = [call for call in act.called("policy.getProposal") if act.method == "wait"]
        for earlier, later in pairwise(sorted({call.at for call in polls})):
            gap = later - earlier
            yield expect(
                gap == view.settings["reconcileIntervalMs"], at=act.event, otherwise=f"passes are {gap} ms apart"
            )
    for act in view.trials:
        if set(act.event.facts.get("own_settings", ())) - {"databasePath"}:
            valid = SPEC.schemas.is_valid("settings", act.request["settings"])
            yield expect(
                act.accepted == valid, at=act.event, otherwise=f"it {'refused' if valid else 'took'} the settings"
            )
    for proposal in view.proposals:
        length = size(proposal.asked["summary"])
        yield expect(
            length <= LIMITS["summary_bytes_max"], at=proposal.calls[0], otherwise=f"a summary of {length} bytes"
        )


@checks("EV-IMPL-12")
def health_counts_projections(view: View) -> Observations:
    return counts_agree(view, published=False)


@checks("EV-IMPL-13")
def bad_databases_are_left_alone(view: View) -> Observations:
    for act in view.trials:
        if damage := act.event.facts.get("damage"):
            yield expect(not act.accepted, at=act.event, otherwise=f"it loaded on a database that is {damage}")
            yield expect(act.event.facts["untouched"], at=act.event, otherwise="it changed the file")
            if damage == "newer":
                yield expect(
                    act.event.code == "schema-too-new", at=act.event, otherwise="the code is not schema-too-new"
                )
        elif not act.request["settings"]["databasePath"].startswith(("/", ":")) and act.request["home"].startswith("/"):
            yield expect(act.event.code == "invalid-path", at=act.event, otherwise="the code is not invalid-path")


@checks("EV-IMPL-14")
def invalid_cards_conflict(view: View) -> Observations:
    for act, proposal, bars, _, _ in view.occasions:
        if Bar.TAMPERED in bars and act.method == "reconcileProposals" and act.owed and not proposal.outdated:
            row: Json = next((row for _, row in act.endings if row["policyProposalId"] == proposal.card), {})
            reason = _REASONS.get(str(proposal.tamper), f"{proposal.tamper}-mismatch")
            right = row.get("status") == "conflicted" and (row.get("conflict", reason) == reason or proposal.rewrite)
            said = f"{proposal.card} did not conflict for {reason}"
            yield expect(right or proposal.card not in act.polled, at=act.event, otherwise=said)


@checks("EV-IMPL-15")
def injection_asks_policy_and_spares_a_place(view: View) -> Observations:
    most = view.settings["maxInjectedRules"]
    for act, injection in injections(view):
        if Why.DENIED in act.objections and injection.due:
            yield expect(not injection.given, at=act.event, otherwise="guidance was injected although Policy denied it")
        if injection.mode == "foreground" and injection.given and most > 1:
            spared = len({*injection.had, *injection.given}) <= most - LIMITS["spare_slots"]
            yield expect(spared, at=act.event, otherwise="no place was left for a late automation rule")


@checks("EV-IMPL-16")
def policy_is_asked_the_usual_questions(view: View) -> Observations:
    for act in view.named(*_QUESTIONS):
        if act.accepted:
            action, resource = _QUESTIONS[act.method]
            calls = [call.params for call in act.called("policy.authorize")]
            asked = any(each["action"] == action and each["resource"]["id"].startswith(resource) for each in calls)
            yield expect(asked, at=act.event, otherwise=f"Policy was not asked about {action} on {resource}")
            presets = {each["subject"]["id"] for each in calls if each["subject"]["kind"] == "agent"}
            said = f"Policy was asked about {', '.join(sorted(presets))}, not about the Agent's preset"
            yield expect(presets <= {act.agent.get("preset")}, at=act.event, otherwise=said)


@checks("EV-IMPL-17")
def requests_are_served_as_usual(view: View) -> Observations:
    for act in view.named(*PROPOSING):
        yield expect(act.liberty is None, at=act.event, otherwise=str(act.liberty))
