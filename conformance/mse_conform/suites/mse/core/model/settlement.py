"""`accept`, `cancel` and `complete`."""

from dataclasses import replace

from mse_conform.suites.mse.core.model.call import SPEC, SURELY_RECENT_MS, Call
from mse_conform.suites.mse.core.model.governance import withdraw
from mse_conform.suites.mse.core.model.naming import digest, fingerprint, scope_of, turn_of
from mse_conform.suites.mse.core.model.proposals import METHODS
from mse_conform.suites.mse.core.model.records import Event, Lesson, Receipt
from mse_conform.suites.mse.core.model.state import Claim, State
from mse_conform.suites.mse.core.model.turns import unchanged
from mse_ref.spec import Json

_EVIDENCE = ("verified", "failed")


def follow_accept(state: State, call: Call) -> None:
    receipt, named = state.receipts.get(call.input["receipt"]), tuple(call.input["lessonIds"])
    if receipt is None or receipt.state in ("cancelled", "settled"):
        call.bar("CORE-RECEIPT-01", "receipt_rejected", f"the receipt is {receipt.state if receipt else 'unknown'}")
        return
    if receipt.migrated:
        call.bar("CORE-MIGRATE-04", "receipt_rejected", "the receipt is from before the migration")
    elif not receipt.live:
        call.bar("CORE-RECEIPT-04", "receipt_rejected", f"the receipt is {receipt.state}")
    elif not receipt.versions.keys() >= set(named):
        call.bar("CORE-RECEIPT-02", "receipt_rejected", "the receipt did not offer that lesson")
    elif not unchanged(state, call, receipt):
        call.bar("CORE-RECEIPT-04", "receipt_stale", "a lesson on the receipt has changed")
    elif receipt.accepted not in ((), named):
        call.bar("CORE-RECEIPT-04", "receipt_rejected", "the receipt was accepted with other lessons")
    if receipt.accepted or call.now - receipt.given_at > SURELY_RECENT_MS:
        call.doubt = "no document says how long or how often a receipt can be accepted"
    if not call.proceeds:
        return
    for name in receipt.versions:
        adopted = state.lessons[name].adopted + (name in named and not receipt.accepted)
        state.change("CORE-RECEIPT-03", call, name, adopted=adopted)
    receipt.state = state.step("receipt", receipt.state, "accept", "same_lessons") or receipt.state
    receipt.accepted = named


def follow_cancel(state: State, call: Call) -> None:
    token = call.input.get("receipt")
    receipt = state.receipts.get(token) if isinstance(token, str) else None
    if receipt is None or not receipt.live:
        call.doubt = "the receipt is not live"
    elif call.proceeds:
        receipt.state = state.step("receipt", receipt.state, "cancel") or receipt.state
        _outlive_cancellation(state, receipt.session)


def follow_complete(state: State, call: Call) -> None:
    turn, scope, evidence = turn_of(call.input), scope_of(call.config, call.input), call.input.get("evidence") or {}
    content = fingerprint(scope, call.input["outcome"], call.input.get("evidence"))
    receipts = [each for each in state.receipts.values() if each.turn == turn and not each.migrated]
    if not _trusted(evidence) and (call.input["outcome"] == "verified" or "checks" in evidence):
        call.bar(
            "CORE-CREDIT-09",
            ("verification_required", "invalid_evidence"),
            "the evidence is not trusted",
            survivable=True,
        )
    if len({check["lessonId"] for check in evidence.get("checks", ())}) < len(evidence.get("checks", ())):
        call.bar("CORE-CREDIT-09", "invalid_evidence", "two checks name one lesson")
    if earlier := state.event(f"complete:{turn}", call.now):
        _settle_again(state, call, earlier, content)
        return
    live = next((each for each in receipts if each.live), None)
    if live and live.scope != scope:
        call.bar("CORE-CREDIT-10", "turn_scope_mismatch", "the turn belongs to another project", survivable=True)
        state.fading = call.served
    adopted = live.accepted if live and live.scope == scope else ()
    _rule_out_the_unadopted(state, call, receipts, adopted)
    if not call.proceeds:
        for name in adopted if not _trusted(evidence) else ():
            state.claim("CORE-CREDIT-05", call, name, *_EVIDENCE)
        return
    state.events[f"complete:{turn}"] = Event(content, call.now)
    if call.input["outcome"] == "cancelled":
        _outlive_cancellation(state, digest(call.input["sessionId"]))
    attributed = sum(_book(state, call, live, name) for name in adopted if live and name in state.lessons)
    if "attributed" in call.reply:
        state.note("CORE-CREDIT-09", call.reply["attributed"] == attributed, call, f"attributed is not {attributed}")
    if live:
        live.state = state.step("receipt", live.state, "complete") or live.state


def _settle_again(state: State, call: Call, earlier: Event, content: str) -> None:
    if earlier.fingerprint != content:
        call.bar("CORE-REPLAY-03", "event_conflict", "the turn was settled with other content", survivable=True)
        state.cause = Claim("CORE-REPLAY-02", call)
    elif call.now - earlier.at > SURELY_RECENT_MS:
        call.doubt = "no document says how long a settlement is remembered"
    else:
        replayed(state, call, "CORE-REPLAY-01")


def replayed(state: State, call: Call, requirement: str) -> None:
    if call.answered:
        call.excuses.add(call.code or "")
        state.cause = Claim(requirement, call)
        told = f"the replay got {call.code}" if call.code else "the replay is not called a duplicate"
        state.lost |= not state.note(requirement, call.reply.get("duplicate") is True, call, told) and call.served


def _rule_out_the_unadopted(state: State, call: Call, receipts: list[Receipt], adopted: tuple[str, ...]) -> None:
    evidence = call.input.get("evidence") or {}
    named = (
        [check["lessonId"] for check in evidence["checks"]] if "checks" in evidence else evidence.get("lessonIds", [])
    )
    if _trusted(evidence) and not set(named) <= set(adopted):
        call.bar(
            "CORE-CREDIT-09",
            "evidence_not_adopted",
            "the evidence names a lesson that was not adopted",
            survivable=True,
        )
    if "checks" not in evidence and "lessonIds" in evidence and (len(adopted) > 1 or _has_method(state, adopted)):
        call.excuses |= {"invalid_evidence", "evidence_not_adopted"}
    # Another core may keep a receipt for longer, or beside a newer one.
    outdated = {name for each in receipts if each.state in ("expired", "replaced") for name in each.accepted}
    for name in dict.fromkeys((*named, *(name for each in receipts for name in each.versions))):
        if name in state.lessons and name not in adopted:
            requirement = "CORE-CREDIT-09" if name in outdated else "CORE-CREDIT-04"
            state.claim(requirement, call, name, *_EVIDENCE, "status")
    if any(each.live and call.now - each.given_at > SURELY_RECENT_MS for each in receipts):
        call.doubt = "no document says how long a receipt lives"
    stale = any(
        check["version"] != each.version
        for check in evidence.get("checks", ())
        if (each := state.lessons.get(check["lessonId"]))
    )
    if stale or ("checks" not in evidence and _trusted(evidence)):
        call.doubt = "a core may refuse evidence that it cannot credit"


def _book(state: State, call: Call, receipt: Receipt, name: str) -> bool:
    """Give one adopted lesson its due. Says whether it counts as attributed."""
    lesson, evidence = state.lessons[name], call.input.get("evidence") or {}
    if lesson.version != receipt.versions[name] or lesson.status == "suspended":
        state.claim("CORE-CREDIT-03", call, name, *_EVIDENCE)
        return False
    if lesson.expired(call.now) or call.input["outcome"] == "cancelled":
        explicit = "checks" in evidence or lesson.expired(call.now)
        state.claim("CORE-CREDIT-09" if explicit else "CORE-CREDIT-06", call, name, *_EVIDENCE)
        return False
    requirement, passed = _verdict(state, call, receipt, lesson, evidence)
    if requirement == "CORE-CREDIT-01" and call.doubt:
        requirement = "CORE-CREDIT-09"
    state.change(
        requirement, call, name, verified=lesson.verified + (passed is True), failed=lesson.failed + (passed is False)
    )
    beside_checks = requirement == "CORE-CREDIT-02" and bool(evidence.get("checks")) and not call.doubt
    books = requirement if beside_checks or requirement is None else "CORE-CREDIT-09"
    state.change(books, call, name, inconclusive=lesson.inconclusive + (passed is None))
    if passed is False and lesson.kind == "method":
        withdraw(state, call, lesson, "CORE-CREDIT-09", "regression")
    elif passed is False:
        state.claim("CORE-CREDIT-09", call, name, "status")
    return True


def _verdict(
    state: State, call: Call, receipt: Receipt, lesson: Lesson, evidence: Json
) -> tuple[str | None, bool | None]:
    """Why the lesson gets what it gets, and whether that is a pass, a failure or neither."""
    outcome = call.input["outcome"]
    if outcome == "unknown" and not (_trusted(evidence) and "checks" in evidence):
        return "CORE-CREDIT-06", None
    if not _trusted(evidence):
        return "CORE-CREDIT-05", None
    if "checks" in evidence:
        check = next((each for each in evidence["checks"] if each["lessonId"] == lesson.id), None)
        if check is None:
            return "CORE-CREDIT-02", None
        if check["version"] != lesson.version:
            return "CORE-CREDIT-03", None
        if lesson.method_id and check["checkId"] != METHODS[lesson.method_id]["checkId"]:
            return "CORE-CREDIT-09", None
        return "CORE-CREDIT-09" if outcome == "unknown" else "CORE-CREDIT-01", check["passed"]
    if lesson.id not in evidence.get("lessonIds", [lesson.id]):
        return "CORE-CREDIT-02", None
    if lesson.kind == "method" or (len(receipt.accepted) > 1 and "lessonIds" not in evidence):
        return "CORE-CREDIT-07", None
    return (None if len(receipt.accepted) > 1 else "CORE-CREDIT-09"), outcome == "verified"


def _trusted(evidence: Json) -> bool:
    return SPEC.schemas.is_valid("common#/$defs/trustedEvidence", evidence)


def _has_method(state: State, names: tuple[str, ...]) -> bool:
    return any(state.lessons[name].kind == "method" for name in names if name in state.lessons)


def _outlive_cancellation(state: State, session: str) -> None:
    if ledger := state.ledgers.get(session):
        state.ledgers[session] = replace(ledger, survived=ledger.survived | {"cancel"})
