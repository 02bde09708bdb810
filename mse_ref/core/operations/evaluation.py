"""Judging a method on paired trials, and checking an artifact with a validated one."""

from mse_ref.core import algorithms, gate, hashes, lifecycle, registered
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Request
from mse_ref.core.operations.evaluation_tickets import require_evaluable, settle_ticket
from mse_ref.core.state import State, find
from mse_ref.spec import Json, Spec

_REGISTERED = "registered_algorithm"


def serve_evaluate(core: Core, request: Request) -> Json:
    policy = _read(core.spec, request)
    with core.write() as state:
        return _evaluate(state, request, policy)


def serve_evaluate_registered(core: Core, request: Request) -> Json:
    with core.write() as state:
        if earlier := _registered_replay(state, request):
            return {"duplicate": True, **earlier}
        lesson = state.look_up(request)
        if lesson["methodId"] not in registered.methods(core.spec):
            raise MseError("registered_method_required")
        request = _with_built_in_suite(core.spec, request, lesson, lesson["version"])
        return _evaluate(state, request, _read(core.spec, request))


def evaluate_at_once(state: State, lesson: Json) -> Json:
    """Run the built-in suite of a registered method that a reflection has just named."""
    request = _with_built_in_suite(state.spec, {}, lesson, lesson["version"])
    identity = {"id": state.new_id(), "fingerprint": hashes.of_json(request["trials"])}
    evidence = {"suiteHash": hashes.of_text(request["suiteId"]), "basis": _REGISTERED}
    return _judge(state, lesson, request["trials"], gate.read_policy(state.spec, {}), identity, evidence)


def serve_check_artifact(core: Core, request: Request) -> Json:
    lesson = core.read().look_up(request)
    if lesson["status"] != "validated" or lesson["methodId"] not in registered.methods(core.spec):
        raise MseError("validated_checker_required")
    source, artifact = request.get("source"), request.get("artifact")
    report, _ = algorithms.check_and_repair(core.spec, lesson["methodId"], source, artifact)
    return {**report, "lessonId": lesson["id"], "version": lesson["version"]}


def serve_apply_method(core: Core, request: Request) -> Json:
    source, artifact = request.get("source"), request.get("artifact")
    report, rows = algorithms.check_and_repair(core.spec, request.get("methodId"), source, artifact)
    status = {"pass": "unchanged", "fail": "applied"}.get(report["status"], "not_applicable")
    return {"status": status, "reason": report["reason"], "artifact": rows}


def _read(spec: Spec, request: Request) -> Json:
    """Refuse a malformed request, and return its policy."""
    request.require_type("eventId", "suiteId")
    policy = gate.read_policy(spec, request)
    if fault := request.fault("trials"):
        raise request.refusal("trials", fault, "invalid_evaluation_trial" if fault.location else None)
    gate.require_distinct(request["trials"], "invalid_evaluation_trial")
    request.read("eventId", code="invalid_input")
    return policy


def _evaluate(state: State, request: Request, policy: Json) -> Json:
    identity = {"id": hashes.of_text(request["eventId"]), **_fingerprints(request)}
    if earlier := find(state.experiments, "id", identity["id"]):
        if not _is_same_request(earlier, identity):
            raise MseError("event_conflict")
        return {"duplicate": True, **earlier}
    lesson, trials = state.look_up(request), request["trials"]
    require_evaluable(lesson)
    if "expectedVersion" not in request:
        raise MseError("stale_version", "expectedVersion is required")
    basis = _REGISTERED if request.get("basis") == _REGISTERED else "host_trial"
    if basis == _REGISTERED and not _is_built_in_suite(state.spec, lesson, trials):
        raise MseError("invalid_evaluation_basis")
    overspent = request.get("ticket") not in (None, "") and settle_ticket(state, request["ticket"], lesson, trials)
    suite_hash = hashes.of_text(request.read("suiteId", code="invalid_input"))
    evidence = {"suiteHash": suite_hash, "manifestHash": gate.manifest_hash(trials), "basis": basis}
    return _judge(state, lesson, trials, policy, identity, evidence, overspent)


def _judge(
    state: State,
    lesson: Json,
    trials: list[Json],
    policy: Json,
    identity: Json,
    evidence: Json,
    overspent: bool = False,
) -> Json:
    summary = gate.summarise(trials, policy)
    objections = {**gate.objections(summary, policy), "evaluation_budget_exceeded": overspent}
    objections["replacement_changed"] = not any(objections.values()) and _has_lost_its_predecessor(state, lesson)
    decision, reasons, withdraws = gate.decide(state.spec, objections)
    verdict = {"decision": decision, "reasons": reasons, "summary": summary}
    subject = {"lessonId": lesson["id"], "version": lesson["version"], "at": state.now}
    if decision == "accepted":
        lesson = lifecycle.promote(state, lesson, identity["id"], evidence["basis"])
    elif withdraws:
        lesson, _ = lifecycle.withdraw(state, lesson, "regression")
    state.add_experiment({**identity, **subject, **evidence, **verdict})
    return {**verdict, "lessonId": lesson["id"], "version": lesson["version"], "status": lesson["status"]}


def _has_lost_its_predecessor(state: State, lesson: Json) -> bool:
    if lesson["status"] != "candidate" or not lesson.get("replaces"):
        return False
    predecessor = state.lesson(lesson["replaces"])
    return predecessor is None or not (
        predecessor["status"] == "validated" or predecessor.get("replacedBy") == lesson["id"]
    )


def _fingerprints(request: Request) -> Json:
    return {"fingerprint": hashes.of_json(request), "contentHash": hashes.of_content(request)}


def _is_same_request(experiment: Json, fingerprints: Json) -> bool:
    return any(experiment.get(key) == fingerprints[key] for key in ("fingerprint", "contentHash"))


def _is_built_in_suite(spec: Spec, lesson: Json, trials: list[Json]) -> bool:
    is_registered = lesson["methodId"] in registered.methods(spec)
    return is_registered and trials == algorithms.built_in_trials(spec, lesson["methodId"])


def _with_built_in_suite(spec: Spec, request: Json, lesson: Json, version: object) -> Request:
    event_id = request.get("eventId")
    suite = {
        "expectedVersion": version,
        "eventId": f"registered:{lesson['id']}:{version}" if event_id is None else event_id,
        "suiteId": f"registered-v1:{lesson['methodId']}",
        "basis": _REGISTERED,
        "trials": algorithms.built_in_trials(spec, lesson["methodId"]),
    }
    return Request(spec, "evaluate", request | suite)


def _registered_replay(state: State, request: Request) -> Json | None:
    """The experiment of an earlier call that this one repeats. That call moved the version on, so look before it."""
    lesson = state.lesson(request.get("lessonId"))
    if lesson is None or lesson["methodId"] not in registered.methods(state.spec):
        return None
    if isinstance(request.get("eventId"), str):
        event_id = request["eventId"]
    elif "expectedVersion" not in request and lesson["status"] == "validated" and not state.is_expired(lesson):
        event_id = f"registered:{lesson['id']}:{lesson['version'] - 1}"
    else:
        return None
    if (earlier := find(state.experiments, "id", hashes.of_text(event_id))) is None:
        return None
    version = request.get("expectedVersion", earlier.get("version"))
    repeated = _with_built_in_suite(state.spec, request, lesson, version)
    return earlier if _is_same_request(earlier, _fingerprints(repeated)) else None
