"""What the adapter's status says of its turns and settlements."""

import json
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect, waived
from mse_conform.runner.narration import brief
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Call, as_list, as_object
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View
from mse_ref.spec import Json

checks = Checks()
_WRITTEN = ("settled", "duplicate", "done", "ok", "success", "completed", "written")
_INTERNAL = ("internal_task", "filtered_origin")
_Rows = Iterator[tuple[Exchange, Turn, list[Json]]]


def _attempts_before(turn: Turn, event: Exchange) -> list[Call]:
    """Up to the answer, since a view may wait for the adapter's lock and show what happened meanwhile."""
    return [call for call in turn.completes if call.began < (event.ended or event.began)]


def _lists(event: Exchange, turn: Turn) -> Iterator[Observation]:
    tried = _attempts_before(turn, event)
    rows = [row for row in map(as_object, as_list(event.result)) if "turnId" in row]
    own = [row for row in rows if (str(row.get("sessionId")), str(row["turnId"])) in (turn.key, tried[0].key)]
    is_waiting = not tried[-1].is_final and len(turn.completes) > len(tried)
    has_another_shape = event.result and event.result != rows  # Then it is taken on trust.
    is_listed = has_another_shape or [row for row in own if not row.get("past")]
    yield expect(is_listed or not is_waiting, at=event, otherwise="a settlement that awaited a retry was not listed")
    may_be_written = tried[-1].may_seem_ok or turn.shares_its_ids
    pretends = not may_be_written and any(row.get("state") in _WRITTEN for row in own)
    yield expect(not pretends, at=event, otherwise="an unwritten settlement was shown as settled")


@checks("MSE-STATUS-01")
def an_unwritten_settlement_is_listed(view: View) -> Iterator[Observation]:
    for life, event in view.named("status.settlements"):
        for turn, first in view.unwritten:
            if all((turn.life is life, first.began < event.began, event.answered)):
                yield from _lists(event, turn)


def _names(row: Json, turn: Turn) -> bool:
    return str(row.get("turn", row.get("turnId"))) in (turn.key[1], *(call.key[1] for call in turn.prepares))


def _describes(view: View, row: Json, turn: Turn) -> bool:
    """A row that names no turn is taken for the last one's, unless it is a user's row after an internal turn."""
    if owners := [other for other in view.turns if other.session is turn.session and _names(row, other)]:
        return turn in owners
    return bool(row) if turn.origin == "user" else row.get("reason") in _INTERNAL


def _last_rows(view: View) -> _Rows:
    """Each look at a session's status, with its last turn and the rows that may describe that, if it has any."""
    for event, turn in view.looks("status.recall"):
        status = as_object(event.result)
        of_later_steps = as_list(status.get("recent")) * turn.has_later_steps
        rows = map(as_object, [status.get("last"), *of_later_steps])
        if own := [row for row in rows if _describes(view, row, turn)]:
            yield event, turn, own


def _earlier_rows(view: View) -> _Rows:
    """The rows that name an earlier turn of the session. One with later steps may have lost the row that counts."""
    for event, last in view.looks("status.recall"):
        recent = [as_object(row) for row in as_list(as_object(event.result).get("recent"))]
        for turn in view.turns[: view.turns.index(last)]:
            own = [row for row in recent if turn.session is last.session and _names(row, turn)]
            if own and not any((turn.has_later_steps, turn.stops_until(event.began))):
                yield event, turn, own


def _shows(event: Exchange, rows: list[Json], wanted: Json, whose: str = "the last turn") -> Observation:
    shown = any(all(row.get(field) == value for field, value in wanted.items()) for row in rows)
    found = {field: rows[0].get(field) for field in wanted}
    return expect(shown, at=event, otherwise=f"{whose} should show {brief(wanted, 90)}, and shows {brief(found, 90)}")


@checks("MSE-STATUS-02")
def the_status_gives_the_real_reason(view: View) -> Iterator[Observation]:
    for event, turn, rows in _last_rows(view):
        if turn.origin != "user":
            reason = rows[0].get("reason")
            yield expect(reason in _INTERNAL, at=event, otherwise=f"a {turn.origin} turn shows {brief(reason)}")
        elif turn.offer and (turn.offer.is_usable or turn.offer.call.reply.get("reason") != "recalled"):
            yield _shows(event, rows, {field: turn.offer.call.reply.get(field) for field in ("reason", "bytes")})
        elif turn.prepares and turn.prepares[-1].was_refused:
            yield _shows(event, rows, {"reason": "store_failure", "code": turn.prepares[-1].reply["code"]})


@checks("MSE-STATUS-02")
def a_status_that_is_not_judged_is_counted(view: View) -> Iterator[Observation]:
    for life, event in view.named("status.recall", "view"):
        if (turn := view.latest_turn.get(event)) and turn.life is life:
            yield from map(waived, turn.excuses_its_status(event)[:1])


@checks("MSE-STATUS-03")
def the_status_gives_the_cores_outcome(view: View) -> Iterator[Observation]:
    for whose, found in (("the last turn", _last_rows(view)), ("an earlier turn", _earlier_rows(view))):
        for event, turn, rows in found:
            for last in _attempts_before(turn, event)[-1:]:
                if not (turn.offer and last.exchange.ended_before(event.began)):
                    continue
                if last.ok:
                    yield _shows(event, rows, {"outcome": last.input.get("outcome")}, whose)
                elif last.was_refused:
                    # After the receipt's expiry, an adapter may show a code of its own.
                    code = {"settleError": last.reply["code"]} if event.at < turn.may_expire_at else {}
                    yield _shows(event, rows, {"outcome": "pending", **code}, whose)


@checks("MSE-STATUS-04")
def a_text_match_is_labelled(view: View) -> Iterator[Observation]:
    for event, turn, rows in _last_rows(view):
        is_labelled, told = "internal_review_text" in json.dumps(rows[0]), turn.start.params["origin"]
        if (told, turn.origin) == ("user", "review"):
            yield expect(is_labelled, at=event, otherwise="the row lacks the label internal_review_text")
        elif told not in ("user", "review"):
            yield expect(not is_labelled, at=event, otherwise="the host's own signal was labelled a text match")


@checks("MSE-STATUS-05")
def the_status_says_when_paused_or_blind(view: View) -> Iterator[Observation]:
    for life, event in view.named("status.recall"):
        status = as_object(event.result)
        if life.is_paused(event.began):
            why = "the adapter is paused, and enabled is not false"
            yield expect(status.get("enabled") is False, at=event, otherwise=why)
        if code := view.refusal(event):
            honest = code in json.dumps(status.get("libraryError")) and not status.get("library")
            yield expect(honest, at=event, otherwise=f"the core answered {code}, which libraryError does not show")


@checks("MSE-STATUS-06")
def the_last_row_is_the_last_turns(view: View) -> Iterator[Observation]:
    for event, turn in view.looks("status.recall"):
        if turn.origin != "user" or turn.prepares:
            last = as_object(as_object(event.result).get("last"))
            yield expect(_describes(view, last, turn), at=event, otherwise=f"the {turn.origin} turn has no row")
            is_hidden = all((turn.origin == "user", turn.has_later_steps, last.get("reason") in _INTERNAL))
            yield expect(not is_hidden, at=event, otherwise="a later step's row hides what the turn recalled")
