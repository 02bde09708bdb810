"""A turn's trace as moves through the specs' machines."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Reply
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, RECEIPT, SETTLEMENT, TURN
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_ref.spec import Machine

_TURN_EVENTS = {"request.start": "request", "tool.result": "tool", "turn.step": "step"}
_SETTLEMENT_EVENTS = {Reply.OK: "written", Reply.REFUSED: "refused"}


class Move(NamedTuple):
    machine: str
    source: str
    event: str
    target: str | None
    """None if the machine has no such move."""
    turn: Turn
    exchange: Exchange | None


class _Event(NamedTuple):
    at: float
    place: float
    name: str
    exchange: Exchange | None = None
    guards_hold: bool = True
    takes_effect: bool = True

    @classmethod
    def of(cls, exchange: Exchange, name: str, **how: bool) -> "_Event":
        return cls(exchange.at, exchange.began, name, exchange, **how)


def moves_of(turn: Turn) -> Iterator[Move]:
    yield from _walk(turn, TURN, _turn_events(turn))
    if turn.has_receipt:
        yield from _walk(turn, RECEIPT, _receipt_events(turn))
    if turn.completes:
        yield from _walk(turn, SETTLEMENT, _settlement_events(turn))


def _walk(turn: Turn, machine: Machine, events: Iterable[_Event]) -> Iterator[Move]:
    state, guards = machine.initial, {row.guard for row in machine.transitions if row.guard}
    for event in sorted(events, key=lambda event: event[:2]):
        target = machine.target(state, event.name, guards if event.guards_hold else set())
        if event.takes_effect or not target:
            yield Move(machine.name, state, event.name, target, turn, event.exchange)
            state = target or state


def _turn_events(turn: Turn) -> Iterator[_Event]:
    yield _Event.of(turn.start, "begin")
    awaited = None
    for event in turn.events:
        if event.method == "request.start":
            if awaited:
                yield _Event(event.at, event.began - 0.5, "abandon", event)
            awaited = event.params["requestId"]
        if event.method == "request.end":
            if event.params["requestId"] == awaited:
                awaited = None
                yield _Event.of(event, "succeed" if event.params["ok"] else "fail")
        elif event.method != "request.edit":
            yield _Event.of(event, event.params.get("status") or _TURN_EVENTS.get(event.method, event.method))
        if event is turn.end:
            return


def _receipt_events(turn: Turn) -> Iterator[_Event]:
    assert turn.offer
    for call in (*turn.accepts, *turn.cancels, *turn.completes):
        yield _Event.of(call.exchange, call.op, takes_effect=call.may_seem_ok)
    if turn.offer.expires_at <= turn.life.last_at:
        yield _Event(turn.offer.expires_at, 0, "expire")


def _settlement_events(turn: Turn) -> Iterator[_Event]:
    first, last = turn.completes[0], turn.completes[-1]
    stops = [stop for stop in turn.stops_until(math.inf, first.began) if stop.event.began > first.began]
    # A receipt that the adapter cancelled, or could not use, bounds nothing: the turn is settled as one without.
    expires_at = turn.offer.expires_at if turn.offer and turn.has_usable_offer and not turn.cancels else math.inf
    # Only a silence with no other cause shows that the attempts ran out.
    quiet_until = min([expires_at, turn.life.last_at, *(stop.event.at for stop in stops)])
    exhausted = quiet_until - last.at >= ALLOWANCES["retry_ms"]
    for call in turn.completes:
        name = _SETTLEMENT_EVENTS.get(call.kind, "busy")
        yield _Event.of(call.exchange, name, guards_hold=not (exhausted and call is last))
    for stop in stops:
        name = "pause" if stop.kind in ("pause", "legacy") else "stop"
        yield _Event(stop.event.ended_at or math.inf, stop.certain_from, name)
        if stop.lifted:
            yield _Event(stop.lifted.at, stop.lifted.began, "resume")
    if expires_at < first.at:  # The first attempt may come at any time.
        yield _Event(first.at, first.began + 0.5, "expire")
    elif expires_at <= turn.life.last_at:
        yield _Event(expires_at, math.inf, "expire")
