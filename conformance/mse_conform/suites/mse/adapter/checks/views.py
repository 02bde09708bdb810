"""The commands and the details views: what they read, and what they show."""

import json
import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect, expect_none
from mse_conform.runner.narration import brief
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_conform.suites.mse.adapter.model.facts import BOUNDS
from mse_conform.suites.mse.adapter.model.lives import Life
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()
# The protocol fixes no wording but the Chinese for a pause.
_SAYS_PAUSED = re.compile(r"paus|disabled|暂停|停用|禁用", re.IGNORECASE)
_SAYS_BLIND = re.compile(r"unreadable|unavailable|cannot|could not|fail|error|不可|无法|失败|错误", re.IGNORECASE)
_ID_DIGITS = 4
_SCOPED = ("diagnose", "list", "inspect", "history")


def _only_reads(view: View, *methods: str) -> Iterator[Observation]:
    for _, event in view.named(*methods):
        # A retry's timer may fire while a view waits for a slow core.
        caused = [call for call in view.caused.get(event, ()) if call.at == event.at]
        spent = (call for call in caused if call not in view.call_of or view.call_of[call].writes)
        yield expect_none(spent, otherwise="a view made this call")


@checks("MSE-VIEW-01")
def commands_write_and_spend_nothing(view: View) -> Iterator[Observation]:
    return _only_reads(view, "view", "status.recall")


@checks("MSE-VIEW-04")
def details_write_and_spend_nothing(view: View) -> Iterator[Observation]:
    return _only_reads(view, "details")


def _in_scope(view: View, life: Life, event: Exchange, project: str | None, must_read: bool) -> Iterator[Observation]:
    """An adapter may rename projects, so the key is compared with what prepare was sent."""
    prepares = ((turn, call) for turn, call, _ in view.first_step_prepares() if turn.life is life)
    keys = {None: None} | {turn.project: call.input.get("projectKey") for turn, call in prepares}
    foreign = {*keys.values(), as_object(event.params.get("params")).get("projectKey"), ""}
    reads = [call for call in view.calls_during(event) if call.op in _SCOPED]
    for call in reads:
        key = call.input.get("projectKey")
        is_right = key == keys[project] if project in keys else key not in foreign
        why = f"the session's project is {brief(project)}, and the call has {brief(key)}"
        yield expect(is_right, at=call.exchange, otherwise=why)
    stands_back = life.forbidding(event.began) or any(stop.kind == "legacy" for stop in life.stops)
    if must_read and not stands_back:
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
            if life.is_paused(event.began):
                yield expect(_SAYS_PAUSED.search(text), at=event, otherwise=f"it says {brief(text)}")
            elif code := view.refusal(event):
                honest = any((code in text, _SAYS_BLIND.search(text), as_object(event.result).get("kind") == "error"))
                yield expect(honest, at=event, otherwise=f"the core answered {code}, and it says {brief(text)}")


@checks("MSE-VIEW-09")
def commands_show_the_last_recall(view: View) -> Iterator[Observation]:
    for event, turn in view.looks("view"):
        offer, text = turn.offer, str(as_object(event.result).get("text"))
        may_show_another = turn.has_later_steps or view.refusal(event)
        if offer and offer.is_usable and not may_show_another:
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
            why = f"the host lists no such session, and the code is {brief(code)}"
            yield expect(code == "session_unknown", at=event, otherwise=why)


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
            why = f"the prompt has {length} characters"
            yield expect(length <= BOUNDS["details_prompt_units"], at=call.exchange, otherwise=why)


@checks("MSE-VIEW-07")
def the_details_do_not_hide_an_unreadable_store(view: View) -> Iterator[Observation]:
    for _, event in view.named("details"):
        if (code := view.refusal(event)) and event.params["method"] in ("overview", "diagnose", "lessons"):
            result = as_object(event.result)
            honest = code in json.dumps(result) and result.get("counts") is None
            yield expect(honest, at=event, otherwise=f"the core answered {code}, and the view gave {brief(result)}")
