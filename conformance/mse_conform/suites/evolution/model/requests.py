"""The grounds on which a request has to be refused, and the cases in which it may be."""

from mse_conform.suites.evolution.model.records import Act, Standing, Why
from mse_conform.suites.evolution.model.state import State
from mse_conform.suites.evolution.model.terms import LIMITS, NAMES, OTHER_OWNER, OWNER, size, tidy


def weigh_caller(state: State, act: Act) -> None:
    facts, agent, request = act.event.facts, act.agent, act.request
    if state.closed and act.method not in ("start", "close", "describe"):
        act.objections[Why.CLOSED] = "disposed"
    if agent and not (agent.get("workspace", "").startswith("/") and "preset" in agent):
        act.objections[Why.NO_IDENTITY] = "missing-identity"
    if facts.get("deny"):
        act.objections[Why.DENIED] = "forbidden"
    if any(call.error for call in act.called("policy.authorize")):
        act.objections[Why.DENIED] = None
    if isinstance(request.get("scope"), dict) and request["scope"].get("token", "genuine") != "genuine":
        act.objections[Why.COPIED_SCOPE] = "invalid-input"
    if act.via == "host" and not {"principal", "operationId"} <= set(request):
        act.objections[Why.ANONYMOUS_HOST] = "invalid-input"
    if facts.get("smuggled"):
        act.open_ended = True
        if act.via == "tool":  # The public tools drop an argument that they do not declare.
            act.objections[Why.EXTRA_FIELD] = None
        elif act.method != "propose":
            act.objections[Why.EXTRA_FIELD] = "invalid-input"
    act.open_ended |= "edge" in facts
    if facts.get("edge") == "over" and "guidanceVersion" not in request:  # The public service ignores a false one.
        act.objections[Why.OVERSIZE] = None
    act.blind = state.evidence[act.scope].blind


def review(state: State, act: Act) -> None:
    act.standings = state.standings(act.scope)


def audit(state: State, act: Act) -> None:
    act.rule = state.rules.get((act.scope, act.request["ruleId"]))
    act.standing = act.rule and state.standing_under(act.rule)
    act.open_ended |= act.rule is None


def propose(state: State, act: Act) -> None:
    request, evidence = act.request, state.evidence[act.scope]
    act.operation = request["operation"]
    _weigh_owner(state, act)
    if act.operation == "adopt":
        standing = act.standing = state.standing(act.scope, request["situation"])
        _weigh_guidance(state, act)
        act.open_ended |= state.crowded(act.scope)
        if not act.blind and not (standing.kind == "adopt" and standing.candidate):
            act.objections[Why.NO_ADOPT_CANDIDATE] = None if act.via == "tool" else "invalid-input"
    elif _weigh_rule(state, act, gone="not-found", stale="invalid-input") and act.standing:
        act.open_ended |= act.standing.candidate is None
        if not act.blind and act.standing.candidate is False:
            act.objections[Why.NO_RETIRE_CANDIDATE] = "invalid-input"
    _weigh_evidence(state, act)
    said = request.get("guidance") if act.operation == "adopt" else request["reason"]
    _identify(state, act, act.operation, act.standing, said, evidence.shown)
    first = act.earlier or act
    act.open_ended |= (first.principal, first.request.get("ttlMs")) != (act.principal, request.get("ttlMs"))
    _weigh_liberties(state, act)
    if act.via == "tool":
        uses = state.tool_uses[act.agent["instance"], act.method]
        if sum(use.accepted for use in uses) >= LIMITS["proposals_per_agent_max"]:
            act.objections[Why.QUOTA] = None
        act.history = list(uses)
        uses.append(act)


def analyse(state: State, act: Act) -> None:
    _weigh_analyst(state, act)
    act.standings, act.watermark = state.standings(act.scope), state.evidence[act.scope].shown
    act.identity = ("review", act.scope, _occurrence(act))
    act.earlier = state.firsts.get(act.identity)
    first = act.earlier or act
    act.open_ended |= (first.watermark, first.standings) != (act.watermark, act.standings)
    if act.accepted and (found := act.result.get("candidate")):
        act.standing = state.standing(act.scope, found["situation"])
        state.firsts.setdefault(act.identity, act)
        state.reviews.setdefault(found["reviewToken"], act)


def suggest(state: State, act: Act) -> None:
    act.operation, token = "adopt", act.request["reviewToken"]
    _weigh_analyst(state, act)
    _weigh_guidance(state, act)
    frozen = state.reviews.get(token)
    foreign = frozen is None or frozen.identity != ("review", act.scope, _occurrence(act))
    if foreign and Why.NOT_ANALYST not in act.objections:
        act.objections[Why.BAD_TOKEN] = "invalid-input" if " " in token else "not-found"
    if frozen is None or frozen.standing is None:
        return
    standing = act.standing = state.standing(act.scope, frozen.standing.situation)
    if standing != frozen.standing and not act.blind and frozen.scope == act.scope:
        act.objections[Why.MOVED_WINDOW] = None
    _weigh_evidence(state, act)
    act.open_ended |= frozen.watermark != state.evidence[act.scope].shown
    _identify(state, act, "analyst", standing.situation, standing.window)
    _weigh_liberties(state, act)


def undo(state: State, act: Act) -> None:
    act.operation = "owner-undo"
    _weigh_owner(state, act)
    target = (act.request["ruleId"], act.request["expectedVersion"])
    _identify(state, act, "undo", act.principal, act.request["operationId"])
    if act.earlier and (act.earlier.request["ruleId"], act.earlier.request["expectedVersion"]) == target:
        act.rule, act.standing = act.earlier.rule, act.earlier.standing
    elif act.earlier:
        act.objections[Why.REUSED_KEY] = "idempotency-conflict" if (act.scope, target[0]) in state.rules else None
        act.rule = state.rules.get((act.scope, target[0]))
    elif _weigh_rule(state, act, gone="not-found", stale="invalid-input"):
        approvers = {card.asked["principal"] for card in state.adoptions.get(target[0], ())} or {OWNER}
        act.open_ended |= len(approvers) > 1
        if act.principal and act.principal not in approvers:
            act.objections[Why.OTHER_OWNER] = "forbidden"
        _weigh_liberties(state, act)


def rollback(state: State, act: Act) -> None:
    if not state.settings["autonomousRollback"]:
        act.objections[Why.SWITCHED_OFF] = "forbidden"
    act.identity = ("rollback", act.scope, act.request["ruleId"], act.request["expectedVersion"])
    act.earlier = state.firsts.get(act.identity)
    if act.earlier is None and _weigh_rule(state, act, gone="invalid-state", stale="version-conflict"):
        act.open_ended |= act.blind
        if act.standing and not act.standing.regressed and not act.blind:
            act.objections[Why.NO_REGRESSION] = "invalid-state"
    if act.via == "tool":
        uses = state.tool_uses[act.agent["instance"], act.method]
        # A host may turn these away before the tool sees them.
        reached = [use for use in uses if not {Why.NO_IDENTITY, Why.DENIED, Why.EXTRA_FIELD} & set(use.objections)]
        act.open_ended |= len(uses) >= LIMITS["rollbacks_per_agent_max"]
        if len(reached) >= LIMITS["rollbacks_per_agent_max"]:
            act.objections[Why.QUOTA] = None
        uses.append(act)
    if act.earlier is None and (act.accepted or (act.rival and act.rival.result)):
        state.firsts[act.identity] = act
        state.tally["autonomousRollbacks"] += 1


def _occurrence(act: Act) -> str:
    return str(act.agent.get("execution", {}).get("occurrenceId"))


def _identify(state: State, act: Act, *identity: str | int | Standing | tuple[object, ...] | None) -> None:
    act.identity = (act.scope, *identity)
    act.earlier = state.firsts.get(act.identity)
    unseen = [other for other in state.cut_short if other.identity == act.identity]
    act.open_ended |= any((other.principal, other.request) != (act.principal, act.request) for other in unseen)


def _weigh_liberties(state: State, act: Act) -> None:
    if not act.owed or act.standing is None:
        return
    keys = {call.params["idempotencyKey"] for call in act.called("policy.recoverOrCreateProposal")}
    new_card, guidance = bool(keys - set(state.proposals)), act.request.get("guidance", "")
    if act.earlier is None and not new_card:
        origins = [*(card.origin for card in state.proposals.values() if not card.reports), *state.cut_short]
        if any(other.place == act.place for other in origins):
            act.liberty = "it opened no card while the situation had another"
        elif guidance != tidy(guidance):
            act.liberty = "it refused guidance that only needed trimming"
    elif act.earlier and act.method == "propose" and (new_card or not act.accepted):
        cards = [card for card in state.proposals.values() if card.origin is act.earlier]
        if any(card.card is None for card in cards):  # Policy abandoned it, and the public service then forgets it.
            act.open_ended = True
        elif any(card.status(act.event.at) in ("rejected", "expired") or card.reports for card in cards):
            act.liberty = "a request whose proposal had ended did not return that proposal"
    act.open_ended |= act.liberty is not None


def _weigh_owner(state: State, act: Act) -> None:
    route = act.event.facts.get("route")
    named = act.request.get("principal") if (act.via, act.method) == ("service", "propose") else None
    if "delivery" not in state.ports:
        act.principal = named
    elif route != "none":
        act.principal = OTHER_OWNER if route == "other-owner" else OWNER
        if route == "other-workspace":
            act.objections[Why.FOREIGN_ROUTE] = "invalid-input"
        if named not in (None, act.principal):
            act.objections[Why.WRONG_PRINCIPAL] = "invalid-input"
    if act.principal is None:
        act.objections[Why.NO_OWNER] = None if "delivery" in state.ports else "missing-identity"


def _weigh_analyst(state: State, act: Act) -> None:
    context = act.agent.get("execution", {})
    if (context.get("mode"), context.get("automationId")) != ("production", NAMES["analyst_automation"]):
        act.objections[Why.NOT_ANALYST] = "forbidden"
    _weigh_owner(state, act)


def _weigh_guidance(state: State, act: Act) -> None:
    guidance, limit = act.request["guidance"], state.settings["maxRuleGuidanceBytes"]
    act.open_ended |= size(guidance) > limit
    if size(tidy(guidance)) > limit:
        act.objections[Why.LONG_GUIDANCE] = "invalid-input"


def _weigh_rule(state: State, act: Act, *, gone: str, stale: str) -> bool:
    """Whether the request names an active rule of its scope, at its version."""
    rule = act.rule = next((rule for rule in state.rules.values() if rule.id == act.request["ruleId"]), None)
    act.standing = rule and state.standing_under(rule)
    if rule is None or rule.scope != act.scope:
        act.objections[Why.WRONG_RULE] = "not-found"
    elif not rule.active or rule.version != act.request["expectedVersion"]:
        act.objections[Why.WRONG_RULE] = stale if rule.active else gone
    return Why.WRONG_RULE not in act.objections


def _weigh_evidence(state: State, act: Act) -> None:
    evidence = state.evidence[act.scope]
    act.watermark = evidence.watermark
    act.open_ended |= act.blind or evidence.stored != evidence.watermark
    if act.blind:
        return
    if act.standing and evidence.revised(act.standing.window):
        act.objections[Why.REVISED] = "forbidden"
    elif evidence.shown != evidence.watermark:
        act.objections[Why.BEHIND] = "forbidden"
