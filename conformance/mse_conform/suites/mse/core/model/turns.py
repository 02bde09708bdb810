"""`prepare`: what it learns, and what it offers."""

from dataclasses import replace

from mse_conform.suites.mse.core.model import generations, wording
from mse_conform.suites.mse.core.model.call import LIMITS, SURELY_RECENT_MS, Call, is_usual
from mse_conform.suites.mse.core.model.governance import holders
from mse_conform.suites.mse.core.model.learning import captured, create, make_room
from mse_conform.suites.mse.core.model.naming import digest, fingerprint, quoted
from mse_conform.suites.mse.core.model.recall import Recall, compare_counters, ledger_of, prospects_of
from mse_conform.suites.mse.core.model.records import Event, Ledger, Lesson, Receipt
from mse_conform.suites.mse.core.model.state import Claim, State

_CURRENCY_SLOT = "report.currency"


def filter_origin(state: State, call: Call) -> None:
    origin = call.input.get("origin")
    if call.proceeds:
        state.cause = Claim("CORE-ORIGIN-01", call)
        told = f"a prompt of origin {quoted(origin)} got the reason {call.reply['reason']}"
        state.insist("CORE-ORIGIN-01", _only_says(call, "filtered_origin", "internal_task"), call, told)
    elif not isinstance(origin, str):
        call.excuses.add("invalid_input")


def follow_prepare(state: State, call: Call) -> None:
    reply, ledger = call.reply, ledger_of(state, call)
    _foresee_refusals(state, call, ledger)
    if not call.proceeds or _closed(state, call):
        return
    learning = _learn(state, call)
    query = fingerprint(call.config, call.input["prompt"], call.input.get("projectKey"), call.environment)
    if state.lost or _reused(state, call, query):
        return
    versions = {offer["id"]: offer["version"] for offer in reply["lessonVersions"]}
    for name, version in versions.items():  # An offer shows a status that was so far only expected by habit.
        claim = state.claims.get((name, "status"), Claim(None, call))
        if name in state.lessons and is_usual(claim.requirement):
            usable = "reminder" if state.lessons[name].kind == "correction" else "validated"
            state.see(call, name, {"status": usable, "version": version})
    if state.lost:
        return
    again = any((each.turn, each.versions) == (call.turn, versions) for each in state.receipts.values())
    debit = 0 if again else len(reply["context"].encode(errors="replace"))
    prospects = prospects_of(state, call, ledger, reply["lessons"])
    call.derived["recall"] = recall = Recall(call, reply["reason"], prospects, ledger, debit, state.sure, learning)
    compare_counters(state, recall, reply["diagnostics"])
    offered = filter(None, map(state.lessons.get, reply["lessons"]))
    if values := {(each.topic_key, each.value) for each in offered if each.topic_key}:
        told = "one context has two values of a preference"
        state.note("CORE-GOVERN-07", len(dict(values)) == len(values), call, told)
    if call.offers:
        _offer(state, recall, query)


def _only_says(call: Call, *reasons: str) -> bool:
    return call.reply["reason"] in reasons and not (call.offers or call.learned)


def _foresee_refusals(state: State, call: Call, ledger: Ledger) -> None:
    earlier = state.event(f"correction:{call.turn}", call.now)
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


def _closed(state: State, call: Call) -> bool:
    if (settled := state.events.get(f"complete:{call.turn}")) is None:
        return False
    remembered = state.event(f"complete:{call.turn}", call.now) is not None
    requirement = "CORE-CREDIT-08" if call.now - settled.at <= SURELY_RECENT_MS else "CORE-CREDIT-09"
    told = f"the turn was settled {'' if remembered else 'too long ago, '}and the reason is {call.reply['reason']}"
    state.insist(requirement, _only_says(call, "turn_closed") == remembered, call, told)
    return remembered or state.lost


def _learn(state: State, call: Call) -> bool:
    """Follow what the subject says that it captured. Gives whether that took the turn's place."""
    told, prompt, event = call.learned, call.input["prompt"], f"correction:{call.turn}"
    known, is_first = _known_rule(state, call), state.event(event, call.now) is None
    is_own = known is not None and known.scope == call.scope
    # A rule may meet an earlier preference, on which the documents are silent.
    has_company = any(each.scope == call.scope for each in state.lessons.values())
    signs = (call.reply["reason"] == "conflict_unresolved", wording.names_a_currency(prompt))
    may_clash = has_company and any((*signs, told.get("skipped")))
    hindrances = (known, not is_first, may_clash, len(state.lessons) >= LIMITS["lessons_max"])
    call.derived["captures"] = not any(hindrances)
    _mind_preferences(state, call)
    if known and is_own and is_first and not told.get("duplicate"):
        _restate(state, call, known, event)
    elif call.learns and told.get("id"):
        make_room(state, call)
        if not is_own:
            slot = {"topicKey": _CURRENCY_SLOT, "value": value} if (value := wording.currency_chosen(prompt)) else {}
            create(state, call, captured(call, event, **slot), "CORE-GOVERN-06", told)
            state.claim(None, call, told["id"], "replaces")
    elif call.learns:
        state.unnamed = call
    if call.learns or told.get("id"):
        state.events.setdefault(event, Event(fingerprint(prompt, call.input.get("projectKey")), call.now))
    if told.get("id"):
        state.stated[call.scope, prompt] = told["id"]
    has_clashed = has_company and all(signs)
    return call.learns or has_clashed or call.reply["reason"] == told.get("skipped")


def _known_rule(state: State, call: Call) -> Lesson | None:
    """By the id that the reply gives, by the one that this prompt got before, or else by its text."""
    prompt = call.input["prompt"]
    known = state.lessons.get(call.learned.get("id") or state.stated.get((call.scope, prompt), ""))
    if known or not (call.learned or call.learns):
        return known
    rules = (each for each in state.lessons.values() if (each.scope, each.kind) == (call.scope, "correction"))
    return next((each for each in rules if each.instruction == prompt), None)


def _mind_preferences(state: State, call: Call) -> None:
    rivals = holders(state, call, call.scope, "correction", _CURRENCY_SLOT)
    if not rivals or not (call.learned or call.learns):
        return
    if wording.names_a_currency(call.input["prompt"]):
        call.derived["rival_preference"] = call
        for rival in rivals if call.learns else ():
            state.blur(call, rival.id)
    else:
        told = "a rule without a currency met the currency slot"
        state.note("CORE-CAPTURE-05", not call.learned.get("skipped"), call, told)
        for rival in rivals:
            state.claim("CORE-CAPTURE-05", call, rival.id, "status")


def _restate(state: State, call: Call, lesson: Lesson, event: str) -> None:
    if lesson.status == "suspended" or state.unsure(lesson.id):
        if call.learns and "status" in call.learned:
            told = "the rule is called learned, and stays suspended"
            state.note("CORE-GOVERN-06", call.learned["status"] != "suspended", call, told)
        generations.ask_again(state, call, lesson, event, call.learned)
    elif not lesson.expired(call.now):
        generations.append(state, call, lesson.id, event)
        state.claim("CORE-GEN-01", call, lesson.id, "expires_at")
    elif state.insist("CORE-GEN-06", call.learns, call, f"{_history_of(lesson)} stays expired"):
        generations.open_anew(state, call, lesson, event, "CORE-GEN-06", "reopen")
        state.change(None, call, lesson.id, source_turn=call.turn)


def _history_of(lesson: Lesson) -> str:
    if not lesson.generation:
        return "a restated rule from before generations were counted"
    return "a restated rule" if lesson.history_complete else "a rule that was restated more often than its ring holds"


def _reused(state: State, call: Call, query: str) -> bool:
    for token, receipt in state.receipts.items():
        if receipt.turn != call.turn or not receipt.live:
            continue
        same = call.reply.get("receipt") == token
        if receipt.query == query and unchanged(state, call, receipt):
            state.note("CORE-RECALL-11", same, call, "the turn got no, or another, receipt")
        elif receipt.query == query:
            state.note("CORE-RECALL-11", not same, call, "the receipt was given again after its lesson changed")
        if same and call.reply["context"] == receipt.context:
            return True
        state.advance(receipt, "replace")
    return False


def unchanged(state: State, call: Call, receipt: Receipt) -> bool:
    current = {each.id: each.version for each in state.lessons.values() if not each.expired(call.now)}
    return receipt.versions.items() <= current.items()


def _offer(state: State, recall: Recall, query: str) -> None:
    call, ledger = recall.call, recall.ledger
    versions = {offer["id"]: int(offer["version"]) for offer in call.reply["lessonVersions"]}
    session, token = digest(call.input["sessionId"]), call.reply.get("receipt")
    offers = {f"{name}:{version}": call.turn for name, version in versions.items()}
    state.ledgers[session] = replace(ledger, spent=ledger.spent + recall.debit, offers={**offers, **ledger.offers})
    if token and versions.keys() == set(call.reply["lessons"]) <= state.lessons.keys():
        end = call.now + LIMITS["receipt_ttl_ms"]
        state.receipts[token] = Receipt(call.turn, session, call.scope, query, recall.context, versions, call.now, end)
    else:
        state.lost = True
