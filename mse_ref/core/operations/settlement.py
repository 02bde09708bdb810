"""The rest of a turn: adopting or giving up its receipt, and crediting its lessons."""

from mse_ref.core import hashes, ledger, lifecycle, receipts, turns
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Request, is_hash
from mse_ref.core.registered import check_id
from mse_ref.core.state import State, find, last
from mse_ref.core.validator import fits, is_number
from mse_ref.spec import Json


def serve_accept(core: Core, request: Request) -> Json:
    ids = request.read("lessonIds")
    request.require_type("receipt")
    with core.write() as state:
        receipt = find(state.receipts, "id", request.get("receipt"))
        if receipt is None or not set(ids) <= {offer["id"] for offer in receipt["selected"]}:
            raise MseError("receipt_rejected")
        if receipts.is_stale(state, receipt):
            raise MseError("receipt_stale")
        before, guards = receipts.phase(receipt), {"same_lessons"} if ids == receipt["accepted"] else set()
        if state.spec.machine("receipt").target(before, "accept", guards) != "accepted":
            raise MseError("receipt_rejected", "the receipt cannot be accepted with these lessons now")
        if before == "accepted":
            return {"duplicate": True}
        state.update(state.receipts, receipt, accepted=list(ids))
        for lesson in [row for row in state.lessons if row["id"] in ids]:
            state.update(state.lessons, lesson, adopted=lesson["adopted"] + 1, **lifecycle.renewal(state, lesson))
        if is_hash(session := receipt.get("unseenBy")):
            seen = [ledger.offer_key(offer) for offer in receipt["selected"] if offer["id"] in ids]
            ledger.mark_seen(core.store, state, session, seen)
        return {}


def serve_cancel(core: Core, request: Request) -> Json:
    with core.write() as state:
        if receipt := find(state.receipts, "id", request.get("receipt")):
            receipts.close(state, receipt, "cancel")
        return {}


def serve_complete(core: Core, request: Request) -> Json:
    turn, scope = request.turn(), core.config.scope(request)
    outcome = request.read("outcome")
    evidence = request.get("evidence")
    if outcome == "verified" and not fits(core.spec, "trustedEvidence", evidence):
        raise MseError("verification_required")
    event_id = hashes.of_text(f"complete:{turn}")
    fingerprint, content = hashes.of_json([scope, outcome, evidence]), hashes.of_content([scope, outcome, evidence])
    with core.write() as state:
        if event := find(state.events, "id", event_id):
            if fingerprint != event["fingerprint"] and content != event.get("contentHash"):
                raise MseError("event_conflict")
            return {"duplicate": True, "outcome": outcome, "attributed": event.get("attributed", 0)}
        issued = [receipt for receipt in state.receipts if receipt["turn"] == turn]
        own = [receipt for receipt in issued if receipt.get("scope") == scope]
        adopted = {offer["id"]: offer for each in own for offer in each["selected"] if offer["id"] in each["accepted"]}
        checks = _checks(state, evidence, outcome, list(adopted))
        if issued and not own:
            raise MseError("turn_scope_mismatch")
        attributed = 0
        for offer in adopted.values() if outcome != "cancelled" else ():
            if lesson := receipts.unchanged_lesson(state, offer):
                attributed += 1
                _credit(state, lesson, find(checks, "lessonId", lesson["id"]), hashes.of_text(request["sessionId"]))
        for receipt in issued:
            receipts.close(state, receipt, "complete")
        settled: Json = {"outcome": outcome, "evidenceHash": None if evidence is None else hashes.of_json(evidence)}
        if "openTurns" in state.extras:
            turns.strike(state, turn)
        if any("unseenBy" in receipt and not receipt["accepted"] for receipt in issued):
            settled["retryable"] = True
        if content != fingerprint:
            settled["contentHash"] = content
        state.add_event(event_id, fingerprint, **settled, attributed=attributed)
        return {"attributed": attributed, "outcome": outcome}


def _checks(state: State, evidence: object, outcome: str, adopted: list[str]) -> list[Json]:
    """What the evidence says about single lessons."""
    if not isinstance(evidence, dict):
        return []
    is_trusted = fits(state.spec, "trustedEvidence", evidence)
    if "checks" in evidence:
        checks: list[Json] = evidence["checks"]
        if not is_trusted or not fits(state.spec, "bookableChecks", checks):
            raise MseError("invalid_evidence")
        if len(set(named := [check["lessonId"] for check in checks])) < len(named):
            raise MseError("invalid_evidence", "two checks name one lesson")
    elif is_trusted:
        named = evidence["lessonIds"] if evidence.get("lessonIds") is not None else adopted
        if not isinstance(named, list):
            raise MseError("invalid_evidence", "lessonIds must be a list")
        # The unversioned contract covers one lesson, and an unknown outcome says nothing about it.
        binds = len(named) == 1 and outcome != "unknown"
        checks = [{"lessonId": named[0], "passed": outcome == "verified"}] if binds else []
    else:
        return []
    if any(lesson_id not in adopted for lesson_id in named):
        raise MseError("evidence_not_adopted")
    return checks


def _credit(state: State, lesson: Json, check: Json | None, session: str) -> None:
    if check is None or not _applies(state, check, lesson):
        state.update(state.lessons, lesson, inconclusive=lesson["inconclusive"] + 1)
    elif check["passed"]:
        sessions = list(dict.fromkeys([*lesson["verifiedSessions"], session]))
        sessions = last(sessions, state.limits["verified_sessions_max"])
        state.update(state.lessons, lesson, verified=lesson["verified"] + 1, verifiedSessions=sessions)
    else:
        lesson = state.update(state.lessons, lesson, failed=lesson["failed"] + 1)
        if lesson["kind"] == "method":
            lifecycle.withdraw(state, lesson, "regression")


def _applies(state: State, check: Json, lesson: Json) -> bool:
    if "version" not in check:
        return bool(lesson["kind"] == "correction")
    is_current = is_number(check["version"]) and check["version"] == lesson["version"]
    return is_current and check_id(state.spec, lesson["methodId"]) in (None, check.get("checkId"))
