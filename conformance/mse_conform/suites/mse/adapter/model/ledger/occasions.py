"""When a duty arises in a turn."""

import math
from collections.abc import Iterator

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Reply
from mse_conform.suites.mse.adapter.model.evidence import reports
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES
from mse_conform.suites.mse.adapter.model.ledger.debt import Occasion
from mse_conform.suites.mse.adapter.model.reflections import Reflection
from mse_conform.suites.mse.adapter.model.turns import Turn

_Occasions = Iterator[Occasion]


def has_a_hidden_end(turn: Turn) -> bool:
    """Its host tells no plugin of a turn that ends in this way."""
    return turn.status in turn.life.start.facts.get("hides", ())


def may_wait(turn: Turn) -> bool:
    """Its host shows no requests, and no answer has proved its context. Its transcript may yet do so."""
    is_proved = turn.status == "completed" and turn.proof
    return "requests" in turn.life.start.facts.get("hides", ()) and not is_proved


def user_turn(turn: Turn) -> _Occasions:
    if turn.origin == "user" and turn.start.answered:
        yield Occasion(turn.start)


def busy_prepare(turn: Turn) -> _Occasions:
    yield from (Occasion(first.exchange) for first in turn.user_prepares[:1] if first.met_a_busy_lock)


def usable_offer(turn: Turn) -> _Occasions:
    """It arises at the adapter's last chance to add the context."""
    if turn.has_usable_offer and turn.first_step_additions:
        yield Occasion(turn.first_step_additions[:2][-1][0])


def proof(turn: Turn) -> _Occasions:
    if turn.has_usable_offer and turn.proof and turn.proof.end and turn.end:
        yield Occasion(turn.proof.end)


def unused_receipt(turn: Turn) -> _Occasions:
    if turn.has_receipt and not turn.acceptance:
        yield from _its_end(turn, "completed", "interrupted")


def first_complete(turn: Turn) -> _Occasions:
    if turn.offer and turn.completes:
        yield Occasion(turn.completes[0].exchange, turn.completes[0])


def turn_ends_after_a_false_end(turn: Turn) -> _Occasions:
    if turn.false_ends and turn.offer and turn.end:
        yield Occasion(turn.end)


def adopted_turn_ends(turn: Turn) -> _Occasions:
    if turn.acceptance:
        yield from _its_end(turn, "completed")
        if not turn.cancels:  # Giving the receipt up has the effect of `cancelled`.
            yield from _its_end(turn, "interrupted")


def failed_turns_session_ends(turn: Turn) -> _Occasions:
    if turn.status == "failed":
        yield from _last_chance(turn)


def waiting_turns_session_ends(turn: Turn) -> _Occasions:
    if turn.status in ("completed", "interrupted") and may_wait(turn):
        yield from _last_chance(turn)


def renamed_turn_ends(turn: Turn) -> _Occasions:
    if turn.offer and turn.is_rotated:
        yield from _its_end(turn, "completed")


def other_turn_ends(turn: Turn) -> _Occasions:
    """One that no credit depends on: it recalled nothing, was capped, or was open when the adapter was stopped."""
    failed = turn.status == "failed"
    if not turn.offer or (failed and turn.has_receipt):
        return
    stop = turn.first_stop(turn.start.began)
    if stop and stop.is_for_good and not turn.is_over_before(stop.event.began):
        end: Exchange | None = stop.event
    elif turn.status == "capped" or not turn.has_receipt:
        end = _session_end(turn) if failed or may_wait(turn) else turn.end
    else:
        return
    if end and end.answered and end.method != "exit":
        yield Occasion(end)


def uninterrupted_turn_is_settled(turn: Turn) -> _Occasions:
    # A turn whose receipt was not accepted may be closed as cancelled.
    may_be_cancelled = turn.status == "completed" and (not turn.offer or (turn.has_receipt and not turn.acceptance))
    for first in turn.completes[:1]:
        if turn.status != "interrupted" and turn.is_over_before(first.began) and not may_be_cancelled:
            yield Occasion(first.exchange, first)


def standing_check(turn: Turn) -> _Occasions:
    for first in turn.completes[:1]:
        if turn.status == "completed" and turn.is_over_before(first.began):
            yield from (Occasion(first.exchange, report) for report in reports(turn) if report.stands)


def unwritten_settlement(turn: Turn) -> _Occasions:
    if first := turn.unwritten:
        yield Occasion(first.exchange, first)


def exit_with_a_settlement_pending(turn: Turn) -> _Occasions:
    for _, first in unwritten_settlement(turn):
        stop = turn.first_stop(first.began)
        if stop and stop.is_shutdown and first.began < stop.event.began:
            is_recent = stop.event.at - first.at <= ALLOWANCES["wind_down_ms"]
            yield from [Occasion(stop.event, first)] * is_recent


def reflection_outlasts_another_session(turn: Turn) -> _Occasions:
    others = [stop.event for stop in turn.life.closes if stop not in turn.session.closes] if turn.reflections else []
    for reflection, model in _answered_soon(turn):
        meanwhile = (reflection.request.began < end.began and end.at <= (model.ended_at or 0) for end in others)
        if reflection.proposes_a_method and any(meanwhile):
            yield Occasion(model, reflection)


def reflection_fails(turn: Turn) -> _Occasions:
    yield from (Occasion(model, reflection) for reflection, model in _answered_soon(turn) if model.error)


def _answered_soon(turn: Turn) -> Iterator[tuple[Reflection, Exchange]]:
    for reflection in turn.reflections:
        for model in reflection.models:
            took = (model.ended_at or math.inf) - model.at
            if reflection.request.kind is Reply.OK and took <= ALLOWANCES["wind_down_ms"]:
                yield reflection, model


def _its_end(turn: Turn, *statuses: str) -> _Occasions:
    if turn.end and turn.status in statuses:
        yield Occasion(turn.end)


def _last_chance(turn: Turn) -> _Occasions:
    end = _session_end(turn)
    if turn.has_receipt and end and end.params["reason"] != "closed":
        yield Occasion(end)


def _session_end(turn: Turn) -> Exchange | None:
    ends = (stop.event for stop in turn.session.closes if stop.event.began > turn.start.began)
    return next((end for end in ends if end.answered), None)
