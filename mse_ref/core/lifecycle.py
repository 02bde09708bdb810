"""Every change of a stored lesson's status. Each takes a row of the lesson machine and adds 1 to the version."""

from typing import Any

from mse_ref.base.machine import step
from mse_ref.core.state import State, last
from mse_ref.core.validator import fault_in
from mse_ref.spec import Json


def status_after(state: State, status: str, event: str, kind: str) -> str:
    return step(state.spec.machine("lesson"), status, event, correction=kind == "correction")


def promote(state: State, lesson: Json, experiment_id: str, basis: str) -> Json:
    validation = {"decision": "accepted", "experimentId": experiment_id, "basis": basis, "at": state.now}
    predecessor = state.lesson(lesson.get("replaces"))
    if lesson["status"] == "candidate" and predecessor and predecessor["status"] == "validated":
        retire(state, predecessor, lesson["id"])
    lesson = _move(state, lesson, "promote", validation=validation)
    _retire_rivals(state, lesson)
    return lesson


def retire(state: State, lesson: Json, successor_id: str) -> None:
    _move(state, lesson, "retire", suspensionReason="replaced", replacedBy=successor_id)


def withdraw(state: State, lesson: Json, reason: str) -> tuple[Json, str | None]:
    """The withdrawn lesson, and the id of the predecessor that came back in its place."""
    refuted = lesson.get("suspensionReason") == "regression"  # Suspending it again must not lift that.
    lesson = _move(state, lesson, "withdraw", suspensionReason="regression" if refuted else reason)
    restored = None
    if (predecessor := state.lesson(lesson.get("replaces"))) and _can_return(state, predecessor, lesson):
        restored = _move(state, predecessor, "restore", suspensionReason=None, replacedBy=None)["id"]
    _note(state, lesson, "withdrawn", reason, restored=restored)
    return lesson, restored


def resume(state: State, lesson: Json) -> Json:
    lesson = _move(state, lesson, "resume", suspensionReason=None, validation=None)
    _retire_rivals(state, lesson)
    return lesson


def reopen(state: State, lesson: Json, event_id: str, source_turn: str | None) -> Json:
    changes = _new_generation(state, lesson, event_id, source_turn)
    if lesson["kind"] == "method":
        changes.update(validation=None, reopenedAt=state.now)
    lesson = _move(state, lesson, "reopen", **changes)
    if lesson["kind"] == "method":
        _note(state, lesson, "reopened", "expired")
    _retire_rivals(state, lesson)
    return lesson


def reactivate(state: State, lesson: Json, event_id: str, source_turn: str | None, replaced: list[str]) -> Json:
    """Bring a suspended lesson back as a new generation. `replaced` names the lessons that it has retired."""
    changes = _new_generation(state, lesson, event_id, source_turn)
    changes.update(suspensionReason=None, replacedBy=None, validation=None, reopenedAt=state.now)
    lesson = _move(state, lesson, "reactivate", **changes)
    reason = "preference_returned_to_previous_value" if replaced else "stated_again"
    _note(state, lesson, "reactivated", reason, replaced=replaced[0] if replaced else None, replacedAll=replaced)
    _retire_rivals(state, lesson)
    return lesson


def renewal(state: State, lesson: Json) -> Json:
    """The changes that give a rule in use a whole life again. It stays the same version, since nothing else changes."""
    expires_at = state.now + state.limits["lesson_ttl_ms"]
    is_due = state.options.renew and lesson["kind"] == "correction" and lesson["expiresAt"] < expires_at
    return {"expiresAt": expires_at} if is_due else {}


def remember_event(state: State, lesson: Json, event_id: str) -> Json:
    """A row from before the generation contract has no ring, and gets one only when it is re-opened."""
    if "eventIds" not in lesson:
        return lesson
    return state.update(state.lessons, lesson, **_ring_with(state, lesson, event_id))


def slot_holders(state: State, scope: str, kind: str, topic_key: str | None) -> list[Json]:
    if topic_key is None:
        return []
    slot = (topic_key, scope, kind)
    rows = [row for row in state.lessons if (row.get("topicKey"), row["scope"], row["kind"]) == slot]
    return [row for row in rows if state.is_active(row)]


def _move(state: State, lesson: Json, event: str, **changes: Any) -> Json:
    status = status_after(state, lesson["status"], event, lesson["kind"])
    return state.update(state.lessons, lesson, status=status, version=lesson["version"] + 1, **changes)


def _retire_rivals(state: State, lesson: Json) -> None:
    """However a lesson becomes recallable, its preference is then the only value of its slot."""
    for holder in slot_holders(state, lesson["scope"], lesson["kind"], lesson.get("topicKey")):
        competes = holder["kind"] == "correction" or holder["environment"] == lesson["environment"]
        are_recallable = "candidate" not in (holder["status"], lesson["status"])
        if competes and are_recallable and holder["value"] != lesson["value"]:
            retire(state, holder, lesson["id"])


def _can_return(state: State, predecessor: Json, withdrawn: Json) -> bool:
    retired_by_it = {"status": "suspended", "suspensionReason": "replaced", "replacedBy": withdrawn["id"]}
    if not (retired_by_it | {"environment": withdrawn["environment"]}).items() <= predecessor.items():
        return False
    has_passed = not fault_in(state.spec, "store.readable#/$defs/validatedLesson", predecessor)
    return has_passed and not state.is_expired(predecessor)


def _new_generation(state: State, lesson: Json, event_id: str, source_turn: str | None) -> Json:
    return {
        "generation": lesson.get("generation", 0) + 1,
        "expiresAt": state.now + state.limits["lesson_ttl_ms"],
        "sourceTurn": source_turn,
        "generationEvent": event_id,
        **_ring_with(state, lesson, event_id),
    }


def _ring_with(state: State, lesson: Json, event_id: str) -> Json:
    ring = [*lesson.get("eventIds", ()), event_id]
    kept = last(ring, state.limits["lesson_events_max"])
    return {"eventIds": kept} if "eventIds" in lesson and kept == ring else {"eventIds": kept, "historyComplete": False}


def _note(state: State, lesson: Json, decision: str, reason: str, **details: Any) -> None:
    subject = {"id": state.new_id(), "lessonId": lesson["id"], "version": lesson["version"], "at": state.now}
    state.add_experiment({**subject, "decision": decision, "reasons": [reason], **details})
