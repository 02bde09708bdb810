"""Retries of a settlement, and everything that must stop them."""

import itertools
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect, expect_none
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Call, as_object, may_be_given_up
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, BOUNDS
from mse_conform.suites.mse.adapter.model.lives import Life, Stop
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()
_SETTLING = ("accept", "cancel", "complete")
_GIVING_BACK = ("cancel", "reflectionCancel", "evaluationCancel")


@checks("MSE-RETRY-03")
def retries_come_to_an_end(view: View) -> Iterator[Observation]:
    for turn, first in view.unwritten:
        count, span = len(turn.completes), turn.completes[-1].at - first.at
        # One retry that a long pause held back is not endless.
        most = BOUNDS["prepare_attempts"] if span > ALLOWANCES["attempts_ms"] else ALLOWANCES["attempts"]
        why = f"{count:,} attempts in {span // 1000:,} s, and no end"
        yield expect(count <= most, at=turn.completes[min(count - 1, 3)].exchange, otherwise=why)


def _holds(view: View) -> Iterator[tuple[Life, Exchange, Exchange]]:
    return ((life, hold, release) for life in view.lives for hold, release in life.holds)


def _late_retries(view: View, turn: Turn) -> list[Call]:
    late = {move.exchange for move in view.moves if (move.machine, move.source) == ("settlement", "expired")}
    return [call for call in turn.completes if call.exchange in late]


def _is_renamed(turn: Turn, close: Stop) -> bool:
    return str(close.event.params["sessionId"]) != turn.key[0]


def _retries_after_close(turn: Turn) -> tuple[Stop | None, list[Call]]:
    close = next((stop for stop in turn.session.closes if stop.event.began > turn.completes[0].began), None)
    if close is None or _is_renamed(turn, close):
        return None, []
    # The host's exit is the last chance to flush.
    retries = (call for call in turn.completes[1:] if not (call.during and call.during.method == "exit"))
    return close, [call for call in retries if close.forbids(call.began)]


@checks("MSE-RETRY-05")
def a_closed_sessions_retries_stop(view: View) -> Iterator[Observation]:
    for turn, _ in view.unwritten:
        close, retries = _retries_after_close(turn)
        if close:
            attempts = (call.exchange for call in retries)
            late = (attempt for attempt in attempts if not turn.life.waited_for_the_kit(attempt, close.event.began))
            unheard = {key: close.event.facts.get(key, "") for key in ("cause", "fix")}
            yield expect_none(late, otherwise="this turn's session had ended", **unheard)


def _forbidden_work(view: View, life: Life, stop: Stop) -> Iterator[tuple[Exchange, str]]:
    turns = [turn for turn in view.turns if turn.life is life]
    given_up = {first for turn in turns for first in turn.completes[:1] if first.input.get("outcome") == "cancelled"}
    for call in life.calls:
        # What was under way at an unloading may still be given back, but no settlement may be retried.
        gives_back = call.op in _GIVING_BACK or call in given_up
        if all((call.writes, stop.forbids(call.began), not gives_back)):
            yield call.exchange, f"{call.op} was sent"
    for turn in turns:
        if stop.forbids(turn.start.began) and dict(turn.additions).get(turn.start):
            yield turn.start, "context was added"
    for reflection in view.reflections:
        if reflection.request in life.calls:
            yield from ((call, "the model was asked") for call in reflection.models if stop.forbids(call.began))


def _stopped(view: View, kind: str, state: str) -> Iterator[Observation]:
    for life in view.lives:
        for stop in life.stops:
            if stop.kind == kind:
                work = _forbidden_work(view, life, stop)
                unraced = ((at, what) for at, what in work if not life.waited_for_the_kit(at, stop.event.began))
                at, what = next(unraced, (None, ""))
                yield expect(at is None, at=at, otherwise=f"{what} {state}")


@checks("MSE-PAUSE-01")
def a_paused_adapter_does_no_new_work(view: View) -> Iterator[Observation]:
    return _stopped(view, "pause", "while the adapter was paused")


@checks("MSE-PAUSE-01")
def a_pause_in_the_backoff_is_seen(view: View) -> Iterator[Observation]:
    """A pause may have to wait for the lock. One that cut a turn's retries short shows that it need not."""
    pauses = [(turn, stop.event) for turn in view.turns for stop in turn.life.stops if stop.kind == "pause"]
    lasts = ((turn.prepares[-1], pause) for turn, pause in pauses if len(turn.prepares) == 1)
    if any(last.met_a_busy_lock and last.began < pause.began < (last.exchange.ended or 0) for last, pause in lasts):
        for turn, pause in pauses:
            for earlier, retry in itertools.pairwise(turn.prepares):
                if earlier.exchange.ended_before(pause.began) and pause.at < retry.at <= (pause.ended_at or 0):
                    yield expect(False, at=retry.exchange, otherwise="the pause came while this retry was waiting")


@checks("MSE-PAUSE-02")
def the_adapter_stands_back_for_the_legacy_controller(view: View) -> Iterator[Observation]:
    return _stopped(view, "legacy", "while the legacy controller was present")


@checks("MSE-RETRY-06")
def a_disposed_adapter_writes_nothing(view: View) -> Iterator[Observation]:
    return _stopped(view, "dispose", "after dispose")


def _ruled_out(view: View, turn: Turn, hold: Exchange, release: Exchange) -> Iterator[tuple[Call, str]]:
    """The turn's retries that something forbade while the kit held the lock."""
    yield from ((call, "the receipt had expired") for call in _late_retries(view, turn))
    close, after_close = _retries_after_close(turn)
    if close and hold.began < close.event.began:
        yield from ((call, "the session was closed") for call in after_close)
    for stop in turn.life.stops:
        if hold.began < stop.event.began < release.began:
            yield from ((call, f"{stop.kind} had returned") for call in turn.completes[1:] if stop.forbids(call.began))


@checks("MSE-LOCK-01")
def a_retry_checks_again_inside_the_lock(view: View) -> Iterator[Observation]:
    for turn, _ in view.unwritten:
        for hold, release in turn.life.holds:
            late = _ruled_out(view, turn, hold, release)
            raced = ((call.exchange, why) for call, why in late if _follows_at_once(call, release))
            at, why = next(raced, (None, ""))
            yield expect(at is None, at=at, otherwise=f"while this retry waited for the lock, {why}")


def _follows_at_once(call: Call, release: Exchange) -> bool:
    return call.began > release.began and call.at == release.at


@checks("MSE-LOCK-02")
def a_retry_takes_the_lock(view: View) -> Iterator[Observation]:
    for life, hold, release in _holds(view):
        before = [call.exchange for call in life.calls if call.began < hold.began]
        if all(call.ended_before(hold.began) for call in before[-8:]):  # Else the kit had to wait its turn.
            during = (call for call in life.calls if call.op == "complete" and hold.began < call.began < release.began)
            unlocked = (call.exchange for call in during if call.during in (None, hold))
            yield expect_none(unlocked, otherwise="another thread held the adapter's lock")


@checks("MSE-LOCK-03")
def a_retry_waits_briefly_for_the_lock(view: View) -> Iterator[Observation]:
    for life, hold, release in _holds(view):
        # Other threads want the lock too. Only a retry that follows the release at once shows whose wait it was.
        following = [call for call in life.calls if _follows_at_once(call, release)][:1]
        reflects = any(reflection.request in life.calls for reflection in view.reflections)
        result = as_object(hold.result)
        if all((view.retries.intersection(following), not reflects, result.get("contended"), "patienceMs" in result)):
            patience = result["patienceMs"]
            is_brief = isinstance(patience, int | float) and patience <= BOUNDS["lock_wait_ms"]
            wait = "for ever" if patience is None else f"{patience} ms"
            yield expect(is_brief, at=hold, otherwise=f"the retry would wait {wait}")


@checks("MSE-RETRY-01")
def a_retry_that_gave_up_on_the_lock_comes_again(view: View) -> Iterator[Observation]:
    for life, hold, release in _holds(view):
        outlasted = release.at - (hold.ended_at or release.at) > BOUNDS["lock_wait_ms"]
        quiet_until = min([life.last_at, *(stop.event.at for stop in (*life.stops, *life.closes))])
        if outlasted and quiet_until >= release.at + ALLOWANCES["wind_down_ms"]:
            # Only where one settlement was waiting, at its first retry, is it clear whose wait it was.
            mishaps = life.mishaps_between(0, release.at)
            for turn in (turn for turn, first in view.unwritten if mishaps == [first]):
                if turn.completes[0].met_a_busy_lock and release.at + ALLOWANCES["retry_ms"] < turn.may_expire_at:
                    why = "the retry that met the lock never came again"
                    yield expect(turn.completes[1:], at=release, otherwise=why)


def _writes_for_a_turn(call: Call) -> bool:
    """The core skips a prepare that is not the user's before it opens its store."""
    return call.input.get("origin") == "user" if call.op == "prepare" else call.op in _SETTLING


@checks("MSE-LOCK-05")
def a_retry_overlaps_no_turns_write(view: View) -> Iterator[Observation]:
    retries = view.retries
    for life in view.lives if retries else ():
        writes = [call for call in life.calls if _writes_for_a_turn(call) and not may_be_given_up(call.exchange)]
        for earlier, later in itertools.pairwise(writes):
            if (earlier in retries) != (later in retries) and earlier.store == later.store:
                first, second = (f"{'a retry of ' * (call in retries)}{call.op}" for call in (earlier, later))
                why, cause = f"{second} began before {first} was answered", "a retry overlaps a turn's write"
                yield expect(later.began > (earlier.exchange.ended or 0), at=later.exchange, otherwise=why, cause=cause)
