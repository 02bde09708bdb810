"""A lesson's ring of events, and the evidence that opens a new generation."""

from mse_conform.suites.mse.core.model.call import LIMITS, Call, is_usual
from mse_conform.suites.mse.core.model.records import Experiment, Lesson
from mse_conform.suites.mse.core.model.state import State
from mse_ref.spec import Json

_RING: int = LIMITS["lesson_events_max"]
_UNOBSERVED = "new_observation_required"
_GUARDS = {
    "CORE-GEN-02": "condition_met",
    "CORE-GEN-05": "unseen_event",
    "CORE-GEN-06": "user_turn",
}


def remembers(lesson: Lesson, event: str) -> bool:
    return event in lesson.events[-_RING:] or event in lesson.openers


def append(state: State, call: Call, name: str, event: str) -> None:
    lesson = state.lessons[name]
    complete = lesson.history_complete and len(lesson.events) < _RING
    state.change("CORE-GOVERN-06", call, name, events=(*lesson.events, event), history_complete=complete)


def admit(state: State, call: Call, lesson: Lesson, event: str, fields: Json) -> str:
    """The requirement by which the expired lesson would re-open. If it must not, that is put on the call."""
    requirement = "CORE-GEN-02" if "expectedVersion" in fields else "CORE-GEN-05"
    if "expectedVersion" in fields:
        _weigh_condition(call, lesson, fields)
    elif event not in lesson.events:
        _weigh_history(state, call, lesson, is_disowned=fields.get("newGeneration") is False)
    elif call.is_duplicate:  # A core with a longer ring.
        state.lost = True
        return requirement
    else:
        call.bar("CORE-GEN-04", _UNOBSERVED, "the row has had this event")
    if not call.obstacles and call.code not in call.excuses:
        call.excuse_any_code()
        state.note(requirement, call.served, call, f"the row stays expired ({call.code})")
    return requirement


def _weigh_condition(call: Call, lesson: Lesson, fields: Json) -> None:
    if (fields["expectedVersion"], fields["expectedGeneration"]) != (lesson.version, lesson.generation):
        why = f"the row is at version {lesson.version}, generation {lesson.generation}"
        call.bar("CORE-GEN-03", "stale_generation", why)
    elif "newGeneration" not in fields:
        call.bar("CORE-GOVERN-06", _UNOBSERVED, "the condition comes without newGeneration")
    elif not fields["newGeneration"]:
        call.bar("CORE-GEN-04", _UNOBSERVED, "newGeneration is false")


def _weigh_history(state: State, call: Call, lesson: Lesson, *, is_disowned: bool) -> None:
    vouched = state.shown.get(lesson.id, {}).get("historyComplete")
    if not lesson.history_complete:
        # The size of the ring is no document's, so only the subject's own word makes this binding.
        requirement = "CORE-GEN-04" if vouched is False else "CORE-GOVERN-06"
        call.bar(requirement, _UNOBSERVED, "the row's history is incomplete")
        if vouched is False and len(lesson.openers) > 1:
            state.note("CORE-GEN-07", not call.served, call, "a re-opening made the row's history complete again")
        if call.code == _UNOBSERVED and not is_disowned:
            state.shown.setdefault(lesson.id, {"status": lesson.status, "version": lesson.version})
            state.shown[lesson.id]["historyComplete"] = False
    elif is_disowned or (len(lesson.events) > 1 and not vouched):
        call.excuses.add(_UNOBSERVED)
    elif len(lesson.events) > _RING:  # Its ring is so long that it has lost nothing, and so regained nothing.
        state.note("CORE-GEN-07", True, call, "")


def open_anew(state: State, call: Call, lesson: Lesson, event: str, requirement: str, move: str) -> None:
    if requirement in _GUARDS:
        state.step("generation", "lapsed", "observe", _GUARDS[requirement])
    if move == "reopen" and lesson.kind == "method":
        state.experiments.append(Experiment(lesson.id, "reopened"))
    append(state, call, lesson.id, event)
    fresh = "CORE-GATE-01" if lesson.status == "candidate" and not is_usual(requirement) else "CORE-GOVERN-06"
    state.move(fresh, call, lesson.id, move, suspension=None, replaced_by=None, passed_gate=False, source_turn=None)
    renewed = {"generation": lesson.generation + 1, "expires_at": call.now + LIMITS["lesson_ttl_ms"]}
    state.change(requirement, call, lesson.id, **renewed, openers=(*lesson.openers[:1], event))
    state.claim(None, call, lesson.id, "replaces")


def ask_again(state: State, call: Call, lesson: Lesson, event: str, told: Json) -> None:
    """A suspended lesson is brought once more. It may stay suspended or start anew, but is never validated at once."""
    state.insist("CORE-GATE-01", told.get("status") != "validated", call, "a suspended method came back as validated")
    state.blur(call, lesson.id)
    if told.get("status", "suspended") == "suspended":
        append(state, call, lesson.id, event)
    else:
        open_anew(state, call, lesson, event, "CORE-GOVERN-06", "reactivate")
        state.experiments.append(Experiment(lesson.id, "reactivated"))
