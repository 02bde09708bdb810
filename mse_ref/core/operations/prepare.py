"""The start of a turn: learn what the prompt asks to keep, or else offer what it needs."""

from mse_ref.base.js_json import utf8
from mse_ref.core import fields, hashes, ledger, receipts
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError, declared
from mse_ref.core.language.capture import find_correction, has_replacement_cue
from mse_ref.core.language.keys import analyse
from mse_ref.core.recall import Recall, offer_key, recall
from mse_ref.core.state import State, find
from mse_ref.spec import Json


def prepare(core: Core, request: Json) -> Json:
    config, limits = core.config, core.limits
    turn, prompt, scope = fields.turn(request, limits), fields.prompt(request, limits), config.scope(request)
    if request.get("origin") != "user":
        return _nothing(core, "filtered_origin", {"filteredOrigin": True})
    environment = fields.environment(request, limits)
    query_hash = hashes.of_json([scope, prompt, config.context_bytes, config.lessons_per_turn, environment])
    with core.write() as state:
        if find(state.events, "id", hashes.of_text(f"complete:{turn}")):
            return _nothing(core, "turn_closed", {"settled": True})
        learned = _learn_from(state, prompt, scope, environment, turn)
        if receipt := find(state.receipts, "turn", turn):
            if receipt.get("queryHash") == query_hash and receipts.can_be_served_again(state, receipt):
                return {**_offer(core, receipt, {"reusedReceipt": True}), "learned": learned}
            receipts.close(state, receipt, "replace")
        session = ledger.load(core.store, state, request["sessionId"])
        query = analyse(prompt)
        found = recall(state, query, scope, environment, turn, session)
        diagnostics = {
            **found.counters,
            "queryTopics": len(query.semantic),
            "budgetBytes": config.context_bytes,
            "maxLessons": config.lessons_per_turn,
            "sessionBytes": session["bytes"],
            "remainingBytes": limits["session_bytes_max"] - session["bytes"],
            "sessionBudgetBytes": limits["session_bytes_max"],
        }
        if empty := _reason_to_offer_nothing(core, learned or {}, found, diagnostics):
            return {**empty, "learned": learned}
        if len(state.receipts) >= limits["receipts_max"]:
            raise MseError(
                "receipt_capacity", "too many turns are open; complete or cancel one, or wait until one expires"
            )
        size = len(utf8(found.context))
        ledger.debit(core.store, state, session, size, [offer_key(offer) for offer in found.offers])
        receipt = {
            "id": state.new_id(),
            "turn": turn,
            "scope": scope,
            "environment": environment,
            "queryHash": query_hash,
            "context": found.context,
            "selected": found.offers,
            "accepted": [],
            "expiresAt": state.now + limits["receipt_ttl_ms"],
        }
        state.add(state.receipts, receipt)
        return {**_offer(core, receipt, {**diagnostics, "selectedBytes": size}), "learned": learned}


def _learn_from(state: State, prompt: str, scope: str, environment: str, turn: str) -> Json | None:
    correction = find_correction(prompt)
    if correction is None or not analyse(correction.instruction).is_specific("correction"):
        return None
    from mse_ref.core.language.secrets import repeats_a_secret  # Few prompts state a rule.
    from mse_ref.core.learning import Proposal, learn

    if repeats_a_secret(correction.instruction, prompt):
        return None
    proposal = Proposal(
        event_id=hashes.of_text(f"correction:{turn}"),
        fingerprint=hashes.of_json([scope, correction.instruction, correction.topic_key, correction.value]),
        scope=scope,
        environment=environment,
        kind="correction",
        instruction=correction.instruction,
        hypothesis=hashes.of_json([correction.instruction, environment]),
        source_turn=turn,
        topic_key=correction.topic_key,
        value=correction.value,
        replacement_cue=correction.topic_key is not None and has_replacement_cue(prompt),
        from_prompt=True,
    )
    return {"ok": True, **learn(state, proposal)}


def _reason_to_offer_nothing(core: Core, learned: Json, found: Recall, diagnostics: Json) -> Json | None:
    if learned.get("skipped") == "conflict_unresolved":
        conflict = {key: learned[key] for key in ("topicKey", "value", "existing")}
        return _nothing(core, "conflict_unresolved", {**diagnostics, "conflict": conflict})
    if learned.get("duplicate") is False:
        return _nothing(core, "correction_learned", diagnostics)
    if found.offers:
        return None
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
