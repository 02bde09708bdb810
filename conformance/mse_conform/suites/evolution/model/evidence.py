"""Following episodes, votes and exposures."""

from mse_conform.suites.evolution.model.records import Act, Injection, Rule, Vote, Why
from mse_conform.suites.evolution.model.state import State
from mse_conform.suites.evolution.model.terms import SPEC
from mse_ref.spec import Json

_FLAWS: dict[str | None, tuple[Why, str]] = {
    "untrusted": (Why.UNTRUSTED, "not-found"),
    "unversioned": (Why.UNVERSIONED, "forbidden"),
    "verification": (Why.VERIFICATION, "forbidden"),
    "stated-outcome": (Why.EXTRA_FIELD, "invalid-input"),
    "contradiction": (Why.CONTRADICTION, "idempotency-conflict"),
    **dict.fromkeys(("other-scope", "digest"), (Why.ODD_RECEIPT, "forbidden")),
    **dict.fromkeys(("older-version", "older-watermark"), (Why.ODD_RECEIPT, "version-conflict")),
    **dict.fromkeys(("no-proof", "invalid-proof", "other-run", "other-scope-run"), (Why.UNPROVED, "forbidden")),
    **dict.fromkeys(("other-situation", "other-time", "other-status", "host-run"), (Why.ODD_PROOF, "forbidden")),
}


def vote_of(receipt: Json, rule_id: str | None = None) -> Vote:
    task, judged = receipt["projection"], receipt.get("objective") or receipt["verification"]
    subject, failed = (task["subjectKind"], task["subjectRef"]), judged["status"] == "not-achieved"
    about = (task.get("version", 0), receipt["situation"], judged["outcomeId"], failed, judged["occurredAt"])
    return Vote(subject, *about, rule_id)


def status_of(act: Act) -> str:
    return str(act.event.facts["receipt"].get("objective", {}).get("status"))


def evaluated(state: State, act: Act) -> None:
    told = act.request
    evidence = state.evidence[told["scope"]]
    evidence.truth[tuple(told["subject"])] = told["version"]
    evidence.watermark += 1
    evidence.situations.add(told["situation"])


def project(state: State, act: Act) -> None:
    facts, evidence = act.event.facts, state.evidence[act.scope]
    receipt, run, flaw = facts["receipt"], facts["run"] or {}, facts["flaw"]
    vote = act.vote = vote_of(receipt, run.get("ruleId"))
    votes, known = receipt["projection"]["disposition"] == "upsert", evidence.has_taken(vote)
    evidence.situations.add(vote.situation)
    # A subject that kept the task's first vote has nothing stored that a later revision could contradict.
    stored = known and not evidence.blind
    if flaw in _FLAWS and (flaw != "contradiction" or stored):
        act.objections[_FLAWS[flaw][0]] = _FLAWS[flaw][1] if votes else None
    if facts["run"] is not None and votes:
        _weigh_run(state, act, run, vote)
    if status_of(act) == "unknown" and act.via != "feed":
        act.objections[Why.UNKNOWN] = "forbidden"
    if known and not flaw:
        act.earlier = state.firsts.get((act.scope, vote.subject, vote.version))
    elif not flaw:
        act.replaced = evidence.votes.get(vote.subject)
    # The description keeps the first vote of a subject, and the public implementation replaces it.
    revises = vote.subject in evidence.taken and not known
    act.open_ended |= any((revises, flaw, not votes))
    if flaw:
        evidence.blind |= (act.accepted and votes) or act.gained("qualityEligibleEpisodes") != 0
    elif act.accepted or not (act.faulted or state.closed):
        _follow(state, act, vote, votes)


def _weigh_run(state: State, act: Act, run: Json, vote: Vote) -> None:
    if "automations" not in state.ports:
        act.objections[Why.UNPROVED] = "forbidden"
    if vote.rule_id is None:
        return
    exposures = _exposed(state, act, run["sessionId"], vote.situation)
    act.rule = matching(act.exposed, run)
    if state.evidence[act.scope].has_taken(vote):
        return
    if act.rule is None:
        act.objections[Why.UNEXPOSED] = "forbidden"
    else:
        act.open_ended |= not act.rule.active or vote.at < exposures[0][1]
        # The description does not say whether the very millisecond of an adoption comes after it.
        state.evidence[act.scope].blind |= act.accepted and vote.at == act.rule.adopted_at


def _follow(state: State, act: Act, vote: Vote, votes: bool) -> None:
    evidence, receipt = state.evidence[act.scope], act.event.facts["receipt"]
    if votes and not act.accepted:
        return
    evidence.shown = receipt["scopeWatermark"]
    if votes or (act.via == "feed" and act.accepted):
        evidence.stored = receipt["scopeWatermark"]
    if evidence.has_taken(vote):
        return
    evidence.taken[vote.subject] = vote.version
    state.firsts[act.scope, vote.subject, vote.version] = act
    state.tally["taskLearningProjectionRevisions"] += 1
    evidence.votes.pop(vote.subject, None)
    # A run under a rule that has since been retired may be kept as a vote or not, since no window reads it.
    gained = act.gained("qualityEligibleEpisodes")
    idle = act.rule is not None and not act.rule.active and gained < (0 if act.replaced else 1)
    if votes and not idle:
        evidence.votes[vote.subject] = vote
        state.episodes[vote.reference] = {**act.result, "taskDigest": receipt["projection"]["digest"]}
    kept = act.result.get("evidenceRef", vote.reference) != vote.reference if votes else not gained
    evidence.blind |= bool(votes and act.objections) or (act.replaced is not None and kept)
    standing = [rule for rule in state.rules_of(act.scope) if rule.active]
    act.justified = [rule for rule in standing if act.replaced in _adopted_on(state, rule)]
    _outdate(state, act, vote.situation)


def _adopted_on(state: State, rule: Rule) -> list[Vote]:
    standings = (card.origin.standing for card in state.adoptions.get(rule.id, ())[:1])
    return [vote for standing in standings if standing for vote in standing.window]


def _outdate(state: State, act: Act, situation: str) -> None:
    here = (each for each in state.proposals.values() if each.origin.place == (act.scope, situation))
    for proposal in (each for each in here if each.is_open and not each.outdated):
        if proposal.operation != "owner-undo":
            was_shown = all((proposal.card, proposal.calls[0].result, proposal.origin.owed))
            proposal.outdated, proposal.was_open = act, was_shown and proposal.status(act.event.at) == "pending"


def append(state: State, act: Act) -> None:
    """A self-report or an execution result."""
    request = act.request
    state.evidence[act.scope].situations.add(request["situation"])
    act.identity = ("episode", request["idempotencyKey"])
    act.earlier = state.firsts.get(act.identity)
    if act.earlier and (act.earlier.request, act.earlier.scope) != (request, act.scope):
        act.objections[Why.REUSED_KEY] = "idempotency-conflict"
    names_its_automation = request["situation"] == f"automation:{request.get('automationId')}"
    if names_its_automation and {"workspace", "sessionId"} <= request.keys():
        _exposed(state, act, request["sessionId"], request["situation"])
        act.rule = matching(act.exposed, request)
    unscoped = act.method == "recordAutomationOutcome" and "workspace" not in request
    act.open_ended |= unscoped
    if act.accepted and (act.earlier is None or act.objections):
        state.firsts.setdefault(act.identity, act)
        state.tally["operationalEpisodes" if not (unscoped or act.earlier) else "other episodes"] += 1


def capture(state: State, act: Act) -> None:
    _exposed(state, act, act.request["sessionId"], f"automation:{act.request['automationId']}")


def matching(exposed: list[Rule], run: Json) -> Rule | None:
    named = (run.get("ruleId"), run.get("guidanceVersion"))
    return exposed[0] if [(rule.id, rule.generation) for rule in exposed] == [named] else None


def _exposed(state: State, act: Act, session: str, situation: str) -> list[tuple[Rule, int]]:
    found = [(rule, at) for rule, at in state.exposures(act.scope, session) if rule.situation == situation]
    act.exposed, act.history = [rule for rule, _ in found], list(state.sessions[act.scope, session])
    return found


def _mode_and_situation(context: Json | None) -> tuple[str, str | None]:
    if context is None:
        return "foreground", None
    if SPEC.schemas.is_valid("common#/$defs/execution", context):
        return "production", f"automation:{context['automationId']}"
    return "other", None


def inject(state: State, act: Act) -> None:
    session, (mode, situation) = act.agent["sessionId"], _mode_and_situation(act.agent.get("execution"))
    if act.method == "injectAutomationGuidance" and mode != "production":
        act.objections[Why.NOT_PRODUCTION] = "forbidden"
    had = [rule for rule, _ in state.exposures(act.scope, session)]
    due = [rule for rule in state.rules_of(act.scope) if rule.active and rule not in had]
    due.sort(key=lambda rule: (rule.situation != situation, rule.situation))
    blocks = [call.params["text"] for call in act.called("agent.inject")]
    shown = "\n".join(blocks)
    places = {rule: shown.find(next(iter(rule.guidance.split()), rule.id)) for rule in state.rules.values()}
    given = sorted((rule for rule, place in places.items() if place >= 0), key=places.__getitem__)
    own = next((rule for rule in due if rule.situation == situation), None)
    act.injection, act.history = Injection(mode, own, due, had, given, blocks), list(state.sessions[act.scope, session])
    state.sessions[act.scope, session].append(act)
