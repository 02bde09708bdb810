"""What, in the ports' answers, had to end a run."""

from typing import NamedTuple

from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.experiment_runner.jobs import AMPLE_CONTEXT_BYTES
from mse_conform.suites.harness2.experiment_runner.model.attempt import (
    COMPARE,
    MODEL,
    RECALL,
    REMEMBER,
    TRIAL,
    VALIDATE,
    Attempt,
    case_of,
)
from mse_conform.suites.harness2.reading import fate, fields, items, limit, misfit, objects_in, returned, shown, size_of
from mse_conform.suites.harness2.wire import not_json
from mse_ref.spec import Json

BLOCKED, CANCELLED, FAILED = "trial-effect-or-cleanup-unknown", "cancelled-or-budget-exhausted", "experiment-failed"
# By the call that met the obstacle: the codes with which the run may end.
_AFTER_INTERRUPTION = {TRIAL: (BLOCKED,), RECALL: ("recall-failed", CANCELLED)}
_AFTER_BAD_ANSWER = {
    TRIAL: (BLOCKED,),
    RECALL: ("recall-failed",),
    MODEL: (FAILED, CANCELLED),
    VALIDATE: (FAILED, CANCELLED),
}


class Obstacle(NamedTuple):
    why: str
    codes: tuple[str, ...]
    """Any of these is a right code for it."""
    call: Exchange | None = None
    """The call after which nothing more may happen. Without one, a runner may or may not meet the obstacle."""
    interrupted: bool = False
    """Whether a cancellation or a deadline came while the call was under way."""


def unbound(trial: Exchange) -> str:
    receipt, case = fields(trial.result), case_of(trial)
    asked = {"trialId": trial.params.get("trialId"), "candidateHash": trial.facts["hash"]}
    asked |= {"caseId": case.get("id"), "environmentId": case.get("environmentId")}
    wrong = [name for name, value in asked.items() if receipt and receipt.get(name) != value]
    return f"the receipt's {wrong[0]} was {shown(receipt.get(wrong[0]))}" if wrong else ""


def unsettled(trial: Exchange) -> str:
    if not (receipt := fields(trial.result)):
        return f"execute {fate(trial)}"
    return "" if receipt.get("cleanup") == "settled" else f"the receipt's cleanup was {shown(receipt.get('cleanup'))}"


def is_sound_edit(attempt: Attempt, call: Exchange) -> bool:
    editable = items(attempt.job.get("editable"))
    return not misfit("model#/$defs/edit", call.result) and all(
        path in editable for path in fields(call.result, "files")
    )


def has_unsuccessful_trial(evidence: Json) -> bool:
    return any(part.get("outcome", "success") != "success" for part in objects_in(evidence))


def obstacle_in(attempt: Attempt) -> Obstacle | None:
    for call in attempt.named(TRIAL, MODEL, VALIDATE, COMPARE, RECALL, REMEMBER):
        if why := _interruption(attempt, call):
            codes = _AFTER_INTERRUPTION.get(call.method, (CANCELLED,))
            return Obstacle(why, (*codes, "already-cancelled") if not attempt.work else codes, call, interrupted=True)
        if call.answered and (why := _unusable(attempt, call)):
            return Obstacle(why, _AFTER_BAD_ANSWER.get(call.method, (FAILED,)), call)
    return None if attempt.result else _shortage(attempt)


def _interruption(attempt: Attempt, call: Exchange) -> str:
    death = attempt.death
    if call is attempt.cancelled_call:
        return "the run was cancelled"
    until = call.ended_at or (death.at if death else float("inf"))
    if until >= attempt.run.at + attempt.budget("wallMs"):
        return "budget.wallMs ran out"
    return "budget.trialMs ran out" if call.method == TRIAL and until >= call.at + attempt.budget("trialMs") else ""


def _unusable(attempt: Attempt, call: Exchange) -> str:
    if not returned(call):
        return f"{call.method} {fate(call)}"
    if call.method == TRIAL:
        observation = fields(call.result).get("observation")
        oversize = size_of(observation) > limit("observation_bytes_max") or not_json(observation)
        flaws = filter(None, (unsettled(call), unbound(call), misfit("receipt", call.result)))
        return next(flaws, "the observation was unusable" if oversize else "")
    if call.method == COMPARE:
        unsound = fields(call.result).get("eligible") and has_unsuccessful_trial(call.params)
        return misfit("gate", call.result) or ("the gate passed an unsuccessful trial" if unsound else "")
    if call.method == RECALL:
        used = [*items(attempt.job.get("lessons")), *items(call.result)][: limit("lessons_max")]
        return misfit("memory#/$defs/recalled", used if isinstance(call.result, list) else call.result)
    return _unusable_reply(attempt, call) if call.method == MODEL else ""


def _unusable_reply(attempt: Attempt, call: Exchange) -> str:
    reply, phase = call.result, attempt.phase_of(call)
    if not isinstance(reply, dict) or not_json(reply) or size_of(reply) > limit("model_reply_bytes_max"):
        return "the model's reply was no JSON object within model_reply_bytes_max"
    if phase == "select" and reply.get("choice") not in list("ABCD"[: int(attempt.job.get("k", 1))]):
        return f"the model chose {shown(reply.get('choice'))}"
    if phase == "reflect" and (experience := reply.get("experience")) is not None:
        blank = dict.fromkeys(("cue", "lesson", "evidence", "confidence"), "")
        return misfit("experience", blank | experience if isinstance(experience, dict) else experience)
    return ""


def _shortage(attempt: Attempt) -> Obstacle | None:
    """What may have stopped a run that did not complete, although every answer was usable."""
    if not attempt.work and _outgrown_by_lessons(attempt):
        return Obstacle("the recalled lessons put the job over job_bytes_max", ("recall-failed", "invalid-job"))
    calls = attempt.named(MODEL)
    edits = [call for call in calls if attempt.phase_of(call) in ("propose", "compose")]
    unfinished = not any(attempt.phase_of(call) == "reflect" for call in calls)
    if unfinished and len(calls) >= attempt.budget("modelCalls"):
        return Obstacle("budget.modelCalls ran out", (CANCELLED,))
    if attempt.budget("contextBytes") < AMPLE_CONTEXT_BYTES and unfinished:
        return Obstacle("budget.contextBytes may have run out", (CANCELLED, FAILED))
    if any(oversize(attempt.baseline | fields(call.result, "files")) for call in edits if is_sound_edit(attempt, call)):
        return Obstacle("an edit was too large", (FAILED, CANCELLED))
    return None


def _outgrown_by_lessons(attempt: Attempt) -> bool:
    recalled = [lesson for call in attempt.named(RECALL) for lesson in items(call.result)]
    lessons = [*items(attempt.job.get("lessons")), *recalled][: limit("lessons_max")]
    return bool(attempt.named(RECALL)) and size_of(attempt.job | {"lessons": lessons}) > limit("job_bytes_max")


def oversize(files: Json) -> bool:
    return bool(misfit("candidate", files)) or size_of(files) > limit("files_bytes_max")
