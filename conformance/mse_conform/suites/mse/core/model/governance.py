"""Finding a lesson, and the moves that withdraw, restore and resume one."""

from mse_conform.suites.mse.core.model.call import Call, is_usual
from mse_conform.suites.mse.core.model.records import Experiment, Lesson
from mse_conform.suites.mse.core.model.state import State


def look_up(state: State, call: Call) -> Lesson | None:
    """The lesson that the call names, if nothing stands against using it."""
    lesson = state.lessons.get(call.input["lessonId"])
    if lesson is None or lesson.scope != call.scope:
        call.bar("CORE-SCOPE-02", "lesson_unavailable", "the scope has no such lesson")
        return None
    if state.unsure(lesson.id):
        state.lost = True
        call.excuse_any_code()
        return None
    if lesson.expired(call.now):
        call.bar("CORE-GOVERN-06", "lesson_unavailable", "the lesson has expired")
        return None
    if "environmentId" in call.input and call.environment != lesson.environment:
        bar = "CORE-ENV-02" if lesson.kind == "method" else "CORE-GOVERN-06"
        call.bar(bar, "environment_mismatch", "the lesson belongs to another environment")
    elif "environmentId" in call.input and lesson.id in state.placed:
        told = "the lesson is not in the environment that it was asked for"
        state.note(state.placed[lesson.id], call.code != "environment_mismatch", call, told)
    if call.input.get("expectedVersion", lesson.version) != lesson.version:
        call.bar("CORE-GATE-08", "stale_version", f"the lesson is at version {lesson.version}")
    return None if call.blocked else lesson


def follow_suspend(state: State, call: Call) -> None:
    if not (lesson := look_up(state, call)):
        return
    if lesson.status == "suspended":
        call.doubt = "the lesson is suspended already"
    if call.proceeds:
        withdraw(state, call, lesson, "CORE-GOVERN-03", "manual")
        state.see(call, lesson.id, call.reply)


follow_rollback = follow_suspend


def follow_resume(state: State, call: Call) -> None:
    if call.served and state.unsure(name := call.input["lessonId"]):  # So it was suspended.
        state.see(call, name, {"status": "suspended"})
    if not (lesson := look_up(state, call)):
        return
    if lesson.status != "suspended":
        call.bar("CORE-GOVERN-06", "not_suspended", f"the lesson is {lesson.status}")
    rivals = holders(state, call, lesson.scope, lesson.kind, lesson.topic_key)
    if rivals and call.code:  # Refusing is one way to keep the slot to one value, and retiring the rival is another.
        call.excuses.add(call.code)
    if call.proceeds:
        state.move("CORE-GOVERN-04", call, lesson.id, "resume", suspension=None, passed_gate=False)
        state.see(call, lesson.id, call.reply)
        for rival in rivals:
            state.blur(call, rival.id)


def withdraw(state: State, call: Call, lesson: Lesson, requirement: str, reason: str) -> None:
    if lesson.suspension == "regression":
        state.claim("CORE-GATE-11", call, lesson.id, "suspension")
        reason = "regression"
    state.move(requirement, call, lesson.id, "withdraw", suspension=reason)
    state.experiments.append(Experiment(lesson.id, "withdrawn"))
    restoring = requirement if is_usual(requirement) else "CORE-GOVERN-02"
    for other in [each for each in state.lessons.values() if each.kind == "method" and each.id != lesson.id]:
        retired_by_it = (other.id, other.replaced_by, other.status) == (lesson.replaces, lesson.id, "suspended")
        could_return = other.passed_gate and not other.expired(call.now)
        if not (retired_by_it and could_return):
            state.claim(restoring, call, other.id, "status")
        elif (lesson.status, other.suspension) == ("validated", "replaced"):
            state.move(restoring, call, other.id, "restore", suspension=None, replaced_by=None)
        else:  # One of the two was moved by hand since, and no document says whether it still applies.
            state.blur(call, other.id)


def retire(state: State, call: Call, lesson: str, successor: str, requirement: str) -> None:
    if state.lessons[lesson].status == "suspended":
        state.claim(None, call, lesson, "suspension")
    state.move(requirement, call, lesson, "retire", suspension="replaced", replaced_by=successor)


def holders(state: State, call: Call, scope: str, kind: str, topic_key: str | None) -> list[Lesson]:
    """The active lessons in a preference slot."""
    active = (each for each in state.lessons.values() if each.topic_key and each.active(call.now))
    return [each for each in active if (each.scope, each.kind, each.topic_key) == (scope, kind, topic_key)]
