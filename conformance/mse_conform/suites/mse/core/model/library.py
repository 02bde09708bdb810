"""The calls that run a registered method or a whole evaluation job."""

from dataclasses import dataclass

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.core.model import rows, tickets
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call
from mse_conform.suites.mse.core.model.evaluation import evaluable, judge_trials
from mse_conform.suites.mse.core.model.governance import look_up
from mse_conform.suites.mse.core.model.proposals import METHODS
from mse_conform.suites.mse.core.model.records import Lesson
from mse_conform.suites.mse.core.model.state import State
from mse_ref.spec import Json

_ARMS = ("baseline", "candidate")


@dataclass(frozen=True)
class Run:
    call: Call
    lesson: Lesson
    arms: list[Exchange]
    stop: str | None
    """The code with which the job had to stop early."""
    last_arm: int
    """How many arms could start before that."""


def follow_check_artifact(state: State, call: Call) -> None:
    if not (lesson := look_up(state, call)):
        return
    if lesson.method_id is None or lesson.status != "validated":
        call.bar("CORE-CHECK-06", "validated_checker_required", "the lesson is not a validated registered method")
    else:
        _report(call, lesson.method_id)


def follow_guarded_action(state: State, call: Call) -> None:
    follow_check_artifact(state, call)
    report = call.derived.get("report", rows.Report("unchecked", ""))
    passing = ("pass", "fail") if call.input.get("repair") is True else ("pass",)
    if is_aborted := call.exchange.params.get("aborted"):
        call.bar("CORE-CHECK-06", "cancelled", "the signal was aborted", survivable=True)
    elif report.status in ("fail", "not_applicable"):
        call.excuse_any_code()
    call.obstacles[:] = [obstacle._replace(survivable=True) for obstacle in call.obstacles if not call.served]
    if report.documented:
        call.derived["actions"] = [report.repaired] if report.status in passing and not is_aborted else []
    if call.input["lessonId"] in state.lessons:
        state.claim("CORE-CREDIT-04", call, call.input["lessonId"], "verified", "failed")


def follow_apply_method(state: State, call: Call) -> None:
    if call.input["methodId"] in METHODS:
        _report(call, call.input["methodId"])
    else:
        call.excuses.add("unknown_method")


def follow_run_evaluation(state: State, call: Call) -> None:
    if not (lesson := evaluable(state, call)):
        return
    arms = [each for each in call.derived["callbacks"] if each.method == "host.runner"]
    tickets.ration(state, call)
    if call.obstacles or call.exchange.params.get("aborted"):
        call.derived["run"] = Run(call, lesson, arms, "evaluation_budget" if call.obstacles else "cancelled", 0)
        call.excuses.add("cancelled")
        state.fading = not call.obstacles  # Whether such a job is debited is not said.
        return
    if call.code == "evaluation_budget":
        return
    job = tickets.open_job(state, call, lesson, f"run {call.exchange.began}")
    stop, last_arm = _first_stop(call, arms)
    call.derived["run"] = Run(call, lesson, arms, stop, last_arm)
    trials = _trials(call, arms)
    if stop:
        state.advance(job, "cancel")
        state.claim("CORE-GATE-01", call, lesson.id, "status")
        call.excuse_any_code()
        if call.code:
            state.note("CORE-TICKET-03", call.code == stop, call, f"the job ended with {call.code}, not {stop}")
        state.fading = stop == "evaluation_budget_exceeded" or call.served
    elif call.proceeds and trials is not None:
        judge_trials(state, call, lesson, trials, tickets.settle(state, job, trials))
    else:
        state.lost = True


def _report(call: Call, method: str) -> None:
    call.derived["report"] = report = rows.report(method, call.input.get("source"), call.input.get("artifact"))
    if not report.documented:
        call.doubt = "no document bounds the rows"


def _first_stop(call: Call, arms: list[Exchange]) -> tuple[str | None, int]:
    spent, deadline = 0, call.now + LIMITS["evaluation_deadline_ms"]
    for count, arm in enumerate(arms, 1):
        result = arm.facts.get("result", {})
        costs = {key: result.get(key) for key in ("passed", "tokens")}
        if arm.facts.get("abort"):
            return "cancelled", count
        if arm.at + arm.facts.get("delay", 0) >= deadline:
            return "evaluation_deadline", count
        if not SPEC.schemas.is_valid("common#/$defs/arm", costs) or "guardPassed" not in result:
            return "invalid_runner_result", count
        spent += result["tokens"] or 0
        if spent >= call.input["maxTokens"] and count < len(_ARMS) * len(call.input["cases"]):
            return "evaluation_budget_exceeded", count
    return None, len(arms)


def _trials(call: Call, arms: list[Exchange]) -> list[Json] | None:
    """None unless both arms of every case have run."""
    results = {(e.params["sample"]["caseId"], e.params["arm"]): e.facts["result"] for e in arms if "result" in e.facts}
    trials = []
    for case in call.input["cases"]:
        pair = {arm: results.get((case["caseId"], arm), {}) for arm in _ARMS}
        if not all(pair.values()):
            return None
        trials.append({**case, **pair, "guardPassed": all(result.get("guardPassed") for result in pair.values())})
    return trials
