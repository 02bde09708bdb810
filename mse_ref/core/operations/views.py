"""The read-only operations. They take no lock and write nothing."""

from mse_ref.base.js_json import utf8
from mse_ref.core import hashes, ledger, registered
from mse_ref.core.core import Core
from mse_ref.core.errors import declared
from mse_ref.core.fields import Request
from mse_ref.core.state import State, is_withheld, last
from mse_ref.spec import Json

_PRIVATE = frozenset({"scope", "terms", "sourceTurn", "verifiedSessions", "environment", "hypothesis"})
_FEATURES = ("persistentRecall", "isolatedEvaluation", "portableMethods", "recallDiagnostics", "environmentBound")


def serve_status(core: Core, request: Request) -> Json:
    state = core.read(any_schema=True)
    counters = ("adopted", "verified", "failed", "inconclusive")
    return {
        "schema": state.schema,
        "migrationRequired": state.schema == 1,
        "lessons": len(state.lessons),
        "budgetBytes": core.config.context_bytes,
        "sessionBudgetBytes": core.limits["session_bytes_max"],
        "maxLessons": core.config.lessons_per_turn,
        "counts": _by_status(state, state.lessons),
        **{counter: sum(lesson[counter] for lesson in state.lessons) for counter in counters},
        "reflectionsLast24h": len(state.spends_today("reflection")),
        "experiments": len(state.experiments),
        "evaluationTokensReserved24h": sum(spend["tokens"] for spend in state.spends_today("evaluation")),
        "evaluationTokensPerDay": core.config.evaluation_tokens_per_day,
        "capabilities": {
            "protocol": 2,
            "requestEvidence": "trusted_host",
            "registeredCheckers": list(registered.methods(core.spec)),
            "automaticArbitraryTaskVerification": False,
            **dict.fromkeys(_FEATURES, True),
            "recallReasons": list(core.spec.codes["reason"]),
        },
    }


def serve_list(core: Core, request: Request) -> Json:
    request.drop_blank("status")
    rows = _in_scope(core.read(), request)
    limit = int(request.read("limit", core.limits["list_limit_default"]))
    rows = [row for row in rows if request.get("status") in (None, row["status"])]
    return {"lessons": [_public(row) for row in last(rows, limit)]}


def serve_inspect(core: Core, request: Request) -> Json:
    state = core.read()
    rows, environment = _in_scope(state, request), request.environment()
    lessons = [
        {
            **_public(row),
            "expired": state.is_expired(row),
            "environment": row["environment"],
            "currentEnvironment": _applies_in(row, environment),
        }
        for row in rows
        if request.get("lessonId") in (None, row["id"])
    ]
    sizes = {"total": len(rows), "storeCap": core.limits["lessons_max"]}
    return {"scopeKind": _scope_kind(request), **sizes, "lessons": lessons}


def serve_history(core: Core, request: Request) -> Json:
    state = core.read()
    lesson_id = state.look_up(request)["id"]
    experiments = [experiment for experiment in state.experiments if experiment.get("lessonId") == lesson_id]
    return {"lessonId": lesson_id, "experiments": last(experiments, core.limits["history_experiments_max"])}


def serve_diagnose(core: Core, request: Request) -> Json:
    state, limits = core.read(), core.limits
    rows, environment = _in_scope(state, request), request.environment()
    session_id, prompt = request.read("sessionId"), request.read("prompt")
    session = None if session_id is None else ledger.load(core.store, state, hashes.of_text(session_id))
    reply = {
        "scopeKind": _scope_kind(request),
        "budgetBytes": core.config.context_bytes,
        "maxLessons": core.config.lessons_per_turn,
        "reasons": list(core.spec.codes["reason"]),
        "library": _library(state, rows, environment),
        "session": session and _session(session, limits["session_bytes_max"]),
    }
    if prompt is not None:
        reply["prompted"] = _dry_run(core, state, prompt, core.config.scope(request), environment, session)
    return reply


def _library(state: State, rows: list[Json], environment: str) -> Json:
    methods = [row for row in rows if row["kind"] == "method"]
    in_use = [row for row in methods if row["status"] != "suspended"]
    local = [row["status"] for row in in_use if _applies_in(row, environment)]
    by_status = _by_status(state, rows)
    return {
        "total": len(state.lessons),
        "scopeLessons": len(rows),
        "otherScope": len(state.lessons) - len(rows),
        "activeCorrections": sum(row["kind"] == "correction" and state.is_active(row) for row in rows),
        "methods": len(methods),
        "methodsValidated": sum(row["status"] == "validated" for row in methods),
        "methodsUnvalidated": len(local) - local.count("validated"),
        "otherEnvironment": len(in_use) - len(local),
        "suspended": by_status["suspended"],
        "expired": sum(map(state.is_expired, rows)),
        "byStatus": by_status,
    }


def _session(session: Json, budget: int) -> Json:
    used = session["bytes"]
    return {"bytes": used, "budgetBytes": budget, "remainingBytes": budget - used, "offered": len(session["offered"])}


def _dry_run(core: Core, state: State, prompt: str, scope: str, environment: str, session: Json | None) -> Json:
    from mse_ref.core.advice import consult
    from mse_ref.core.language.keys import analyse
    from mse_ref.core.recall import recall

    query, advice = analyse(prompt), consult(core, prompt, scope, learning=False)
    found = recall(state, query, scope, environment, None, session or {"bytes": 0, "offered": []}, advice.scores)
    return {
        **({"portFailure": advice.failure} if advice.failure else {}),
        "queryTopics": query.labels()[: state.limits["diagnose_topics_max"]],
        **found.counters,
        "budgetBytes": found.budget_bytes,
        "wouldInjectBytes": len(utf8(found.context)),
        "wouldInjectLessons": [offer["id"] for offer in found.offers],
        "fitted": len(found.offers),
        "reason": declared(state.spec, "reason", found.reason),
    }


def _in_scope(state: State, request: Request) -> list[Json]:
    scope = state.config.scope(request)
    return [row for row in state.lessons if row["scope"] == scope]


def _scope_kind(request: Request) -> str:
    return "project" if "projectKey" in request else "instance"


def _applies_in(lesson: Json, environment: str) -> bool:
    return bool(lesson["kind"] == "correction" or lesson["environment"] == environment)


def _by_status(state: State, rows: list[Json]) -> dict[str, int]:
    machine, statuses = state.spec.machine("lesson"), [row["status"] for row in rows]
    return {status: statuses.count(status) for status in machine.states if status != machine.initial}


def _public(lesson: Json) -> Json:
    shown = {key: value for key, value in lesson.items() if key not in _PRIVATE}
    return {**shown, "withheld": True} if is_withheld(lesson) else shown
