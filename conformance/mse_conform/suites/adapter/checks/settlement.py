"""When a turn is completed, and under what identity."""

import math
from collections.abc import Iterator
from itertools import pairwise

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.narration import brief
from mse_conform.runner.trace import Exchange
from mse_conform.suites.adapter.model.calls import Call
from mse_conform.suites.adapter.model.facts import ALLOWANCES
from mse_conform.suites.adapter.model.turns import Turn
from mse_conform.suites.adapter.model.view import View

checks = Checks()
_STOPS = {
    **dict.fromkeys(("boundary", "shutdown"), "its session ended"),
    "closed": "its session was closed",
    "dispose": "the adapter was disposed",
}


@checks("MSE-SETTLE-01")
def an_adopted_turn_is_completed(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        # Giving the receipt up has the effect of cancelled.
        owed = turn.status == "completed" or (turn.status == "interrupted" and not turn.cancels)
        if turn.acceptance and owed and (due := turn.settle_by):
            why = "complete came over a minute late" if turn.completes else "the turn was never completed"
            yield expect(turn.completes and turn.completes[0].at <= due, at=turn.end, otherwise=why)


def _identity(call: Call) -> dict[str, object]:
    return {"sessionId": call.key[0], "turnId": call.key[1], "projectKey": call.input.get("projectKey")}


def _same_identity(turn: Turn, complete: Call) -> Observation:
    prepared, now = _identity(turn.offer.call if turn.offer else turn.prepares[0]), _identity(complete)
    changes = [
        f"{field} was {brief(prepared[field])} and is {brief(now[field])}"
        for field in now
        if now[field] != prepared[field]
    ]
    return expect(not changes, at=complete.exchange, otherwise="; ".join(changes))


@checks("MSE-SETTLE-02")
def complete_carries_the_original_identity(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        if turn.prepares and not turn.is_rotated:
            yield from (_same_identity(turn, complete) for complete in turn.completes)


@checks("MSE-IDENT-05")
def a_turn_outlives_a_new_session_id(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        if turn.offer and turn.is_rotated and turn.status == "completed" and _was_left_alone(turn, turn.end):
            yield expect(turn.completes, at=turn.end, otherwise="the turn was never completed")
            yield from (_same_identity(turn, complete) for complete in turn.completes)


def _settled_anew(first: Call, later: Call | None) -> dict[str, str]:
    """A later event ended the turn a second time. That is no retry, whatever the first attempt met."""
    if later and later.during and later.input.get("outcome") == "cancelled" != first.input.get("outcome"):
        return {"cause": "a settled turn stays open", "fix": "Forget the turn as its first complete is sent."}
    return {}


@checks("MSE-SETTLE-03")
def complete_is_called_once(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        for earlier, later in pairwise([*turn.completes, None]):
            if earlier and earlier.is_final:
                why = "the turn was already settled" if earlier.ok else f"{earlier.reply.get('code')} is not transient"
                yield expect(
                    not later, at=later.exchange if later else None, otherwise=why, **_settled_anew(earlier, later)
                )


@checks("MSE-SETTLE-04")
def retries_repeat_the_frozen_payload(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        if turn.completes and not turn.completes[0].is_final:
            first = turn.completes[0].input
            for retry in turn.completes:
                changed = sorted(
                    field for field in {*first, *retry.input} if first.get(field) != retry.input.get(field)
                )
                yield expect(
                    not changed,
                    at=retry.exchange,
                    otherwise=f"the retry changed {', '.join(changed)}",
                    **_settled_anew(turn.completes[0], retry),
                )


@checks("MSE-SETTLE-05")
def a_running_turn_is_not_settled(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        if not (turn.completes and turn.offer and turn.is_undisturbed((first := turn.completes[0]).exchange)):
            continue
        dropped = any(
            not request.carries(turn.offer.context) for request in turn.requests if request.start.began < first.began
        )
        if not turn.offer.receipt or (turn.offer.is_usable and not dropped):  # Else it may be closing the receipt.
            ended = turn.over and turn.over.began < first.began
            yield expect(ended, at=first.exchange, otherwise="the turn had not ended")


@checks("MSE-SETTLE-10")
def an_error_that_looks_final_settles_nothing(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        if turn.false_ends and turn.offer and turn.end and not turn.stops_until(turn.end.began):
            at = next((call.exchange for call in (*turn.completes, *turn.cancels)), None)
            yield expect(
                not turn.is_settled_on_a_false_end, at=at, otherwise="the host then tried again, and the turn went on"
            )


def _session_end(turn: Turn) -> Exchange | None:
    ends = (stop.event for stop in turn.session.closes if stop.event.began > turn.start.began)
    return next(ends, None)


def _was_left_alone(turn: Turn, event: Exchange | None) -> bool:
    """The adapter could write from the turn's start until a little after `event`, or until the host's exit."""
    if event is None or not event.answered or turn.resumed:
        return False
    until = event.at + ALLOWANCES["wind_down_ms"]
    stops = [stop for stop in turn.stops_until(math.inf) if stop.event.at <= until and stop.event is not event]
    exits = event.params.get("reason") == "shutdown"
    hindered = any(stop.kind not in (("exit", "close") if exits else ()) for stop in stops)
    expired = turn.may_expire_at <= until
    in_trouble = turn.is_queued_behind(until) or turn.life.is_shaken(event)
    is_gone = turn.life.has_exited or (exits and any(stop.kind == "exit" for stop in turn.life.stops))
    return (is_gone or turn.life.last_at >= until) and not (hindered or expired or in_trouble)


def _failed_with_a_receipt(turn: Turn) -> bool:
    return turn.status == "failed" and bool(turn.offer and turn.offer.receipt) and not turn.is_rotated


@checks("MSE-SETTLE-06")
def a_provider_failure_is_settled(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        end = _session_end(turn)
        if _failed_with_a_receipt(turn) and end and end.params["reason"] != "closed" and _was_left_alone(turn, end):
            settled = turn.completes or (turn.cancels and not turn.acceptance)
            yield expect(settled, at=end, otherwise="the session ended, and the failed turn's receipt is still open")


@checks("MSE-SETTLE-07")
def only_prepared_turns_are_completed(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        for complete in turn.completes[:1]:
            yield expect(turn.prepares, at=complete.exchange, otherwise="this turn was never prepared")
    for call in view.strays:
        if call.op == "complete":
            yield expect(False, at=call.exchange, otherwise="no turn has this identity")


def _is_locked_out(view: View, event: Exchange) -> bool:
    """The kit held the adapter's lock, which keeps a writer on another thread from the core."""
    before = [other.method for _, other in view.named("lock.hold", "lock.release") if other.began < event.began]
    return before[-1:] == ["lock.hold"]


@checks("MSE-SETTLE-08")
def every_other_prepared_turn_is_settled(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        if not turn.offer or turn.is_rotated or _failed_with_a_receipt(turn):
            continue
        stop = next(iter(sorted(turn.stops_until(math.inf), key=lambda stop: stop.event.began)), None)
        if stop and stop.kind in ("close", "dispose") and (not turn.over or stop.event.began < turn.over.began):
            occasion: Exchange | None = stop.event
            why = (
                f"the turn was open when {_STOPS[stop.event.params.get('reason', 'dispose')]}, and was never completed"
            )
        elif turn.status == "capped" or (turn.end and not turn.offer.receipt):
            occasion, why = _session_end(turn) if turn.status == "failed" else turn.end, "the turn was never completed"
        else:
            continue
        if occasion and _was_left_alone(turn, occasion) and not _is_locked_out(view, occasion):
            yield expect(turn.completes or turn.cancels, at=occasion, otherwise=why)
