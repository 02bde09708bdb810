"""Asking a model what a finished turn teaches. The adapter makes the call; the core budgets it and vets the answer."""

from mse_ref.base.js_json import stringify, trim, utf16_length
from mse_ref.core import hashes, registered
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError, declared
from mse_ref.core.fields import Request
from mse_ref.core.language.safety import is_sensitive
from mse_ref.core.learning import Proposal, learn
from mse_ref.core.operations.record import lesson_text, require_specific
from mse_ref.core.state import State, find
from mse_ref.spec import Json

_MACHINE = "reflection_ticket"


def serve_reflection_request(core: Core, request: Request) -> Json:
    limits = core.limits
    turn, scope = request.turn(), core.config.scope(request)
    environment = request.environment()
    outcome, task, result = map(request.read, ("outcome", "taskSummary", "resultSummary"))
    if is_sensitive(task + result) or is_sensitive(f"{task}\n{result}"):
        return {"skipped": declared(core.spec, "skip", "sensitive_summary")}
    if min(utf16_length(trim(task)), utf16_length(trim(result))) < limits["summary_units_min"]:
        return {"skipped": declared(core.spec, "skip", "insufficient_summary")}
    event_id = hashes.of_text(f"reflection:{turn}")
    with core.write() as state:
        if find(state.events, "id", event_id):
            return state.skipped("duplicate")
        earlier = [spend["at"] for spend in state.spends_today("reflection")]
        too_soon = any(state.now - at < limits["reflection_gap_ms"] for at in earlier)
        if too_soon or len(earlier) >= limits["reflections_per_day_max"]:
            return state.skipped("reflection_budget")
        ticket = state.new_id()
        fingerprint = hashes.of_json([scope, environment, task, result, outcome])
        place = {"scope": scope, "environment": environment}
        state.add_event(event_id, fingerprint, reflection=True, **place, ticket=ticket, settled=False, sourceTurn=turn)
        state.add(state.spends, {"kind": "reflection", "at": state.now, "tokens": 0})
        text = stringify({"task": task, "result": result, "evidence": outcome})
        call = {"maxTokens": limits["reflection_tokens_max"], "system": _system_prompt(core), "text": text}
        return {"ticket": ticket, "environment": environment, "request": call}


def serve_reflection_result(core: Core, request: Request) -> Json:
    request.require_type("ticket")
    if (fault := request.fault("result")) and not fault.location:  # Its two fields have codes of their own.
        raise request.refusal("result", fault)
    lesson = _read_result(core, request["result"])
    with core.write() as state:
        if (event := _open_ticket(state, request.get("ticket"))) is None:
            raise MseError("reflection_expired")
        state.update(state.events, event, settled=state.closes(_MACHINE, "open", "settle"))
        if lesson is None:
            return state.skipped("abstained")
        require_specific(lesson["instruction"], "method")
        environment = event.get("environment", hashes.DEFAULT_ENVIRONMENT)
        proposal = Proposal(
            event_id=hashes.of_text(f"reflection-result:{event['ticket']}"),
            fingerprint=hashes.of_text(lesson["instruction"]),
            scope=event["scope"],
            environment=environment,
            kind="method",
            hypothesis=hashes.of_json([lesson["instruction"], environment]),
            source_turn=event.get("sourceTurn"),
            from_user=False,
            **lesson,
        )
        learned = learn(state, proposal)
        return {**learned, **_evaluation(state, learned)} if proposal.method_id else learned


def serve_reflection_cancel(core: Core, request: Request) -> Json:
    with core.write() as state:
        if event := find(state.events, "ticket", request.get("ticket")):
            state.update(state.events, event, settled=event.get("settled") or state.closes(_MACHINE, "open", "cancel"))
        return {}


def _system_prompt(core: Core) -> str:
    methods = [f"{name}: {method['instruction']}" for name, method in registered.methods(core.spec).items()]
    return "\n".join([core.spec.data("texts")["reflection"]["system"], *methods])


def _read_result(core: Core, result: Json) -> Json | None:
    """The proposal's own fields, or None when the model abstained."""
    method = None if result.get("methodId") in (None, "") else registered.method(core.spec, result["methodId"])
    if result["instruction"] is None:
        return None
    if method is None:
        return {"instruction": lesson_text(result["instruction"])}
    texts = {key: method[key] for key in ("instruction", "applicability", "exclusions")}
    return {"method_id": result["methodId"], **texts}


def _open_ticket(state: State, ticket: object) -> Json | None:
    event = find(state.events, "ticket", ticket)
    if event is None or event.get("settled"):
        return None
    is_late = state.now - event["at"] > state.limits["reflection_ticket_ttl_ms"] or state.is_misdated(event["at"])
    return None if is_late and state.closes(_MACHINE, "open", "expire") else event


def _evaluation(state: State, learned: Json) -> Json:
    lesson = state.lesson(learned.get("id"))
    if lesson is None or lesson["status"] != "candidate" or state.is_expired(lesson):
        return {"evaluation": "inconclusive"}
    from mse_ref.core.operations.evaluation import evaluate_at_once

    verdict = evaluate_at_once(state, lesson)
    return {"evaluation": verdict["decision"], "status": verdict["status"], "version": verdict["version"]}
