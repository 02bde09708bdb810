"""Following cards, the changes to the rules, and which card explains which change."""

from collections.abc import Iterator

from mse_conform.runner.trace import Exchange
from mse_conform.suites.evolution.model.records import Act, Bar, Change, Occasion, Proposal, Report, Rule, Why, Window
from mse_conform.suites.evolution.model.state import State
from mse_conform.suites.evolution.model.terms import tidy
from mse_ref.spec import Json


def follow_cards(state: State, act: Act) -> None:
    calls = act.called("policy.recoverOrCreateProposal")
    for call in calls:
        key = call.params["idempotencyKey"]
        if key not in state.proposals:
            origin = _origin(state, act, call)
            state.proposals[key] = Proposal(origin)
            act.proposals.append(state.proposals[key])
            if origin.identity:
                state.firsts.setdefault(origin.identity, origin)
        state.proposals[key].calls.append(call)
        state.proposals[key].card = state.proposals[key].card or call.facts.get("card")
    if act.operation and act.faulted and not calls:
        state.cut_short.append(act)


def _origin(state: State, act: Act, call: Exchange) -> Act:
    """The request behind a new key. One that a fault cut short may have stored its intent unseen."""

    def fit(earlier: Act) -> tuple[bool, ...]:
        deadline = earlier.event.at + (earlier.request.get("ttlMs") or state.settings["defaultProposalTtlMs"])
        words = next(iter(earlier.request.get("guidance", "").split()), None) or earlier.request.get("ruleId", "")
        fenced = bool(earlier.fences)
        same = words in call.params["diff"] and call.params["action"].endswith(earlier.operation)
        return same, call.params["notAfter"] == deadline, call.params["principal"] == earlier.principal, fenced

    possible = [other for other in state.cut_short if not act.operation or other.identity == act.identity]
    # On a tie the earliest wins, since a later request would only have found its intent.
    origin = max([*possible, act] if act.operation else possible, key=fit, default=act)
    if origin is not act:
        state.cut_short.remove(origin)
    return origin


def by_card(state: State, card: str | None) -> Proposal | None:
    return next((proposal for proposal in state.proposals.values() if card and proposal.card == card), None)


def decide(state: State, act: Act) -> None:
    if proposal := by_card(state, act.request["card"]):
        proposal.decision, proposal.tamper = act.request["decision"], act.request["tamper"]


def rewrite(state: State, act: Act) -> None:
    if (proposal := by_card(state, act.request["policyProposalId"])) and act.accepted:
        proposal.rewrite = act.request["change"]
        proposal.troubled = True


def follow_rules(state: State, act: Act) -> Iterator[Occasion]:
    """Read the probes, and say for each open card what could have become of it."""
    weighed = {proposal: _bars(state, proposal) for proposal in state.proposals.values() if proposal.card}
    sound = {proposal for proposal, bars in weighed.items() if _is_sound(state, proposal, bars)}
    unreported = [proposal for proposal in weighed if not proposal.reports]
    unchanged = {proposal: bars for proposal, bars in weighed.items() if not proposal.change}
    for proposal in (each for each in weighed if each.is_open):
        proposal.troubled |= proposal not in sound
        if act.met_an_outage:
            proposal.outage = proposal.outage or act
    _read_probes(state, act)
    _read_reports(state, act)
    for change in act.changes:
        _explain(state, change, unchanged)
    for proposal in unreported if act.changes else ():  # Another card may have won in this very pass.
        proposal.troubled |= not proposal.change and Bar.OVERTAKEN in _bars(state, proposal)
    for proposal, bars in unchanged.items():
        applied = act in proposal.claimed or proposal.change is not None
        looked_at = act.method == "reconcileProposals" or proposal.card in act.polled
        if applied or (looked_at and proposal in unreported):
            yield Occasion(act, proposal, bars, proposal in sound and _known_before(proposal, act), applied)


def _known_before(proposal: Proposal, act: Act) -> bool:
    return any(call.result is not None and call.began < act.event.began for call in proposal.calls)


def _bars(state: State, proposal: Proposal) -> frozenset[Bar]:
    origin, standing = proposal.origin, proposal.origin.standing
    if proposal.operation == "adopt":
        newest = standing and state.newest(origin.scope, standing.situation)
        overtaken = bool(newest and newest.active)
    else:
        current = origin.rule and state.rules.get((origin.rule.scope, origin.rule.id))
        overtaken = not (current and current.active)
    window = standing.window if standing else Window()
    found = {
        Bar.UNAPPROVED: proposal.decision != "approved",
        Bar.TAMPERED: proposal.tamper is not None,
        Bar.REWRITTEN: proposal.rewrite is not None,
        Bar.REVISED: proposal.on_evidence and state.evidence[origin.scope].revised(window),
        Bar.OVERTAKEN: overtaken,
        Bar.MISDIRECTED: Why.WRONG_RULE in origin.objections,
        Bar.ENDED: any(report.status != "applied" for report in proposal.reports),
    }
    return frozenset(bar for bar, holds in found.items() if holds)


def _is_sound(state: State, proposal: Proposal, bars: frozenset[Bar]) -> bool:
    origin, evidence = proposal.origin, state.evidence[proposal.origin.scope]
    if bars - {Bar.UNAPPROVED} or origin.objections or origin.standing is None:
        return False
    if proposal.operation == "owner-undo":
        return True
    same_rule = state.newest(origin.scope, origin.standing.situation) == origin.standing.rule
    return same_rule and not evidence.blind and origin.watermark == evidence.watermark == evidence.stored


def _read_probes(state: State, act: Act) -> None:
    for probe in act.probes:
        if probe.method != "listRules" or probe.error:
            continue
        scope = probe.facts["scope"]
        listed = {(scope, row["id"]): rule_from(scope, row) for row in probe.result}
        for key in {**{key: None for key in state.rules if key[0] == scope}, **listed}:
            if state.rules.get(key) != listed.get(key):
                act.changes.append(
                    Change(act, state.rules.pop(key, None), listed.get(key), state.evidence[scope].watermark)
                )
        state.rules |= listed


def rule_from(scope: str, row: Json) -> Rule:
    about = (row[key] for key in ("id", "situation", "guidance", "status", "version", "generation"))
    return Rule._make(
        (scope, *about, (row["baselineFailures"], row["baselineTotal"]), row["adoptedAt"], row["updatedAt"])
    )


def _read_reports(state: State, act: Act) -> None:
    told = [(event, row.get("policyProposalId"), row["status"]) for event, row in act.endings]
    for call in act.called("delivery.publish"):
        receipt = call.params["message"]["presentation"]
        told.append((call, receipt["policyProposalId"], receipt["applicationStatus"]))
    for exchange, card, status in told:
        if status != "pending" and (proposal := by_card(state, card)):
            proposal.reports.append(Report(act, exchange, "applied" if status == "approved" else status))


def _explain(state: State, change: Change, weighed: dict[Proposal, frozenset[Bar]]) -> None:
    rule, act = change.after, change.act
    needs_no_card = act.method == "rollback" or change.before in act.justified
    takes_a_card = not needs_no_card if change.retires else change.before is None
    if rule is None or not takes_a_card:
        return

    def shows(origin: Act) -> bool:
        if change.retires:
            return origin.operation in ("retire", "owner-undo") and origin.request["ruleId"] == rule.id
        return (origin.operation, origin.place) == ("adopt", rule.place)

    def rank(proposal: Proposal) -> tuple[bool, bool, int]:
        reworded = not change.retires and tidy(rule.guidance) not in wordings(proposal.origin)
        return reworded, not proposal.claimed, len(weighed[proposal])

    fitting = [proposal for proposal in weighed if shows(proposal.origin)]
    best = min(map(rank, fitting), default=None)
    change.cards = [proposal for proposal in fitting if rank(proposal) == best]
    for proposal in change.cards:
        proposal.change = change
    if change.before is None:
        state.adoptions[rule.id] = change.cards


def wordings(act: Act) -> list[str]:
    """The guidance of a request, and of its rival in a race. Each may also be put on one line."""
    rival = act.rival.params.get("arguments") or act.rival.params["request"] if act.rival else {}
    texts = [tidy(request["guidance"]) for request in (act.request, rival) if "guidance" in request]
    return [*texts, *(" ".join(text.split()) for text in texts)]
