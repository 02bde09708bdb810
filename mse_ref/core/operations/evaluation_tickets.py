"""Prepaid budgets for evaluation jobs. No way of closing a ticket refunds it."""

from mse_ref.core import gate
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Request
from mse_ref.core.state import State, find
from mse_ref.spec import Json

_MACHINE = "evaluation_ticket"


def serve_evaluation_request(core: Core, request: Request) -> Json:
    limits, config = core.limits, core.config
    request.read("suiteId")
    gate.require_distinct(cases := request.read("cases"), "invalid_evaluation")
    tokens = int(request.read("maxTokens"))
    with core.write() as state:
        lesson = state.look_up(request)
        require_evaluable(lesson)
        if "expectedVersion" not in request:
            raise MseError("method_not_evaluable", "expectedVersion is required")
        debits = [spend["tokens"] for spend in state.spends_today("evaluation")]
        is_busy = len(state.jobs) >= limits["evaluation_jobs_live_max"]
        is_too_dear = sum(debits) + tokens > config.evaluation_tokens_per_day
        if is_busy or is_too_dear or len(debits) >= config.evaluation_calls_per_day:
            return state.skipped("evaluation_budget")
        ticket, expires_at = state.new_id(), state.now + limits["evaluation_ticket_ttl_ms"]
        state.add(state.jobs, {"ticket": ticket, **_job(lesson, cases), "tokens": tokens, "expiresAt": expires_at})
        state.add(state.spends, {"kind": "evaluation", "ticket": ticket, "tokens": tokens, "at": state.now})
        return {"ticket": ticket, "maxTokens": tokens}


def serve_evaluation_cancel(core: Core, request: Request) -> Json:
    with core.write() as state:
        if (job := find(state.jobs, "ticket", request.get("ticket"))) and state.closes(_MACHINE, "open", "cancel"):
            state.jobs.remove(job)
        return {}


def settle_ticket(state: State, ticket: object, lesson: Json, trials: list[Json]) -> bool:
    """Use the ticket up, and say whether the trials cost more than it allowed."""
    machine, job = state.spec.machine(_MACHINE), find(state.jobs, "ticket", ticket)
    guards = {"same_job"} if job and _job(lesson, trials).items() <= job.items() else set()
    if job is None or (reached := machine.target("open", "settle", guards)) is None:
        raise MseError("evaluation_ticket_rejected")
    if reached in machine.final:
        state.jobs.remove(job)
    costs = (trial[arm]["tokens"] for trial in trials for arm in gate.ARMS)
    spent = int(sum(job["tokens"] if cost is None else cost for cost in costs))
    if (spend := find(state.spends, "ticket", ticket)) and spent > spend["tokens"]:
        state.update(state.spends, spend, tokens=spent)
    return bool(spent > job["tokens"])


def require_evaluable(lesson: Json) -> None:
    if lesson["kind"] != "method" or lesson["status"] == "suspended":
        raise MseError("method_not_evaluable")


def _job(lesson: Json, cases: list[Json]) -> Json:
    return {"lessonId": lesson["id"], "version": lesson["version"], "manifestHash": gate.manifest_hash(cases)}
