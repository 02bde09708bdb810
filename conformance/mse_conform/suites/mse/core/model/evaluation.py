"""Evaluations, and the promotion or withdrawal that follows one."""

from dataclasses import dataclass

from mse_conform.suites.mse.core.model import gate, tickets
from mse_conform.suites.mse.core.model.call import SPEC, Call
from mse_conform.suites.mse.core.model.governance import look_up, retire, withdraw
from mse_conform.suites.mse.core.model.naming import fingerprint
from mse_conform.suites.mse.core.model.records import Event, Experiment, Lesson
from mse_conform.suites.mse.core.model.settlement import replayed
from mse_conform.suites.mse.core.model.state import State
from mse_ref.spec import Json


@dataclass(frozen=True)
class Evaluation:
    call: Call
    assessment: gate.Assessment
    further: tuple[str, ...] = ()
    """Reasons that come from the store and not from the trials."""
    regular: bool = True
    """Nothing stood against the request, and the model knows all that the decision depends on."""

    @property
    def decision(self) -> str:
        return str(self.call.reply["decision"])


def assess_anyway(call: Call) -> None:
    """Weak trials must not be accepted even when the request should have been refused."""
    trials = call.input.get("trials")
    if call.is_duplicate or call.unreadable or not isinstance(trials, list):
        return
    if all(SPEC.schemas.is_valid("common#/$defs/trial", trial) for trial in trials):
        call.derived["evaluation"] = Evaluation(call, gate.assess(trials, {}), regular=False)


def follow_evaluate(state: State, call: Call) -> None:
    input = call.input
    if len({trial["caseId"] for trial in input["trials"]}) < len(input["trials"]):
        call.bar("CORE-WIRE-05", "invalid_evaluation_trial", "a case id is repeated")
    if gate.incoherent(input.get("policy", {})):
        call.bar("CORE-WIRE-05", "invalid_evaluation_policy", "a bound of the policy exceeds the one that holds it")
    if call.blocked or _known(state, call, "CORE-REPLAY-01") or not (lesson := evaluable(state, call)):
        return
    if input.get("basis") == "registered_algorithm":
        call.bar("CORE-WIRE-05", "invalid_evaluation_basis", "the trials are the host's", survivable=True)
    if "policy" in input:
        call.doubt = "no document names the keys of a policy"
    further = tickets.redeem(state, call, lesson) if "ticket" in input else ()
    if call.proceeds:
        state.events[f"evaluation:{input['eventId']}"] = Event(fingerprint(call.op, input), call.now)
        judge_trials(state, call, lesson, input["trials"], further)


def judge_trials(state: State, call: Call, lesson: Lesson, trials: list[Json], further: tuple[str, ...]) -> None:
    assessment, decision = gate.assess(trials, call.input.get("policy", {})), call.reply["decision"]
    changed = _replacement_changed(state, call, lesson)
    if changed and assessment.decision(*further) == "accepted":
        further = (*further, "replacement_changed")
    call.derived["evaluation"] = Evaluation(call, assessment, further, changed is not None and not call.obstacles)
    if decision == "accepted":
        promote(state, call, lesson, "CORE-GATE-06")
    elif decision == "rejected" and assessment.reasons & gate.WITHDRAWING:
        requirement = "CORE-GATE-03" if lesson.status == "validated" else "CORE-GOVERN-06"
        withdraw(state, call, lesson, requirement, "regression")
        state.claim(requirement, call, lesson.id, "status", tolerated=("candidate",))
    else:
        state.claim("CORE-GATE-01", call, lesson.id, "status", tolerated=("candidate", "suspended"))
        if lesson.replaces in state.lessons:
            state.claim("CORE-GOVERN-01", call, str(lesson.replaces), "status")
    state.experiments.append(Experiment(lesson.id, decision, "host_trial"))
    state.see(call, lesson.id, call.reply)


def follow_evaluation_request(state: State, call: Call) -> None:
    if lesson := evaluable(state, call):
        tickets.ration(state, call)
        if call.proceeds:
            tickets.open_job(state, call, lesson, call.reply["ticket"])


def follow_evaluate_registered(state: State, call: Call) -> None:
    if "eventId" in call.input and _known(state, call, "CORE-REPLAY-04"):
        return
    if not (lesson := evaluable(state, call)):
        call.excuses.add("registered_method_required")
        return
    if lesson.method_id is None:
        call.bar("CORE-CHECK-06", "registered_method_required", "the method is not registered")
    if not call.proceeds:
        return
    if "eventId" in call.input:
        state.events[f"evaluation:{call.input['eventId']}"] = Event(fingerprint(call.op, call.input), call.now)
    if call.is_duplicate and lesson.status == "validated":
        return
    run_built_in_suite(state, call, lesson, call.reply["decision"], "CORE-CHECK-05")
    state.see(call, lesson.id, call.reply)


def run_built_in_suite(state: State, call: Call, lesson: Lesson, decision: object, requirement: str) -> None:
    if _replacement_changed(state, call, lesson) is False:
        state.insist(requirement, decision == "accepted", call, f"the built-in suite is {decision}")
    state.experiments.append(Experiment(lesson.id, str(decision), "registered_algorithm"))
    if decision == "accepted":
        promote(state, call, lesson, requirement)


def promote(state: State, call: Call, lesson: Lesson, requirement: str) -> None:
    state.move(requirement, call, lesson.id, "promote", passed_gate=True)
    state.claim("CORE-GEN-01", call, lesson.id, "expires_at")
    target = state.lessons.get(lesson.replaces or "")
    if target is None or target.status != "validated":
        return
    if lesson.status == "validated" or target.expired(call.now):
        state.blur(call, target.id)
        state.change(None, call, target.id, replaced_by=lesson.id)
    else:
        retire(state, call, target.id, lesson.id, "CORE-GOVERN-06" if lesson.linked_late else "CORE-GOVERN-01")


def evaluable(state: State, call: Call) -> Lesson | None:
    lesson = look_up(state, call)
    if lesson and lesson.status not in ("candidate", "validated"):
        call.bar("CORE-GATE-10", "method_not_evaluable", f"the lesson is a {lesson.kind} and {lesson.status}")
        return None
    return lesson


def _known(state: State, call: Call, requirement: str) -> bool:
    earlier = state.events.get(f"evaluation:{call.input['eventId']}")
    if earlier and earlier.fingerprint == fingerprint(call.op, call.input):
        replayed(state, call, requirement)
    elif earlier:
        call.bar("CORE-REPLAY-03", "event_conflict", "the event is known with other content")
    return earlier is not None


def _replacement_changed(state: State, call: Call, lesson: Lesson) -> bool | None:
    """None where the method to replace has expired, which no source settles."""
    if lesson.replaces is None or lesson.status != "candidate":
        return False
    target = state.lessons.get(lesson.replaces)
    if target and target.expired(call.now):
        return None
    return target is None or (target.status != "validated" and target.replaced_by != lesson.id)
