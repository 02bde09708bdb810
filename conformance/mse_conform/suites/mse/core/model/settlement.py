"""`accept`, `cancel` and `complete`."""

from mse_conform.suites.mse.core.model.call import SPEC, SURELY_RECENT_MS, Call
from mse_conform.suites.mse.core.model.governance import withdraw
from mse_conform.suites.mse.core.model.naming import digest, fingerprint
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
    state.advance(receipt, "accept", "same_lessons")
    receipt.accepted = named


def follow_cancel(state: State, call: Call) -> None:
    receipt = state.receipts.get(str(call.input.get("receipt")))
    if receipt is None or not receipt.live:
        call.doubt = "the receipt is not live"
    elif call.proceeds:
        state.advance(receipt, "cancel")
        state.survive("cancel", receipt.session)


def follow_complete(state: State, call: Call) -> None:
    content, checks = fingerprint(call.scope, call.input["outcome"], call.input.get("evidence")), _checks(call)
    needs_trust = call.input["outcome"] == "verified" or "checks" in call.evidence
    if needs_trust and not _trusted(call):
        codes = ("verification_required", "invalid_evidence")
        call.bar("CORE-CREDIT-09", codes, "the evidence is not trusted", survivable=True)
    if len(checks) < len(call.evidence.get("checks", ())):
        call.bar("CORE-CREDIT-09", "invalid_evidence", "two checks name one lesson")
    if earlier := state.event(f"complete:{call.turn}", call.now):
        _settle_again(state, call, earlier, content)
        return
    receipts = [each for each in state.receipts.values() if each.turn == call.turn and not each.migrated]
    live = next((each for each in receipts if each.live), None)
    adopted = live.accepted if live else ()
    if live and live.scope != call.scope:
        call.bar("CORE-CREDIT-10", "turn_scope_mismatch", "the turn belongs to another project", survivable=True)
        state.fading, adopted = call.served, ()
    _rule_out_the_unadopted(state, call, receipts, adopted)
    if call.proceeds:
        state.events[f"complete:{call.turn}"] = Event(content, call.now)
        _settle(state, call, live, adopted)
    elif not _trusted(call):
        for name in adopted:
            state.claim("CORE-CREDIT-05", call, name, *_EVIDENCE)


def _settle(state: State, call: Call, receipt: Receipt | None, adopted: tuple[str, ...]) -> None:
    if call.input["outcome"] == "cancelled":
        state.survive("cancel", digest(call.input["sessionId"]))
    attributed = 0
    if receipt:
        attributed = sum(_book(state, call, receipt, name) for name in adopted if name in state.lessons)
        state.advance(receipt, "complete")
    if "attributed" in call.reply:
        state.note("CORE-CREDIT-09", call.reply["attributed"] == attributed, call, f"attributed is not {attributed}")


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
        call.excuse_any_code()
        state.cause = Claim(requirement, call)
        told = f"the replay got {call.code}" if call.code else "the replay is not called a duplicate"
        state.lost |= not state.note(requirement, call.is_duplicate, call, told) and call.served


def _rule_out_the_unadopted(state: State, call: Call, receipts: list[Receipt], adopted: tuple[str, ...]) -> None:
    is_versioned = "checks" in call.evidence
    named = list(_checks(call)) if is_versioned else call.evidence.get("lessonIds", [])
    if _trusted(call) and not set(named) <= set(adopted):
        why = "the evidence names a lesson that was not adopted"
        call.bar("CORE-CREDIT-09", "evidence_not_adopted", why, survivable=True)
    kinds = [state.lessons[name].kind for name in adopted if name in state.lessons]
    needs_versions = len(adopted) > 1 or "method" in kinds
    if needs_versions and call.evidence.keys() & {"checks", "lessonIds"} == {"lessonIds"}:
        call.excuses |= {"invalid_evidence", "evidence_not_adopted"}
    # Another core may keep a receipt for longer, or beside a newer one.
    outdated = {name for each in receipts if each.state in ("expired", "replaced") for name in each.accepted}
    for name in dict.fromkeys((*named, *(name for each in receipts for name in each.versions))):
        if name in state.lessons and name not in adopted:
            state.claim("CORE-CREDIT-09" if name in outdated else "CORE-CREDIT-04", call, name, *_EVIDENCE, "status")
    if any(call.now - each.given_at > SURELY_RECENT_MS for each in receipts if each.live):
        call.doubt = "no document says how long a receipt lives"
    checked = (check for check in call.evidence.get("checks", ()) if check["lessonId"] in state.lessons)
    is_stale = any(check["version"] != state.lessons[check["lessonId"]].version for check in checked)
    if is_stale if is_versioned else _trusted(call):
        call.doubt = "a core may refuse evidence that it cannot credit"


def _book(state: State, call: Call, receipt: Receipt, name: str) -> bool:
    """Give one adopted lesson its due. Says whether it counts as attributed."""
    lesson, is_cancelled = state.lessons[name], call.input["outcome"] == "cancelled"
    gets_nothing = {
        "CORE-CREDIT-03": lesson.version != receipt.versions[name] or lesson.status == "suspended",
        "CORE-CREDIT-09": lesson.expired(call.now) or (is_cancelled and "checks" in call.evidence),
        "CORE-CREDIT-06": is_cancelled,
    }
    if requirement := next(filter(gets_nothing.get, gets_nothing), None):
        state.claim(requirement, call, name, *_EVIDENCE)
        return False
    requirement, passed = _verdict(call, receipt, lesson)
    if requirement == "CORE-CREDIT-01" and call.doubt:
        requirement = "CORE-CREDIT-09"
    counts = {"verified": lesson.verified + (passed is True), "failed": lesson.failed + (passed is False)}
    state.change(requirement, call, name, **counts)
    beside_checks = requirement == "CORE-CREDIT-02" and _checks(call) and not call.doubt
    books = requirement if beside_checks or requirement is None else "CORE-CREDIT-09"
    state.change(books, call, name, inconclusive=lesson.inconclusive + (passed is None))
    if passed is False and lesson.kind == "method":
        withdraw(state, call, lesson, "CORE-CREDIT-09", "regression")
    elif passed is False:
        state.claim("CORE-CREDIT-09", call, name, "status")
    return True


def _verdict(call: Call, receipt: Receipt, lesson: Lesson) -> tuple[str | None, bool | None]:
    """The requirement behind what the lesson gets, and whether that is a pass, a failure or neither."""
    outcome, is_one_of_two = call.input["outcome"], len(receipt.accepted) > 1
    if _trusted(call) and "checks" in call.evidence:
        return _verdict_of_check(_checks(call).get(lesson.id), lesson, outcome)
    says_nothing = {
        "CORE-CREDIT-06": outcome == "unknown",
        "CORE-CREDIT-05": not _trusted(call),
        "CORE-CREDIT-02": lesson.id not in call.evidence.get("lessonIds", [lesson.id]),
        "CORE-CREDIT-07": lesson.kind == "method" or (is_one_of_two and "lessonIds" not in call.evidence),
    }
    if requirement := next(filter(says_nothing.get, says_nothing), None):
        return requirement, None
    return (None if is_one_of_two else "CORE-CREDIT-09"), outcome == "verified"


def _verdict_of_check(check: Json | None, lesson: Lesson, outcome: str) -> tuple[str, bool | None]:
    if check is None:
        return "CORE-CREDIT-02", None
    if check["version"] != lesson.version:
        return "CORE-CREDIT-03", None
    if lesson.method_id and check["checkId"] != METHODS[lesson.method_id]["checkId"]:
        return "CORE-CREDIT-09", None
    return "CORE-CREDIT-09" if outcome == "unknown" else "CORE-CREDIT-01", check["passed"]


def _checks(call: Call) -> dict[str, Json]:
    return {check["lessonId"]: check for check in call.evidence.get("checks", ())}


def _trusted(call: Call) -> bool:
    return SPEC.schemas.is_valid("common#/$defs/trustedEvidence", call.evidence)
