"""Evaluation tickets, and the budget that they prepay."""

from collections.abc import Mapping

from mse_conform.suites.mse.core.model.call import LIMITS, SURELY_RECENT_MS, Call
from mse_conform.suites.mse.core.model.naming import fingerprint
from mse_conform.suites.mse.core.model.records import Job, Lesson, Reflection
from mse_conform.suites.mse.core.model.state import State
from mse_ref.spec import Json


def todays_jobs(state: State, now: int) -> list[Job]:
    return [job for job in state.jobs.values() if now - job.given_at < LIMITS["budget_window_ms"]]


def ration(state: State, call: Call) -> None:
    """Put on the call whatever stands against a new job."""
    cases, wanted = call.input["cases"], call.input["maxTokens"]
    if len({case["caseId"] for case in cases}) < len(cases):
        call.bar("CORE-WIRE-05", "invalid_evaluation", "a case id is repeated")
    today = todays_jobs(state, call.now)
    # A day may be a calendar day, and a job may time out, so only what has just happened is binding.
    recent = [job for job in today if call.now - job.given_at < SURELY_RECENT_MS]
    tokens = call.setting("evaluationTokensPerDay", "evaluation_tokens_per_day_default")
    open_jobs = [job for job in today if job.state == "open"]
    if len(open_jobs) >= LIMITS["evaluation_jobs_live_max"]:
        requirement = "CORE-TICKET-02" if open_jobs[-1] in recent else "CORE-TICKET-03"
        call.bar(requirement, "evaluation_budget", "a job is open")
    if sum(job.tokens for job in today) + wanted > tokens:
        prepaid = sum(job.prepaid for job in recent) + wanted > tokens
        call.bar("CORE-TICKET-01" if prepaid else "CORE-TICKET-03", "evaluation_budget", f"the day has {tokens} tokens")
    if len(today) >= call.setting("evaluationCallsPerDay", "evaluation_calls_per_day_default"):
        call.bar("CORE-TICKET-03", "evaluation_budget", "the day's tickets are spent")
    if state.jobs:
        call.doubt = "no document says how many jobs a day may have"


def open_job(state: State, call: Call, lesson: Lesson, ticket: str) -> Job:
    tokens, cases = call.input["maxTokens"], _manifest(call.input["cases"])
    state.jobs[ticket] = Job(lesson.id, lesson.version, cases, tokens, call.now, prepaid=tokens)
    return state.jobs[ticket]


def follow_evaluation_cancel(state: State, call: Call) -> None:
    cancel(state, call, state.jobs)


def cancel(state: State, call: Call, tickets: Mapping[str, Job | Reflection]) -> None:
    ticket = tickets.get(str(call.input.get("ticket")))
    if ticket is None or ticket.state != "open":
        call.doubt = "the ticket is not open"
    elif call.proceeds:
        state.advance(ticket, "cancel")


def redeem(state: State, call: Call, lesson: Lesson) -> tuple[str, ...]:
    """Use up the ticket of an `evaluate`. Gives the reasons that it adds."""
    job, trials = state.jobs.get(call.input["ticket"]), call.input["trials"]
    if job is None or job.state != "open":
        call.bar("CORE-TICKET-03", "evaluation_ticket_rejected", f"the ticket is {job.state if job else 'unknown'}")
        return ()
    if (job.lesson, job.version, job.cases) != (lesson.id, lesson.version, _manifest(trials)):
        call.bar("CORE-TICKET-03", "evaluation_ticket_rejected", "the ticket is for another lesson, version or cases")
    if call.now - job.given_at >= SURELY_RECENT_MS:
        call.doubt = "no document says how long a ticket lives"
    return settle(state, job, trials) if call.proceeds else ()


def settle(state: State, job: Job, trials: list[Json]) -> tuple[str, ...]:
    state.advance(job, "settle", "same_job")
    costs = [trial[arm]["tokens"] for trial in trials for arm in ("baseline", "candidate")]
    job.tokens = max(job.prepaid, sum(job.prepaid if cost is None else cost for cost in costs))
    return ("evaluation_budget_exceeded",) if job.tokens > job.prepaid else ()


def _manifest(cases: list[Json]) -> str:
    return fingerprint([[case[key] for key in ("caseId", "family", "split")] for case in cases])
