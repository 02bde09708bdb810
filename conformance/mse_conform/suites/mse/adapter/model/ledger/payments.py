"""What pays a duty."""

from mse_conform.runner.checks import Observation, expect
from mse_conform.runner.narration import brief
from mse_conform.suites.mse.adapter.model.calls import size
from mse_conform.suites.mse.adapter.model.evidence import bindings
from mse_conform.suites.mse.adapter.model.facts import SPOILT
from mse_conform.suites.mse.adapter.model.ledger.debt import Debt

_STOPS = {
    **dict.fromkeys(("boundary", "shutdown"), "its session ended"),
    "closed": "its session was closed",
    "dispose": "the adapter was disposed",
}


def prepare(debt: Debt) -> Observation:
    turn = debt.turn
    if turn.prepares and not turn.user_prepares:
        call = turn.prepares[0]
        return expect(False, at=call.exchange, otherwise=f"the origin was {brief(call.input.get('origin'))}")
    in_time = [call for call in turn.user_prepares if not turn.requests or debt.due.allows(call.exchange)]
    why = "prepare came after the request had left" if turn.prepares else "the turn was never sent to prepare"
    return expect(in_time, at=turn.start, otherwise=why)


def second_prepare(debt: Debt) -> Observation:
    return expect(len(debt.turn.prepares) > 1, at=debt.arose, otherwise="the turn went on without a retry")


def added_text(debt: Debt) -> Observation:
    assert debt.turn.offer
    why = f"the core offered {size(debt.turn.offer.context)} bytes, and nothing was added"
    return expect(any(text for _, text in debt.turn.first_step_additions[:2]), at=debt.arose, otherwise=why)


def standing_accept(debt: Debt) -> Observation:
    turn = debt.turn
    undoing = [call.exchange for call in turn.cancels if turn.is_unsettled_at(call.began)]
    if turn.status == "completed" and turn.acceptance and undoing:
        return expect(False, at=undoing[0], otherwise="the accepted receipt was then cancelled")
    in_time = any(turn.is_unsettled_at(call.began) for call in turn.accepts)
    return expect(in_time, at=turn.end, otherwise="the model had the context, and no accept came in time")


def timely_cancel_or_complete(debt: Debt) -> Observation:
    closed = any(debt.due.allows(call.exchange) for call in (*debt.turn.cancels, *debt.turn.completes))
    if debt.turn.is_spoilt:
        return expect(closed, at=debt.arose, otherwise=f"{SPOILT[0]}, and its receipt was left open", cause=SPOILT[1])
    return expect(closed, at=debt.arose, otherwise="the receipt was neither accepted, cancelled nor completed")


def turn_was_over(debt: Debt) -> Observation:
    return expect(debt.turn.is_over_before(debt.arose.began), at=debt.arose, otherwise="the turn had not ended")


def turn_was_kept(debt: Debt) -> Observation:
    turn = debt.turn
    at = next((call.exchange for call in (*turn.completes, *turn.cancels)), None)
    return expect(
        not turn.is_settled_on_a_false_end, at=at, otherwise="the host then tried again, and the turn went on"
    )


def timely_complete(debt: Debt) -> Observation:
    completes = debt.turn.completes
    why = "complete came over a minute late" if completes else "the turn was never completed"
    return expect(completes and debt.due.allows(completes[0].exchange), at=debt.arose, otherwise=why)


def closed_receipt(debt: Debt) -> Observation:
    turn = debt.turn
    closed = turn.completes or (turn.cancels and (not turn.acceptance or turn.status == "interrupted"))
    why = f"the session ended, and the {turn.status} turn's receipt is still open"
    return expect(closed, at=debt.arose, otherwise=why)


def complete_as_prepared(debt: Debt) -> Observation:
    if not debt.turn.completes:
        return expect(False, at=debt.arose, otherwise="the turn was never completed")
    changes = debt.turn.changed_identity(debt.turn.completes[0])
    return expect(not changes, at=debt.turn.completes[0].exchange, otherwise=changes)


def cancel_or_complete(debt: Debt) -> Observation:
    turn = debt.turn
    stop = _STOPS[debt.arose.params.get("reason", "dispose")]
    was_open = "" if turn.is_over_before(debt.arose.began + 1) else f"was open when {stop}, and "
    return expect(turn.completes or turn.cancels, at=debt.arose, otherwise=f"the turn {was_open}was never completed")


def not_cancelled(debt: Debt) -> Observation:
    status = debt.turn.status
    why = "the turn ran to its end" if status == "completed" else f"the turn was {status}, not interrupted"
    return expect(debt.about.input.get("outcome") != "cancelled", at=debt.arose, otherwise=why)


def binding(debt: Debt) -> Observation:
    report = debt.about
    bound = any(row.lesson == report.lesson for row in bindings(debt.turn))
    why = f"the {'pass' if report.passed else 'failure'} of {report.lesson} was left out"
    return expect(bound, at=debt.arose, otherwise=why)


def second_complete(debt: Debt) -> Observation:
    at_exit = debt.arose is not debt.about.exchange
    why = "a pending settlement was lost" if at_exit else "this settlement was never tried again"
    # A finding's story ends at its mark, and must show the pause that held the retry back.
    resumes = [stop.lifted for stop in debt.turn.stops_until(debt.due.place, debt.arose.began) if stop.lifted]
    in_time = [resume for resume in resumes if debt.due.allows(resume) and not at_exit]
    return expect(len(debt.turn.completes) > 1, at=next(iter(in_time), debt.arose), otherwise=why)


def reflection_result(debt: Debt) -> Observation:
    return expect(debt.about.results, at=debt.arose, otherwise="the answer was never sent to reflectionResult")


def closed_ticket(debt: Debt) -> Observation:
    return expect(debt.about.cancels or debt.about.results, at=debt.arose, otherwise="the ticket was left open")
