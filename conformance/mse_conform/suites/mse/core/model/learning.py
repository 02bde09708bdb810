"""Storing a lesson: replays, refutation, slots, superseding, creation and re-opening, in that order."""

from dataclasses import dataclass, field

from mse_conform.suites.mse.core.model import generations, wording
from mse_conform.suites.mse.core.model.call import LIMITS, SURELY_RECENT_MS, Call
from mse_conform.suites.mse.core.model.governance import holders, retire
from mse_conform.suites.mse.core.model.records import USABLE, Event, Experiment, Lesson
from mse_conform.suites.mse.core.model.state import Claim, State
from mse_ref.spec import Json


@dataclass(frozen=True)
class Proposal:
    event: str
    fingerprint: str
    scope: str
    kind: str
    instruction: str
    environment: str
    hypothesis: str = ""
    conditions: tuple[str, str] = ("", "")
    fields: Json = field(default_factory=dict)
    """The rest, as `record` names it."""

    def states(self, lesson: Lesson) -> bool:
        if (lesson.scope, lesson.kind, lesson.instruction) != (self.scope, self.kind, self.instruction):
            return False
        method = (self.environment, self.fields.get("methodId"), self.conditions)
        return self.kind == "correction" or (lesson.environment, lesson.method_id, lesson.conditions) == method


def learn(state: State, call: Call, proposal: Proposal, requirement: str) -> None:
    if _replayed(state, call, proposal) or _refuted(state, call, proposal):
        return
    targets = holders(state, call, proposal.scope, proposal.kind, proposal.fields.get("topicKey"))
    if targets and _settled_by_slot(state, call, proposal, targets):
        return
    known = next(filter(proposal.states, state.lessons.values()), None)
    targets = targets or _named_target(state, call, proposal, known)
    if known is None:
        make_room(state, call)
    elif known.lapsed(call.now):
        requirement = generations.admit(state, call, known, proposal.event, proposal.fields)
    elif known.status == "suspended" and call.code:
        call.excuse_any_code()
    if not call.proceeds or state.lost:
        return
    state.events[proposal.event] = Event(proposal.fingerprint, call.now)
    if known:
        lesson = _repeat(state, call, proposal, known, requirement)
    else:
        lesson = create(state, call, proposal, requirement, call.reply)
    if lesson and targets:
        _supersede(state, call, lesson, targets, late=known is not None)
    if lesson and "evaluation" not in call.reply:
        state.see(call, lesson, call.reply)


def captured(call: Call, event: str, **slot: str) -> Proposal:
    """A rule from a prompt, whose text is the subject's to cut."""
    return Proposal(event, "", call.scope, "correction", "", call.environment, fields={"sourceTurn": call.turn, **slot})


def create(state: State, call: Call, proposal: Proposal, requirement: str, told: Json) -> str | None:
    name: str = told["id"]
    if other := state.lessons.get(name):
        mixed = {
            "CORE-SCOPE-02": other.scope != proposal.scope,
            "CORE-ENV-01": other.kind == proposal.kind == "method" and other.environment != proposal.environment,
            "CORE-STORE-01": other.instruction != proposal.instruction and "topicKey" not in proposal.fields,
            "CORE-GOVERN-06": True,
        }
        state.insist(next(filter(mixed.get, mixed)), False, call, f"it took this for {other.label}")
        return None
    fields = proposal.fields
    state.lessons[name] = Lesson(
        name,
        proposal.scope,
        proposal.kind,
        proposal.instruction,
        status=state.step("lesson", "new", "create", proposal.kind) or "new",
        environment=proposal.environment,
        created_at=call.now,
        expires_at=call.now + LIMITS["lesson_ttl_ms"],
        method_id=fields.get("methodId"),
        conditions=proposal.conditions,
        hypothesis=proposal.hypothesis,
        events=(proposal.event,),
        openers=(proposal.event,),
        topic_key=fields.get("topicKey"),
        value=fields.get("value"),
        source_turn=fields.get("sourceTurn"),
    )
    # No document names the status of a correction.
    state.claim(requirement if proposal.kind == "method" else "CORE-GOVERN-06", call, name, "status")
    state.claim("CORE-GEN-01", call, name, "expires_at")
    if requirement in ("CORE-PACKET-03", "CORE-REFLECT-01"):
        state.placed[name] = requirement
    if requirement == "CORE-PACKET-03":
        state.claim(requirement, call, name, "adopted", "verified", "failed")
    text = "CORE-CHECK-04" if "methodId" in fields else "CORE-STORE-01"
    state.claim(text if proposal.instruction else None, call, name, "instruction")
    return name


def make_room(state: State, call: Call) -> None:
    if len(state.lessons) < LIMITS["lessons_max"]:
        return
    dead = [each for each in state.lessons.values() if not each.active(call.now)]
    call.doubt = "no document says what a full store does"
    if not dead:
        call.bar("CORE-STORE-05", "capacity", "the store is full")
    elif call.proceeds:
        state.evicted.add(state.lessons.pop(min(dead, key=lambda each: each.created_at).id).id)


def _replayed(state: State, call: Call, proposal: Proposal) -> bool:
    earlier = state.event(proposal.event, call.now)
    if earlier and earlier.fingerprint != proposal.fingerprint:
        call.bar("CORE-REPLAY-03", "event_conflict", "the event is known with other content")
        return True
    if not earlier and not any(generations.remembers(lesson, proposal.event) for lesson in state.lessons.values()):
        return False
    # A core with a shorter memory can only skip the event, and one with a longer may still see a conflict.
    if not earlier or call.now - earlier.at > SURELY_RECENT_MS:
        call.excuses |= {"new_observation_required", "stale_generation"}
    if state.events.get(proposal.event, Event("", 0)).fingerprint != proposal.fingerprint:
        call.excuses.add("event_conflict")
    if call.served:
        state.cause = Claim("CORE-REPLAY-01", call)
        state.insist("CORE-REPLAY-01", call.is_duplicate, call, "the replay is not called a duplicate")
    return True


def _refuted(state: State, call: Call, proposal: Proposal) -> bool:
    unexpired = (each for each in state.lessons.values() if not each.expired(call.now))
    refuted = [(e.scope, e.hypothesis) for e in unexpired if (e.status, e.suspension) == ("suspended", "regression")]
    if is_refuted := proposal.kind == "method" and (proposal.scope, proposal.hypothesis) in refuted:
        call.bar("CORE-GATE-11", "refuted_hypothesis", "the hypothesis was refuted")
    return is_refuted


def _named_target(state: State, call: Call, proposal: Proposal, known: Lesson | None) -> list[Lesson]:
    if "supersedes" not in proposal.fields:
        return []
    target = state.lessons.get(proposal.fields["supersedes"])
    if target is None or target.scope != proposal.scope:
        call.bar("CORE-SCOPE-02", "invalid_replacement", "the scope has no such lesson to supersede")
        return []
    successors = [each for each in state.lessons.values() if each.replaces == target.id and each.status in USABLE]
    is_foreign = target.kind == "method" and target.environment != proposal.environment
    if target is known or target.kind != proposal.kind or is_foreign:
        call.bar("CORE-GOVERN-06", "invalid_replacement", "that lesson cannot be superseded by this one")
    elif proposal.fields.get("expectedSupersededVersion", target.version) != target.version:
        call.bar("CORE-GOVERN-06", "stale_replacement", "the lesson to supersede is at another version")
    elif target.replaced_by in [each.id for each in successors if each is not known and each.active(call.now)]:
        call.bar("CORE-GOVERN-06", "invalid_replacement", "that lesson has a successor")
    elif known or successors or not target.in_use(call.now):
        call.excuses.add("invalid_replacement")
    return [target]


def _settled_by_slot(state: State, call: Call, proposal: Proposal, rivals: list[Lesson]) -> bool:
    fields = proposal.fields
    call.doubt = "no document has preference slots"
    if same := next((rival for rival in rivals if rival.value == fields["value"]), None):
        told = (call.reply.get("id"), call.reply.get("duplicate"))
        if call.served and state.insist("CORE-GOVERN-07", told == (same.id, True), call, "the slot has this value"):
            generations.append(state, call, same.id, proposal.event)
            state.events[proposal.event] = Event(proposal.fingerprint, call.now)
        return True
    if fields.get("supersedes") not in [rival.id for rival in rivals] and not fields.get("replacementCue"):
        if "replacementCue" in fields or wording.plain(proposal.instruction) or not call.served:
            call.bar("CORE-GOVERN-07", "conflict_unresolved", "the slot has another value")
    elif fields.get("expectedSupersededVersion", rivals[0].version) != rivals[0].version:
        call.bar("CORE-GOVERN-06", "stale_replacement", "the slot's lesson is at another version")
    wanted = (proposal.scope, proposal.kind, fields["topicKey"], fields["value"], "suspended")
    earlier = [e for e in state.lessons.values() if (e.scope, e.kind, e.topic_key, e.value, e.status) == wanted]
    if not earlier or not call.proceeds:
        return not call.proceeds
    back = earlier[-1]
    if state.insist("CORE-GOVERN-07", call.reply["id"] == back.id, call, f"{back.label} already has this value"):
        generations.open_anew(state, call, back, proposal.event, "CORE-GOVERN-07", "reactivate")
        state.experiments.append(Experiment(back.id, "reactivated"))
        state.events[proposal.event] = Event(proposal.fingerprint, call.now)
        state.claim(None, call, back.id, "replaces")
        for rival in rivals:
            retire(state, call, rival.id, back.id, "CORE-GOVERN-07")
    return True


def _repeat(state: State, call: Call, proposal: Proposal, known: Lesson, requirement: str) -> str | None:
    cited = requirement if known.lapsed(call.now) else "CORE-GOVERN-06"
    if not state.insist(cited, call.reply["id"] == known.id, call, "the lesson got a new id"):
        return None
    if known.lapsed(call.now):
        generations.open_anew(state, call, known, proposal.event, requirement, "reopen")
    elif known.status == "suspended":
        generations.ask_again(state, call, known, proposal.event, call.reply)
    else:
        generations.append(state, call, known.id, proposal.event)
        state.claim("CORE-GEN-01", call, known.id, "expires_at")
    return known.id


def _supersede(state: State, call: Call, successor: str, targets: list[Lesson], *, late: bool) -> None:
    lesson = state.lessons[successor]
    if lesson.kind == "correction":
        revived = call.reply.get("status") != "suspended"
        if state.insist("CORE-GOVERN-06", revived, call, "the superseding correction stays suspended"):
            state.change(None if late else "CORE-GOVERN-06", call, successor, replaces=targets[0].id)
            for target in targets:
                retire(state, call, target.id, successor, "CORE-GOVERN-06")
    elif not late or (lesson.status == "candidate" and lesson.replaces is None and not state.unsure(successor)):
        state.change("CORE-GOVERN-06", call, successor, replaces=targets[0].id, linked_late=late)
        state.claim("CORE-GOVERN-01", call, targets[0].id, "status")
    else:
        state.lost = True
