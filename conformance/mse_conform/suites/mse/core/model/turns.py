"""`prepare`: what it learns, and what it offers."""

from dataclasses import replace

from mse_conform.suites.mse.core.model import generations, wording
from mse_conform.suites.mse.core.model.call import LIMITS, SURELY_RECENT_MS, Call, is_usual
from mse_conform.suites.mse.core.model.governance import holders
from mse_conform.suites.mse.core.model.learning import Proposal, create, make_room
from mse_conform.suites.mse.core.model.naming import digest, environment_of, fingerprint, quoted, scope_of, turn_of
from mse_conform.suites.mse.core.model.recall import Recall, compare_counters, ledger_of, prospects_of
from mse_conform.suites.mse.core.model.records import Event, Ledger, Lesson, Receipt
from mse_conform.suites.mse.core.model.state import Claim, State

_CURRENCY_SLOT = "report.currency"


def filter_origin(state: State, call: Call) -> None:
    if call.proceeds:
        state.cause = Claim("CORE-ORIGIN-01", call)
        reply, origin = call.reply, call.input.get("origin")
        idle = not (reply["context"] or reply["lessons"] or reply.get("learned"))
        right = idle and reply["reason"] in ("filtered_origin", "internal_task")
        state.insist(
            "CORE-ORIGIN-01", right, call, f"a prompt of origin {quoted(origin)} got the reason {reply['reason']}"
        )
    elif "origin" not in call.input or not isinstance(call.input["origin"], str):
        call.excuses.add("invalid_input")


def follow_prepare(state: State, call: Call) -> None:
    turn, ledger = turn_of(call.input), ledger_of(state, call)
    _foresee_refusals(state, call, ledger)
    if not call.proceeds or _closed(state, call, turn):
        return
    learning = _learn(state, call, turn)
    query = fingerprint(
        call.config, *(call.input.get(key) for key in ("prompt", "projectKey")), environment_of(call.input)
    )
    if state.lost or _reused(state, call, turn, query):
        return
    reply = call.reply
    for offer in reply["lessonVersions"]:
        if offer["id"] in state.lessons and (claim := state.claims.get((offer["id"], "status"))) and claim.requirement:
            usable = "reminder" if state.lessons[offer["id"]].kind == "correction" else "validated"
            if is_usual(claim.requirement):
                state.see(call, offer["id"], {"status": usable, "version": offer["version"]})
    if state.lost:
        return
    versions = {offer["id"]: offer["version"] for offer in reply["lessonVersions"]}
    again = any((each.turn, each.versions) == (turn, versions) for each in state.receipts.values())
    debit = 0 if again else len(reply["context"].encode(errors="replace"))
    sure = not state.unnamed and not any(map(state.unsure, state.lessons))
    prospects = prospects_of(state, call, ledger, reply["lessons"])
    call.derived["recall"] = recall = Recall(call, reply["reason"], prospects, ledger, debit, sure, learning)
    compare_counters(state, recall, reply["diagnostics"])
    values = [
        (each.topic_key, each.value)
        for name in reply["lessons"]
        if (each := state.lessons.get(name)) and each.topic_key
    ]
    if values:
        state.note(
            "CORE-GOVERN-07", len(dict(values)) == len(set(values)), call, "one context has two values of a preference"
        )
    if reply["context"] or reply["lessons"]:
        _offer(state, recall, turn, query)


def _foresee_refusals(state: State, call: Call, ledger: Ledger) -> None:
    earlier = state.event(f"correction:{turn_of(call.input)}", call.now)
    if earlier and earlier.fingerprint != fingerprint(call.input["prompt"], call.input.get("projectKey")):
        call.excuses.add("event_conflict")
    if len(state.lessons) >= LIMITS["lessons_max"]:
        call.excuses.add("capacity")
        call.doubt = "no document says what a full store does"
    if len(ledger.offers) >= LIMITS["session_offers_max"]:  # The public core counts them only when it reads.
        call.excuses |= {"session_capacity", "invalid_session_state"}
    if sum(receipt.live for receipt in state.receipts.values()) >= LIMITS["receipts_max"]:
        call.excuses.add("receipt_capacity")
        if any(each.due for each in prospects_of(state, call, ledger, [])):
            call.bar("CORE-STORE-05", "receipt_capacity", "there is no room for another offer")


def _closed(state: State, call: Call, turn: str) -> bool:
    settled = state.events.get(f"complete:{turn}")
    if settled is None:
        return False
    reply, remembered = call.reply, state.event(f"complete:{turn}", call.now) is not None
    says_closed = reply["reason"] == "turn_closed" and not (
        reply["context"] or reply["lessons"] or reply.get("learned")
    )
    requirement = "CORE-CREDIT-08" if call.now - settled.at <= SURELY_RECENT_MS else "CORE-CREDIT-09"
    told = f"the turn was settled {'' if remembered else 'too long ago, '}and the reason is {reply['reason']}"
    state.insist(requirement, says_closed == remembered, call, told)
    return remembered or state.lost


def _learn(state: State, call: Call, turn: str) -> bool:
    """Follow what the subject says that it captured. Gives whether that took the turn's place."""
    told, prompt, scope = call.reply.get("learned") or {}, call.input["prompt"], scope_of(call.config, call.input)
    fresh = call.reply["reason"] == "correction_learned"
    known = state.lessons.get(told.get("id") or state.stated.get((scope, prompt), ""))
    known = known or next(
        (
            e
            for e in state.lessons.values()
            if (e.scope, e.instruction, e.kind) == (scope, prompt, "correction") and (told or fresh)
        ),
        None,
    )
    event = f"correction:{turn}"
    first = state.event(event, call.now) is None
    # A rule may meet an earlier preference, on which the documents are silent.
    may_clash = told.get("skipped") or call.reply["reason"] == "conflict_unresolved" or wording.names_a_currency(prompt)
    crowded = any(each.scope == scope for each in state.lessons.values())
    room = len(state.lessons) < LIMITS["lessons_max"]
    call.derived["captures"] = first and known is None and room and not (may_clash and crowded)
    _mind_preferences(state, call, scope)
    if known and first and known.scope == scope and not told.get("duplicate"):
        _restate(state, call, known, event)
    elif told.get("id") and fresh:
        make_room(state, call)
        slot = {"topicKey": _CURRENCY_SLOT, "value": value} if (value := wording.currency_chosen(prompt)) else {}
        proposal = Proposal(
            event, "", scope, "correction", "", environment_of(call.input), fields={"sourceTurn": turn, **slot}
        )
        if not known or known.scope != scope:
            create(state, call, proposal, "CORE-GOVERN-06", told)
            state.claim(None, call, told["id"], "replaces")
    elif fresh:
        state.unnamed = call
    if fresh or told.get("id"):
        state.events.setdefault(event, Event(fingerprint(prompt, call.input.get("projectKey")), call.now))
    if told.get("id"):
        state.stated[scope, prompt] = told["id"]
    clashed = call.reply["reason"] == "conflict_unresolved" and crowded and wording.names_a_currency(prompt)
    return bool(fresh or clashed or call.reply["reason"] == told.get("skipped"))


def _mind_preferences(state: State, call: Call, scope: str) -> None:
    told, prompt = call.reply.get("learned") or {}, call.input["prompt"]
    rivals = holders(state, call, scope, "correction", _CURRENCY_SLOT)
    if not rivals or not (told or call.reply["reason"] == "correction_learned"):
        return
    if wording.names_a_currency(prompt):
        for rival in rivals if call.reply["reason"] == "correction_learned" else ():
            state.blur(call, rival.id)
        call.derived["rival_preference"] = call
    else:
        state.note("CORE-CAPTURE-05", not told.get("skipped"), call, "a rule without a currency met the currency slot")
        for rival in rivals:
            state.claim("CORE-CAPTURE-05", call, rival.id, "status")


def _restate(state: State, call: Call, lesson: Lesson, event: str) -> None:
    told, fresh = call.reply.get("learned") or {}, call.reply["reason"] == "correction_learned"
    if lesson.status == "suspended" or state.unsure(lesson.id):
        if fresh and "status" in told:
            state.note(
                "CORE-GOVERN-06",
                told["status"] != "suspended",
                call,
                "the rule is called learned, and stays suspended",
            )
        generations.ask_again(state, call, lesson, event, told)
    elif not lesson.expired(call.now):
        generations.append(state, call, lesson.id, event)
        state.claim("CORE-GEN-01", call, lesson.id, "expires_at")
    elif state.insist("CORE-GEN-06", fresh, call, f"{_history_of(lesson)} stays expired"):
        generations.open_anew(state, call, lesson, event, "CORE-GEN-06", "reopen")
        state.change(None, call, lesson.id, source_turn=turn_of(call.input))


def _history_of(lesson: Lesson) -> str:
    if not lesson.generation:
        return "a restated rule from before generations were counted"
    return "a restated rule" if lesson.history_complete else "a rule that was restated more often than its ring holds"


def _reused(state: State, call: Call, turn: str, query: str) -> bool:
    for token, receipt in state.receipts.items():
        if receipt.turn != turn or not receipt.live:
            continue
        same, good = call.reply.get("receipt") == token, unchanged(state, call, receipt)
        if receipt.query == query:
            told = (
                "the turn got no, or another, receipt"
                if good
                else "the receipt was given again after its lesson changed"
            )
            state.note("CORE-RECALL-11", same == good, call, told)
        if same and call.reply["context"] == receipt.context:
            return True
        receipt.state = state.step("receipt", receipt.state, "replace") or receipt.state
    return False


def unchanged(state: State, call: Call, receipt: Receipt) -> bool:
    lessons = [(state.lessons.get(name), version) for name, version in receipt.versions.items()]
    return all(lesson and lesson.version == version and not lesson.expired(call.now) for lesson, version in lessons)


def _offer(state: State, recall: Recall, turn: str, query: str) -> None:
    call, ledger = recall.call, recall.ledger
    versions = {offer["id"]: int(offer["version"]) for offer in call.reply["lessonVersions"]}
    session, token = digest(call.input["sessionId"]), call.reply.get("receipt")
    offers = {f"{name}:{version}": turn for name, version in versions.items()}
    state.ledgers[session] = replace(ledger, spent=ledger.spent + recall.debit, offers={**offers, **ledger.offers})
    if not token or not versions.keys() == set(call.reply["lessons"]) <= state.lessons.keys():
        state.lost = True
        return
    scope, end = scope_of(call.config, call.input), call.now + LIMITS["receipt_ttl_ms"]
    state.receipts[token] = Receipt(turn, session, scope, query, recall.context, versions, call.now, end)
