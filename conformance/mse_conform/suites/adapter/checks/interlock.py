"""Retries of a settlement, and everything that must stop them."""

import itertools
import math
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.adapter.model.calls import Call, Reply, as_object
from mse_conform.suites.adapter.model.facts import ALLOWANCES, BOUNDS
from mse_conform.suites.adapter.model.lives import Life, Stop
from mse_conform.suites.adapter.model.turns import Turn
from mse_conform.suites.adapter.model.view import View

checks = Checks()


def _unsettled(view: View) -> Iterator[tuple[Turn, Call]]:
    """The turns whose first attempt met a mishap."""
    for turn in view.turns:
        if turn.completes and not turn.completes[0].is_final:
            yield turn, turn.completes[0]


def _holds(view: View) -> Iterator[tuple[Life, Exchange, Exchange]]:
    """Each time that the kit held the adapter's lock: the hold and the release."""
    events = view.named("lock.hold", "lock.release")
    for (life, hold), (_, release) in itertools.pairwise(events):
        if (hold.method, release.method) == ("lock.hold", "lock.release"):
            yield life, hold, release


def _owed_a_retry(view: View) -> Iterator[tuple[str, Observation]]:
    """Each with what stood between the first attempt and the retry."""
    for turn, first in _unsettled(view):
        life, retried = turn.life, len(turn.completes) > 1
        occasion_by, until = first.at + ALLOWANCES["retry_occasion_ms"], first.at + ALLOWANCES["retry_ms"]
        stops = [stop for stop in turn.stops_until(math.inf, first.began) if stop.event.at <= until]
        free_from = max((stop.lifted.began if stop.lifted else math.inf for stop in stops), default=first.began)
        later_turns = (other.start for other in view.user_turns if other.life is life and other.prepares)
        occasion = any(free_from < start.began and start.at <= occasion_by for start in later_turns)
        near_its_end = turn.may_expire_at <= until
        locked_out = any(first.began < hold.began and hold.at <= until for _, hold in view.named("lock.hold"))
        hindered = any(stop.kind != "pause" or stop.event.began < first.began for stop in stops) or turn.resumed
        owed = occasion and life.last_at >= until and not (near_its_end or turn.is_queued_behind(until))
        # A call that stalls may hold the adapter's lock, and each wait for that lock uses up an attempt.
        starved = any(call.kind is Reply.SILENT and call is not first for call in life.mishaps_between(first.at, until))
        owed = owed and not hindered and not starved and not (locked_out and not stops)
        if retried or (owed and not first.may_seem_ok):
            others_closed = any(first.began < stop.event.began and stop.event.at <= occasion_by for stop in life.closes)
            busy = first.kind is Reply.BUSY and first.reply["code"] == "lock_busy"
            kind = "other" if not busy else "pause" if stops and not hindered else "close" if others_closed else "busy"
            yield kind, expect(retried, at=first.exchange, otherwise="this settlement was never tried again")


def _retried_despite(view: View, kind: str) -> Iterator[Observation]:
    return (observation for between, observation in _owed_a_retry(view) if between == kind)


@checks("MSE-RETRY-01")
def a_busy_complete_is_retried(view: View) -> Iterator[Observation]:
    time_passed = "clock" in view.trace.capabilities or view.trace.setup.get("realTime")
    return _retried_despite(view, "busy") if time_passed else iter(())


@checks("MSE-RETRY-02")
def other_transient_errors_are_retried(view: View) -> Iterator[Observation]:
    return _retried_despite(view, "other")


@checks("MSE-RETRY-07")
def resuming_releases_a_held_settlement(view: View) -> Iterator[Observation]:
    return _retried_despite(view, "pause")


@checks("MSE-RETRY-08")
def another_sessions_end_drops_nothing(view: View) -> Iterator[Observation]:
    return _retried_despite(view, "close")


@checks("MSE-RETRY-03")
def retries_come_to_an_end(view: View) -> Iterator[Observation]:
    for turn, first in _unsettled(view):
        count, span = len(turn.completes), turn.completes[-1].at - first.at
        # One retry that a long pause held back is not endless.
        endless = count > ALLOWANCES["attempts"] or (
            span > ALLOWANCES["attempts_ms"] and count > BOUNDS["prepare_attempts"]
        )
        why = f"{count:,} attempts in {span // 1000:,} s, and no end"
        yield expect(not endless, at=turn.completes[min(count - 1, 3)].exchange, otherwise=why)


def _is_raced(view: View, call: Call, stop_began: int | None = None) -> bool:
    """The call was waiting for the lock while the kit held it."""
    return any(
        release.began < call.began and call.at == release.at and (stop_began is None or hold.began < stop_began)
        for _, hold, release in _holds(view)
    )


def _receipt_deadline(turn: Turn) -> float:
    """A receipt that the adapter cancelled, or could not use, bounds nothing: the turn is settled as one without."""
    return turn.offer.expires_at if turn.offer and turn.offer.is_usable and not turn.cancels else math.inf


def _late_retries(turn: Turn) -> list[Call]:
    return [call for call in turn.completes[1:] if call.at > _receipt_deadline(turn)]


@checks("MSE-RETRY-04")
def no_retry_after_the_receipts_expiry(view: View) -> Iterator[Observation]:
    for turn, _ in _unsettled(view):
        if _receipt_deadline(turn) < math.inf:
            late = [call.exchange for call in _late_retries(turn) if not _is_raced(view, call)]
            yield expect(not late, at=next(iter(late), None), otherwise="the receipt had expired")


def _retries_after_close(turn: Turn) -> tuple[Stop | None, list[Call]]:
    close = next((stop for stop in turn.session.closes if stop.event.began > turn.completes[0].began), None)
    if close is None or turn.session.rotations:
        return None, []
    # The host's exit is the last chance to flush.
    retries = (call for call in turn.completes[1:] if not (call.during and call.during.method == "exit"))
    return close, [call for call in retries if close.forbids(call.began)]


@checks("MSE-RETRY-05")
def a_closed_sessions_retries_stop(view: View) -> Iterator[Observation]:
    for turn, _ in _unsettled(view):
        close, retries = _retries_after_close(turn)
        if close:
            late = [call.exchange for call in retries if not _is_raced(view, call, close.event.began)]
            unheard = {key: close.event.facts.get(key, "") for key in ("cause", "fix")}
            yield expect(not late, at=next(iter(late), None), otherwise="this turn's session had ended", **unheard)


@checks("MSE-SETTLE-09")
def a_pending_settlement_is_tried_at_exit(view: View) -> Iterator[Observation]:
    for turn, first in _unsettled(view):
        stops = turn.stops_until(math.inf, first.began)
        close = min(stops, key=lambda stop: stop.event.began, default=None)
        if not close or close.event.params.get("reason") != "shutdown" or first.may_seem_ok:
            continue
        recent = first.began < close.event.began and close.event.at - first.at <= ALLOWANCES["wind_down_ms"]
        if recent and close.event.at < turn.may_expire_at:
            yield expect(len(turn.completes) > 1, at=close.event, otherwise="a pending settlement was lost")


def _forbidden_work(view: View, life: Life, stop: Stop) -> Iterator[tuple[Exchange, str]]:
    turns = [turn for turn in view.turns if turn.life is life]
    first_attempts = {turn.completes[0] for turn in turns if turn.completes}
    for call in life.calls:
        gives_up = call in first_attempts and call.input.get("outcome") == "cancelled"
        gives_up |= call.op in ("cancel", "reflectionCancel", "evaluationCancel")
        # What was under way at an unloading may still be given back, but no settlement may be retried.
        if call.writes and stop.forbids(call.began) and not gives_up:
            yield call.exchange, f"{call.op} was sent"
    for turn in turns:
        yield from (
            (event, "context was added")
            for event, text in turn.additions
            if text and event is turn.start and stop.forbids(event.began)
        )
    for reflection in view.reflections:
        if reflection.request in life.calls:
            yield from ((call, "the model was asked") for call in reflection.models if stop.forbids(call.began))


def _stopped(view: View, kind: str, state: str) -> Iterator[Observation]:
    for life in view.lives:
        for stop in life.stops:
            if stop.kind == kind:
                work = _forbidden_work(view, life, stop)
                unraced = (
                    (at, what)
                    for at, what in work
                    if not (at in view.call_of and _is_raced(view, view.call_of[at], stop.event.began))
                )
                at, what = next(unraced, (None, ""))
                yield expect(at is None, at=at, otherwise=f"{what} {state}")


@checks("MSE-PAUSE-01")
def a_paused_adapter_does_no_new_work(view: View) -> Iterator[Observation]:
    return _stopped(view, "pause", "while the adapter was paused")


@checks("MSE-PAUSE-02")
def the_adapter_stands_back_for_the_legacy_controller(view: View) -> Iterator[Observation]:
    return _stopped(view, "legacy", "while the legacy controller was present")


@checks("MSE-RETRY-06")
def a_disposed_adapter_writes_nothing(view: View) -> Iterator[Observation]:
    return _stopped(view, "dispose", "after dispose")


@checks("MSE-LOCK-01")
def a_retry_checks_again_inside_the_lock(view: View) -> Iterator[Observation]:
    for turn, _ in _unsettled(view):
        close, after_close = _retries_after_close(turn)
        for life, hold, release in _holds(view):
            if life is turn.life:
                late = [(call, "the receipt had expired") for call in _late_retries(turn)]
                late += [
                    (call, "the session was closed") for call in after_close if close and hold.began < close.event.began
                ]
                for stop in life.stops:
                    if hold.began < stop.event.began < release.began:
                        late += [
                            (call, f"{stop.kind} had returned")
                            for call in turn.completes[1:]
                            if stop.forbids(call.began)
                        ]
                raced = (
                    (call.exchange, why) for call, why in late if call.began > release.began and call.at == release.at
                )
                at, why = next(raced, (None, ""))
                yield expect(at is None, at=at, otherwise=f"while this retry waited for the lock, {why}")


@checks("MSE-LOCK-02")
def a_retry_takes_the_lock(view: View) -> Iterator[Observation]:
    for life, hold, release in _holds(view):
        before = [call.exchange for call in life.calls if call.began < hold.began]
        if not any((call.ended or math.inf) > hold.began for call in before[-8:]):  # Else the kit had to wait its turn.
            during = (call for call in life.calls if call.op == "complete" and hold.began < call.began < release.began)
            at = next((call.exchange for call in during if call.during in (None, hold)), None)
            yield expect(at is None, at=at, otherwise="another thread held the adapter's lock")


@checks("MSE-LOCK-03")
def a_retry_waits_briefly_for_the_lock(view: View) -> Iterator[Observation]:
    retries = {call for turn, _ in _unsettled(view) for call in turn.completes[1:]}
    for life, hold, release in _holds(view):
        # Other threads want the lock too. Only a retry that follows the release at once shows whose wait it was.
        following = next((call for call in life.calls if call.began > release.began), None)
        retried = following is not None and following in retries and following.at == release.at
        reflects = any(reflection.request in life.calls for reflection in view.reflections)
        result = as_object(hold.result)
        if retried and not reflects and result.get("contended") and "patienceMs" in result:
            patience = result["patienceMs"]
            brief_enough = isinstance(patience, int | float) and patience <= BOUNDS["lock_wait_ms"]
            yield expect(
                brief_enough,
                at=hold,
                otherwise=f"the retry would wait {'for ever' if patience is None else f'{patience} ms'}",
            )
