"""Which rows of the specs' machines, and which codes, an adapter's trace went through."""

import math
from collections.abc import Iterable, Iterator

from mse_conform.runner.coverage import code_mark, transition_mark
from mse_conform.suites.adapter.model.calls import Reply
from mse_conform.suites.adapter.model.facts import ALLOWANCES, RECEIPT, SETTLEMENT, TURN
from mse_conform.suites.adapter.model.turns import Turn
from mse_conform.suites.adapter.model.view import View
from mse_ref.spec import Machine

_Event = tuple[int, float, str]
"""Time, place in the trace, and name. A `!` after the name says that no guard holds."""
_TURN_EVENTS = {"request.start": "request", "tool.result": "tool", "turn.step": "step"}


def marks(view: View) -> Iterator[str]:
    for turn in view.turns:
        yield from _walk(TURN, _turn_events(turn))
        if turn.offer and turn.offer.receipt:
            yield from _walk(RECEIPT, _receipt_events(turn, turn.offer.expires_at))
        if turn.completes:
            yield from _walk(SETTLEMENT, _settlement_events(turn))
    for call in view.calls:
        if "code" in call.reply:
            yield code_mark("error", call.reply["code"])
        elif call.op == "prepare" and call.ok:
            yield code_mark("reason", str(call.reply.get("reason")))
    for _, event in view.named("status.recall"):  # Two of the reasons are the adapter's own.
        last = event.result.get("last") if isinstance(event.result, dict) else None
        if isinstance(last, dict):
            yield code_mark("reason", str(last.get("reason")))


def _walk(machine: Machine, events: Iterable[_Event]) -> Iterator[str]:
    state, guards = machine.initial, {row.guard for row in machine.transitions if row.guard}
    for _, _, name in sorted(events):
        event = name.removesuffix("!")
        if target := machine.target(state, event, guards if event == name else set()):
            yield transition_mark(machine.name, state, event, target)
            state = target


def _turn_events(turn: Turn) -> Iterator[_Event]:
    yield turn.start.at, turn.start.began, "begin"
    for event in turn.events:
        if event.method == "request.end":
            yield event.at, event.began, "succeed" if event.params["ok"] else "fail"
        else:
            yield event.at, event.began, event.params.get("status") or _TURN_EVENTS.get(event.method, event.method)


def _receipt_events(turn: Turn, expires_at: float) -> Iterator[_Event]:
    calls = (*turn.accepts, *turn.cancels, *turn.completes)
    yield from ((call.at, call.began, call.op) for call in calls if call.kind in (Reply.OK, Reply.UNCLEAR))
    if expires_at <= turn.life.last_at:
        yield int(expires_at), 0, "expire"


def _settlement_events(turn: Turn) -> Iterator[_Event]:
    first, last = turn.completes[0], turn.completes[-1]
    stops = [stop for stop in turn.stops_until(math.inf, first.began) if stop.event.began > first.began]
    expires_at = turn.offer.expires_at if turn.offer and turn.offer.receipt else math.inf
    # Only a silence with no other cause shows that the attempts ran out.
    quiet_until = min([expires_at, turn.life.last_at, *(stop.event.at for stop in stops)])
    exhausted = quiet_until - last.at >= ALLOWANCES["retry_ms"]
    for call in turn.completes:
        busy = "busy!" if call is last and exhausted else "busy"
        yield call.at, call.began, "written" if call.ok else "refused" if call.is_final else busy
    for stop in stops:
        yield stop.event.at, stop.event.began, "pause" if stop.kind in ("pause", "legacy") else "stop"
        if stop.lifted:
            yield stop.lifted.at, stop.lifted.began, "resume"
    if expires_at <= turn.life.last_at:
        yield int(expires_at), 0, "expire"
