"""A trace of any length, as overlapping pieces of bounded size.

The checks can judge a trace that stops anywhere, so each piece is judged as it stands. What a later line may still
bear on is then carried over into the next piece, and the rest is let go.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.mse.adapter.model.lives import Life
from mse_conform.suites.mse.adapter.model.reader import view_of
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View
from mse_conform.suites.mse.adapter.traces.file import TraceFile
from mse_conform.suites.mse.adapter.traces.survey import RECENT_TURNS, Survey, names_in
from mse_ref.spec import InputError

PIECE_BYTES = 2**20
_CARRIED_BYTES_MAX = 32 * 2**20
_DORMANT_TURNS_MAX = 100
_MARKS_MAX = 200
_MARKS = ("pause", "resume", "legacy", "dispose", "session.end", "session.rotate", "host.exited")


class Window(NamedTuple):
    whole: View
    carried: View | None
    """The part that the next window begins with."""


def windows(file: TraceFile, found: Survey, piece_bytes: int = PIECE_BYTES) -> Iterator[Window]:
    def view(exchanges: dict[Exchange, int]) -> View:
        return view_of(Trace(frozenset(found.capabilities), {}, list(exchanges)))

    held: dict[Exchange, int] = {}
    room = piece_bytes
    for exchange, size in file.exchanges():
        if exchange in held or not exchange.answered:
            held[exchange] = held.get(exchange, 0) + size
        if (room := room - size) < 0:
            whole = view(held)
            kept = _still_needed(whole, found, held)
            held = {exchange: size for exchange, size in held.items() if exchange in kept}
            if (carried := sum(held.values())) > _CARRIED_BYTES_MAX:
                why = f"the turns that are still open here take over {_CARRIED_BYTES_MAX // 2**20} MiB"
                raise InputError(file.path, exchange.step, why)
            room = max(piece_bytes, carried)  # So that no line is judged more than a few times.
            yield Window(whole, view(held))
    yield Window(view(held), None)


def _still_needed(view: View, found: Survey, sizes: dict[Exchange, int]) -> set[Exchange]:
    life, line = view.lives[-1], view.trace.exchanges[-1].step
    awaited = [turn for turn in view.turns if turn.life is life and _is_awaited(turn, found, line)]
    kept = {exchange for turn in awaited for exchange in _exchanges(turn)}
    # These only give a later turn its background, or wait for time to convict them.
    dormant = [turn for turn in view.turns if turn.life is life and _is_in_trouble(turn)][-_DORMANT_TURNS_MAX:]
    lives, room = {life}, _CARRIED_BYTES_MAX // 8
    for turn in reversed([*dormant, *view.turns[-RECENT_TURNS:]]):
        own = [exchange for exchange in _exchanges(turn) if exchange not in kept]
        if (room := room - sum(sizes[exchange] for exchange in own)) < 0 and turn is not view.turns[-1]:
            break
        kept.update(own)
        lives.add(turn.life)
    kept.update(each.start for each in lives)
    kept.update(_marks(view, lives)[-_MARKS_MAX:])
    kept.update(_under_way(view, kept))
    return kept


def _exchanges(turn: Turn) -> list[Exchange]:
    calls = (*turn.prepares, *turn.accepts, *turn.cancels, *turn.completes)
    return [turn.start, *turn.events, *(call.exchange for call in calls)]


def _is_awaited(turn: Turn, found: Survey, line: int) -> bool:
    """A later line speaks of it. The most recent turns are kept in any case."""
    names = (name for exchange in _exchanges(turn) for name in names_in(exchange, turn.life.start.step))
    return any(found.late.get(name, 0) >= line for name in names) or (turn.over is None and _is_recent(turn, line))


def _is_recent(turn: Turn, line: int) -> bool:
    return line - _exchanges(turn)[-1].step < 1000


def _is_in_trouble(turn: Turn) -> bool:
    is_open = turn.offer is not None and not turn.completes
    return is_open or any(not call.is_final for call in (*turn.prepares, *turn.accepts, *turn.completes))


def _marks(view: View, lives: set[Life]) -> list[Exchange]:
    starts, is_kept, marks = {life.start for life in lives}, view.lives[0] in lives, []
    for exchange in view.trace.exchanges:
        is_kept = exchange in starts if exchange.method == "start" else is_kept
        if is_kept and exchange.method in _MARKS:
            marks.append(exchange)
    return marks


def _under_way(view: View, kept: set[Exchange]) -> list[Exchange]:
    """The calls that a kept event led to, and the last line, which tells the time."""
    caused = [call for event in kept for call in view.caused.get(event, ()) if call.method == "core.checkArtifact"]
    return [*caused, view.trace.exchanges[-1]]
