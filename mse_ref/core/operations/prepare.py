"""The start of a turn: learn what the prompt asks to keep, or else offer what it needs."""

from typing import NamedTuple

from mse_ref.base.js_json import utf8
from mse_ref.core import hashes, ledger, lifecycle, receipts, turns
from mse_ref.core.advice import Advice, consult
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError, declared
from mse_ref.core.fields import Request
from mse_ref.core.language.capture import find_correction, has_replacement_cue
from mse_ref.core.language.keys import analyse
from mse_ref.core.recall import Recall, recall
from mse_ref.core.state import State, find
from mse_ref.spec import Json


class _Turn(NamedTuple):
    id: str
    prompt: str
    scope: str
    environment: str
    request: Request
    advice: Advice


def serve_prepare(core: Core, request: Request) -> Json:
    options = core.options
    turn_id, prompt, scope = request.turn(), request.read("prompt"), core.config.scope(request)
    if request.get("origin") != "user":
        return _nothing(core, "filtered_origin", {"filteredOrigin": True})
    environment = request.environment()
    turn = _Turn(turn_id, prompt, scope, environment, request, consult(core, prompt, scope, learning=True))
    with core.write() as state:
        if settled := find(state.events, "id", hashes.of_text(f"complete:{turn.id}")):
            if not (options.offer_until_seen and settled.get("retryable")):
                return _nothing(core, "turn_closed", {"settled": True})
            state.events.remove(settled)
        if options.keep_turns:
            turns.note(state, turn.id, request)
        before = list(state.lessons)
        if options.take_back:
            _take_back(state, turn)
        learned = _learn(state, turn)
        changes = {"changes": _changes(state, before, learned or {}, scope)} if options.report_changes else {}
        return {**_recall(core, state, turn, learned or {}), "learned": learned, **changes}


def _take_back(state: State, turn: _Turn) -> None:
    from mse_ref.core.language.reversal import taken_back

    rules = [row for row in state.in_reach(turn.scope) if row["status"] == "reminder"]
    earlier = [row for row in rules if row["expiresAt"] > state.lapsed_by and row["sourceTurn"] != turn.id]
    for position in taken_back(turn.prompt, [row["instruction"] for row in earlier]):
        lifecycle.withdraw(state, earlier[position], "manual")


def _learn(state: State, turn: _Turn) -> Json | None:
    event_id, text = hashes.of_text(f"correction:{turn.id}"), turn.advice.extracted
    if text is None:
        text = find_correction(turn.prompt)
    if not text or not analyse(text).is_specific("correction"):
        return None
    from mse_ref.core.language.safety import is_safe_to_capture  # Few prompts state a rule.
    from mse_ref.core.language.secrets import repeats_a_secret
    from mse_ref.core.stating import apply_options, state_rule

    if not is_safe_to_capture(text) or repeats_a_secret(text, turn.prompt):
        return None
    if state.options.extractor and (event := find(state.events, "id", event_id)):
        return {"ok": True, "duplicate": True, "id": event.get("lessonId")}  # A model may word it anew on a retry.
    origin: Json = {"environment": turn.environment, "turn": turn.id}
    learned = state_rule(state, text, turn.scope, event_id, replacing=has_replacement_cue(turn.prompt), **origin)
    apply_options(state, learned, {**turn.request, "always": None})
    return {"ok": True, **learned}


def _changes(state: State, before: list[Json], learned: Json, scope: str) -> Json:
    if state.lessons == before:
        return {"learned": [], "replaced": []}
    new = state.lesson(learned.get("id")) if learned.get("duplicate") is False else None
    in_force = {row["id"] for row in state.in_reach(scope) if state.is_active(row)}
    overridden = new.get("overrides", ()) if new else ()
    was_active = {row["id"] for row in before if state.is_active(row)} - in_force
    gone = [row for row in state.lessons if row["id"] in was_active]
    replaced = [row for row in gone if row["status"] == "suspended" or row["id"] in overridden]
    return {"learned": [state.describe(new)] if new else [], "replaced": list(map(state.describe, replaced))}


def _recall(core: Core, state: State, turn: _Turn, learned: Json) -> Json:
    config, limits = core.config, core.limits
    asked = [turn.scope, turn.prompt, config.context_bytes, config.lessons_per_turn, turn.environment]
    query_hash = hashes.of_json(asked)
    if receipt := find(state.receipts, "turn", turn.id):
        if receipt.get("queryHash") == query_hash and receipts.can_be_served_again(state, receipt):
            return _offer(core, receipt, {"reusedReceipt": True})
        receipts.close(state, receipt, "replace")
    if turn.advice.failure:
        return _nothing(core, "store_failure", {"portFailure": turn.advice.failure})
    session = ledger.load(core.store, state, hashes.of_text(turn.request["sessionId"]))
    query, is_new = analyse(turn.prompt), learned.get("duplicate") is False
    found = recall(
        state, query, turn.scope, turn.environment, turn.id, session, turn.advice.scores, standing_only=is_new
    )
    diagnostics = {
        **found.counters,
        "queryTopics": len(query.semantic),
        "budgetBytes": config.context_bytes,
        "maxLessons": config.lessons_per_turn,
        "sessionBytes": session["bytes"],
        "remainingBytes": limits["session_bytes_max"] - session["bytes"],
        "sessionBudgetBytes": limits["session_bytes_max"],
    }
    if empty := _reason_to_offer_nothing(core, learned, found, diagnostics):
        return empty
    receipt = _issue_receipt(core, state, turn, found, session, query_hash)
    return _offer(core, receipt, {**diagnostics, "selectedBytes": len(utf8(found.context))})


def _issue_receipt(core: Core, state: State, turn: _Turn, found: Recall, session: Json, query_hash: str) -> Json:
    if len(state.receipts) >= state.limits["receipts_max"]:
        raise MseError("receipt_capacity", "too many turns are open; complete or cancel one, or wait until one expires")
    until_seen = state.options.offer_until_seen
    offered = [] if until_seen else list(map(ledger.offer_key, found.offers))
    ledger.debit(core.store, state, session, len(utf8(found.context)), offered)
    receipt = {
        "id": state.new_id(),
        "turn": turn.id,
        "scope": turn.scope,
        "environment": turn.environment,
        "queryHash": query_hash,
        "context": found.context,
        "selected": found.offers,
        "accepted": [],
        "expiresAt": state.now + state.limits["receipt_ttl_ms"],
        **({"unseenBy": session["id"]} if until_seen else {}),
    }
    return state.add(state.receipts, receipt)


def _reason_to_offer_nothing(core: Core, learned: Json, found: Recall, diagnostics: Json) -> Json | None:
    if learned.get("skipped") == "conflict_unresolved":
        conflict = {key: learned[key] for key in ("topicKey", "value", "existing")}
        return _nothing(core, "conflict_unresolved", {**diagnostics, "conflict": conflict})
    if found.offers:
        return None
    if learned.get("duplicate") is False:
        return _nothing(core, "correction_learned", diagnostics)
    return _nothing(core, found.reason, {**diagnostics, "wouldInjectBytes": 0, "fitted": 0})


def _nothing(core: Core, reason: str, diagnostics: Json) -> Json:
    empty: Json = {"context": "", "receipt": None, "lessons": [], "lessonVersions": [], "bytes": 0}
    return {"reason": declared(core.spec, "reason", reason), **empty, "diagnostics": diagnostics}


def _offer(core: Core, receipt: Json, diagnostics: Json) -> Json:
    return {
        "reason": declared(core.spec, "reason", "recalled"),
        "receipt": receipt["id"],
        "receiptExpiresAt": receipt["expiresAt"],
        "context": receipt["context"],
        "lessons": [offer["id"] for offer in receipt["selected"]],
        "lessonVersions": receipt["selected"],
        "sources": receipt["selected"],
        "bytes": len(utf8(receipt["context"])),
        "budgetBytes": core.config.context_bytes,
        "diagnostics": diagnostics,
    }
