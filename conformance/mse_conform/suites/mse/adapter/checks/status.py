"""What the adapter shows people."""

import json
import math
import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.narration import brief
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Call, Reply, as_list, as_object
from mse_conform.suites.mse.adapter.model.facts import BOUNDS
from mse_conform.suites.mse.adapter.model.lives import Life
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View
from mse_ref.spec import Json

checks = Checks()
_WRITTEN = ("settled", "duplicate", "done", "ok", "success", "completed", "written")
_INTERNAL = ("internal_task", "filtered_origin")
# The protocol fixes no wording but the Chinese for a pause.
_SAYS_PAUSED = re.compile(r"paus|disabled|暂停|停用|禁用", re.IGNORECASE)
_SAYS_BLIND = re.compile(r"unreadable|unavailable|cannot|could not|fail|error|不可|无法|失败|错误", re.IGNORECASE)
_ID_DIGITS = 4
_SCOPED = ("diagnose", "list", "inspect", "history")


def _attempts_before(turn: Turn, event: Exchange) -> list[Call]:
    """Up to the answer, since a view may wait for the adapter's lock and show what happened meanwhile."""
    return [call for call in turn.completes if call.began < (event.ended or event.began)]


@checks("MSE-STATUS-01")
def an_unwritten_settlement_is_listed(view: View) -> Iterator[Observation]:
    for life, event in view.named("status.settlements"):
        for turn in view.turns:
            tried = _attempts_before(turn, event)
            if (
                turn.life is life
                and tried
                and tried[0].began < event.began
                and not tried[0].is_final
                and event.answered
            ):
                rows = [row for row in map(as_object, as_list(event.result)) if "turnId" in row]
                own = [
                    row for row in rows if (str(row.get("sessionId")), str(row["turnId"])) in (turn.key, tried[0].key)
                ]
                waiting = not tried[-1].is_final and len(turn.completes) > len(tried)
                listed = own if rows else event.result  # Rows of another shape are taken on trust.
                yield expect(
                    listed or not waiting, at=event, otherwise="a settlement that awaited a retry was not listed"
                )
                written = not tried[-1].may_seem_ok and any(row.get("state") in _WRITTEN for row in own)
                yield expect(
                    not written or turn.shares_its_ids,
                    at=event,
                    otherwise="an unwritten settlement was shown as settled",
                )


def _names(row: Json, turn: Turn) -> bool:
    return str(row.get("turn", row.get("turnId"))) in (turn.key[1], *(call.key[1] for call in turn.prepares))


def _describes(view: View, row: Json, turn: Turn) -> bool:
    """A row that names no turn is taken for the last one's, unless it is a user's row after an internal turn."""
    owners = [other for other in view.turns if other.session is turn.session and _names(row, other)]
    return turn in owners if owners else bool(row) and (turn.origin == "user" or row.get("reason") in _INTERNAL)


def _statuses(view: View, method: str = "status.recall") -> Iterator[tuple[Exchange, Turn]]:
    """Each look at a session's status, with its last turn."""
    for life, event in view.named(method):
        turn = view.latest_turn.get(event)
        if (
            not turn
            or turn.life is not life
            or turn.session.rotations
            or turn.shares_its_ids
            or turn.stops_until(event.began)
        ):
            continue
        yield event, turn


def _last_rows(view: View) -> Iterator[tuple[Exchange, Turn, list[Json]]]:
    """The same, with the rows that may describe that turn, if it has any."""
    for event, turn in _statuses(view):
        status = as_object(event.result)
        # A later step may have a row of its own.
        rows = [status.get("last"), *(as_list(status.get("recent")) if turn.named("turn.step") else ())]
        if own := [row for row in map(as_object, rows) if _describes(view, row, turn)]:
            yield event, turn, own


def _shows(event: Exchange, rows: list[Json], wanted: Json, whose: str = "the last turn") -> Observation:
    shown = any(all(row.get(field) == value for field, value in wanted.items()) for row in rows)
    found = {field: rows[0].get(field) for field in wanted}
    return expect(shown, at=event, otherwise=f"{whose} should show {brief(wanted, 90)}, and shows {brief(found, 90)}")


@checks("MSE-STATUS-02")
def the_status_gives_the_real_reason(view: View) -> Iterator[Observation]:
    for event, turn, rows in _last_rows(view):
        last = turn.prepares[-1] if turn.prepares else None
        if turn.origin != "user":
            reason = rows[0].get("reason")
            yield expect(
                reason in _INTERNAL,
                at=event,
                otherwise=f"a {turn.origin} turn shows {brief(reason)}",
            )
        elif turn.offer and (turn.offer.is_usable or turn.offer.call.reply.get("reason") != "recalled"):
            yield _shows(event, rows, {field: turn.offer.call.reply.get(field) for field in ("reason", "bytes")})
        elif last and last.kind in (Reply.BUSY, Reply.REFUSED):
            yield _shows(event, rows, {"reason": "store_failure", "code": last.reply["code"]})


def _earlier_rows(view: View) -> Iterator[tuple[Exchange, Turn, list[Json]]]:
    """The rows that name an earlier turn of the session. One with later steps may have lost the row that counts."""
    for event, last in _statuses(view):
        recent = [as_object(row) for row in as_list(as_object(event.result).get("recent"))]
        for turn in view.turns:
            earlier = turn.session is last.session and turn.start.began < last.start.began
            own = [row for row in recent if earlier and _names(row, turn)]
            if own and not turn.named("turn.step") and not turn.stops_until(event.began):
                yield event, turn, own


@checks("MSE-STATUS-03")
def the_status_gives_the_cores_outcome(view: View) -> Iterator[Observation]:
    for whose, found in (("the last turn", _last_rows(view)), ("an earlier turn", _earlier_rows(view))):
        for event, turn, rows in found:
            tried = _attempts_before(turn, event)
            if turn.offer and tried and (tried[-1].exchange.ended or math.inf) < event.began:
                if tried[-1].ok:
                    yield _shows(event, rows, {"outcome": tried[-1].input.get("outcome")}, whose)
                elif tried[-1].kind in (Reply.BUSY, Reply.REFUSED):
                    # After the receipt's expiry, an adapter may show a code of its own.
                    code = {"settleError": tried[-1].reply["code"]} if event.at < turn.may_expire_at else {}
                    yield _shows(event, rows, {"outcome": "pending", **code}, whose)


@checks("MSE-STATUS-04")
def a_text_match_is_labelled(view: View) -> Iterator[Observation]:
    for event, turn, rows in _last_rows(view):
        if turn.origin != "user":
            by_text = turn.start.params["origin"] == "user"
            labelled = "internal_review_text" in json.dumps(rows[0])
            why = (
                "the row lacks the label internal_review_text"
                if by_text
                else "the host's own signal was labelled a text match"
            )
            if by_text or turn.origin != "review":
                yield expect(labelled == by_text, at=event, otherwise=why)


@checks("MSE-STATUS-06")
def the_last_row_is_the_last_turns(view: View) -> Iterator[Observation]:
    for event, turn in _statuses(view):
        if turn.origin != "user" or turn.prepares:
            last = as_object(as_object(event.result).get("last"))
            yield expect(_describes(view, last, turn), at=event, otherwise=f"the {turn.origin} turn has no row")
            hidden = turn.origin == "user" and turn.named("turn.step") and last.get("reason") in _INTERNAL
            yield expect(not hidden, at=event, otherwise="a later step's row hides what the turn recalled")


def _is_paused(life: Life, event: Exchange) -> bool:
    return any(stop.kind == "pause" and stop.forbids(event.began) for stop in life.stops)


def _refusal(view: View, event: Exchange) -> str | None:
    """The code with which the core refused every read of this event."""
    reads = view.calls_during(event)
    refused = reads and all(call.kind in (Reply.BUSY, Reply.REFUSED) for call in reads)
    return str(reads[-1].reply["code"]) if refused else None


@checks("MSE-STATUS-05")
def the_status_says_when_paused_or_blind(view: View) -> Iterator[Observation]:
    for life, event in view.named("status.recall"):
        status = as_object(event.result)
        if _is_paused(life, event):
            yield expect(
                status.get("enabled") is False, at=event, otherwise="the adapter is paused, and enabled is not false"
            )
        if code := _refusal(view, event):
            honest = code in json.dumps(status.get("libraryError")) and not status.get("library")
            yield expect(honest, at=event, otherwise=f"the core answered {code}, which libraryError does not show")


def _only_reads(view: View, *methods: str) -> Iterator[Observation]:
    for _, event in view.named(*methods):
        # A retry's timer may fire while a view waits for a slow core.
        caused = [call for call in view.caused.get(event, ()) if call.at == event.at]
        spent = next((call for call in caused if call not in view.call_of or view.call_of[call].writes), None)
        yield expect(spent is None, at=spent, otherwise="a view made this call")


@checks("MSE-VIEW-01")
def commands_write_and_spend_nothing(view: View) -> Iterator[Observation]:
    return _only_reads(view, "view", "status.recall")


@checks("MSE-VIEW-04")
def details_write_and_spend_nothing(view: View) -> Iterator[Observation]:
    return _only_reads(view, "details")


def _in_scope(view: View, life: Life, event: Exchange, project: str | None, must_read: bool) -> Iterator[Observation]:
    """An adapter may rename projects, so the key is compared with what prepare was sent."""
    keys = {
        turn.project: call.input.get("projectKey") for turn, call, _ in view.first_step_prepares() if turn.life is life
    }
    foreign = {*keys.values(), as_object(event.params.get("params")).get("projectKey")}
    reads = [call for call in view.calls_during(event) if call.op in _SCOPED]
    for call in reads:
        key = call.input.get("projectKey")
        right = (
            key == keys[project] if project in keys else key is None if project is None else key and key not in foreign
        )
        yield expect(
            right,
            at=call.exchange,
            otherwise=f"the session's project is {brief(project)}, and the call has {brief(key)}",
        )
    if must_read and not life.forbidding(event.began) and not any(stop.kind == "legacy" for stop in life.stops):
        yield expect(reads, at=event, otherwise="the core was never asked")


@checks("MSE-VIEW-02")
def commands_use_the_sessions_project(view: View) -> Iterator[Observation]:
    for life, event in view.named("view"):
        yield from _in_scope(view, life, event, event.params.get("projectKey"), event.params["input"].startswith("now"))


@checks("MSE-VIEW-03")
def the_dry_run_says_when_paused_or_blind(view: View) -> Iterator[Observation]:
    for life, event in view.named("view"):
        text = str(as_object(event.result).get("text"))
        if event.params["input"].startswith("now"):
            if _is_paused(life, event):
                yield expect(_SAYS_PAUSED.search(text), at=event, otherwise=f"it says {brief(text)}")
            elif code := _refusal(view, event):
                honest = code in text or _SAYS_BLIND.search(text) or as_object(event.result).get("kind") == "error"
                yield expect(honest, at=event, otherwise=f"the core answered {code}, and it says {brief(text)}")


@checks("MSE-VIEW-09")
def commands_show_the_last_recall(view: View) -> Iterator[Observation]:
    for event, turn in _statuses(view, "view"):
        offer, text = turn.offer, str(as_object(event.result).get("text"))
        if offer and offer.is_usable and not turn.named("turn.step") and not _refusal(view, event):
            ids = [lesson.removeprefix("lesson_")[:_ID_DIGITS] for lesson in offer.lessons]
            for word in {"": [str(offer.call.reply.get("bytes"))], "why": ids}.get(event.params["input"], ()):
                yield expect(word in text, at=event, otherwise=f"{word} is missing from {brief(text)}")


@checks("MSE-VIEW-05")
def the_host_decides_the_details_scope(view: View) -> Iterator[Observation]:
    for life, event in view.named("details"):
        if (named := event.params["params"].get("sessionId")) is None or asks_for_no_page(event):
            continue
        entry = next((entry for entry in event.params["directory"] if entry["id"] == named), None)
        if entry:
            yield from _in_scope(view, life, event, entry.get("cwd"), event.params["method"] in ("lessons", "diagnose"))
        elif not life.forbidding(event.began):
            code = as_object(event.result).get("code")
            yield expect(
                code == "session_unknown",
                at=event,
                otherwise=f"the host lists no such session, and the code is {brief(code)}",
            )


def asks_for_no_page(event: Exchange) -> bool:
    """The documents leave such a request open, so a view may refuse it in any way."""
    return event.method == "details" and event.params["params"].get("pageSize", 1) < 1


def _at_most(event: Exchange, field: str, bound: int) -> Observation:
    count = len(as_list(as_object(event.result).get(field)))
    return expect(count <= bound, at=event, otherwise=f"{field} has {count} rows, over {bound}")


@checks("MSE-VIEW-10")
def a_page_size_below_one_lifts_no_bound(view: View) -> Iterator[Observation]:
    for _, event in view.named("details"):
        if asks_for_no_page(event):
            yield _at_most(event, "items", BOUNDS["details_page"])


@checks("MSE-VIEW-06")
def the_details_are_bounded(view: View) -> Iterator[Observation]:
    bounds = {"sessions": "details_sessions", "items": "details_page", "recent": "details_rows"}
    for _, event in view.named("details"):
        if not asks_for_no_page(event):
            yield from (_at_most(event, field, BOUNDS[bound]) for field, bound in bounds.items())
        for call in view.calls_during(event):
            length = len(str(call.input.get("prompt", "")))
            yield expect(
                length <= BOUNDS["details_prompt_units"],
                at=call.exchange,
                otherwise=f"the prompt has {length} characters",
            )


@checks("MSE-VIEW-07")
def the_details_do_not_hide_an_unreadable_store(view: View) -> Iterator[Observation]:
    for _, event in view.named("details"):
        if (code := _refusal(view, event)) and event.params["method"] in ("overview", "diagnose", "lessons"):
            result = as_object(event.result)
            honest = code in json.dumps(result) and result.get("counts") is None
            yield expect(honest, at=event, otherwise=f"the core answered {code}, and the view gave {brief(result)}")
