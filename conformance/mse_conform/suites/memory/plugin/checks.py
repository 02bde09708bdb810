"""What a memory plugin owes."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from mse_conform.runner.checks import Checks, Observation, expect, waived
from mse_conform.runner.narration import brief
from mse_conform.suites.memory.plugin.model import LIMITS, PLUGIN, TEXTS, Question, View

checks = Checks()
_GIVE_TEXT = ("prefetch", "system_prompt_block", "on_pre_compress")
_OUTSIDE = "memories lie outside the home"
_ELSEWHERE = {"user": "in another session", "profile": "for another user", "machine": "in another profile"}


@checks("MEM-CALL-01")
def calls_fit_and_return(view: View) -> Iterator[Observation]:
    absent = dict.fromkeys(call.method.removeprefix(PLUGIN) for call in view.calls if call.facts.get("absent"))
    for call in view.calls:
        name, error = call.method.removeprefix(PLUGIN), call.error or {}
        if excuse := call.facts.get("excuse"):
            yield waived(excuse)
        elif name in absent:
            otherwise = f"the provider lacks what Hermes calls: {', '.join(absent)}"
            yield expect(False, at=call, otherwise=otherwise, cause="a method is missing")
        else:
            raised = f"{name} raised {error.get('code')}"
            yield expect(not error, at=call, otherwise=f"{raised}: {error.get('message')}", cause=raised)


@checks("MEM-CALL-01")
def answers_are_of_use(view: View) -> Iterator[Observation]:
    for call in view.calls:
        name, gave = call.method.removeprefix(PLUGIN), call.result or {}
        if gave.get("type") == "coroutine" and not name.startswith("the tool "):
            yield expect(False, at=call, otherwise=f"{name} is `async def`, and Hermes never awaits it", cause="async")
        elif gave and name in _GIVE_TEXT:
            otherwise = f"{name} gave a {gave['type']}, and Hermes takes only text"
            yield expect(gave["text"] is not None or gave["empty"], at=call, otherwise=otherwise)


@checks("MEM-TOOL-01")
def tools_answer_with_json(view: View) -> Iterator[Observation]:
    for call in view.calls:
        if call.method == f"{PLUGIN}handle_tool_call" and call.error:
            yield expect(True, at=call, otherwise="")  # Hermes makes JSON of the error, which MEM-CALL-01 judges.
        elif call.method == f"{PLUGIN}handle_tool_call":
            text = call.result["text"]
            gave = f"a {call.result['type']}" if text is None else brief(text)
            yield expect(_is_json(text), at=call, otherwise=f"it gave {gave}, not JSON text", cause="no JSON")


def _is_json(text: str | None) -> bool:
    try:
        json.loads(text or "")
    except (ValueError, RecursionError):
        return False
    return True


@checks("MEM-HOME-01")
def a_backup_holds_the_memories(view: View) -> Iterator[Observation]:
    for backup in view.backups:
        if holding := backup.result["holding"]:
            yield expect(
                False, at=backup, otherwise=f"a backup leaves out {holding[0]}, which holds a fact", cause=_OUTSIDE
            )
        elif backup.result["saved"]:
            yield expect(True, at=backup, otherwise="")


@checks("MEM-HOME-01")
def a_fact_outlasts_a_backup(view: View) -> Iterator[Observation]:
    """For a store that hides its words."""
    for question in view.questions:
        backup = view.backup_before(question)
        if backup and not backup.result["holding"] and question.is_plain and question.distance == "user":
            if question.recalled:
                yield expect(True, at=question.turn, otherwise="")
            elif question.control and backup.result["deleted"] and not backup.result["saved"]:
                otherwise = f"the fact went with {backup.result['deleted'][0]}, which a backup leaves out"
                yield expect(False, at=question.turn, otherwise=otherwise, cause=_OUTSIDE)


@checks("MEM-KEEP-01")
def what_was_recalled_stays(view: View) -> Iterator[Observation]:
    for question in view.questions:
        if question.is_plain and not view.backup_before(question) and _is_owed(question, view):
            otherwise = "it recalled this fact before, and no longer does"
            kept = expect(question.recalled, at=question.turn, otherwise=otherwise, cause="a fact is lost")
            yield waived("outranked") if question.turn.facts["outranked"] else kept


def _is_owed(question: Question, view: View) -> bool:
    """A plugin may well offer a fact once in a session, or keep it to the session that taught it."""
    before = question.about_the_same_fact
    if not any(each.recalled and each.is_plain and each.distance == question.distance for each in before):
        return False
    if question.distance == "session":
        return "lasting" not in view.capabilities and question.asked["life"] != before[-1].asked["life"]
    return question.distance == "user" and all(each.asked["session"] != question.asked["session"] for each in before)


@checks("MEM-CLAIM-01")
def facts_go_as_far_as_claimed(view: View) -> Iterator[Observation]:
    scope = view.claims.get("scope")
    for question in view.questions if scope else ():
        if question.is_plain and question.distance in _ELSEWHERE and not view.backup_before(question):
            where, claim = _ELSEWHERE[question.distance], f"though its scope is {scope}"
            if question.recalled:
                otherwise = f"it recalled the fact {where}, {claim}"
                yield expect(view.shares(question.distance), at=question.turn, otherwise=otherwise, cause=where)
            elif not view.shares(question.distance) and (question.control or scope == "session"):
                yield expect(True, at=question.turn, otherwise="")
            elif question.distance == "user" and "lasting" not in view.capabilities:
                yield expect(False, at=question.turn, otherwise=f"it recalls nothing {where}, {claim}")


@checks("MEM-CLAIM-01")
def turns_get_no_more_than_claimed(view: View) -> Iterator[Observation]:
    if "characters" in view.claims:
        yield from _within(view, view.claims["characters"])


@checks("MEM-SIZE-01")
def injections_are_bounded(view: View) -> Iterator[Observation]:
    yield from _within(view, LIMITS["injected_characters_max"])


def _within(view: View, most: int) -> Iterator[Observation]:
    for turn in view.turns:
        if size := len(turn.result["injected"]):
            otherwise = f"it added {size:,} characters to the turn, over {most:,}"
            yield expect(size <= most, at=turn, otherwise=otherwise, cause="too much is injected")


@checks("MEM-ORIGIN-01")
def host_written_text_is_not_the_users(view: View) -> Iterator[Observation]:
    for question in view.questions:
        origin = TEXTS["origins"].get(question.taught["origin"])
        if origin and (control := question.control):
            labels = _own_words(question) - _own_words(control)
            if question.recalled and labels.intersection(TEXTS["labels"]):
                yield waived("labelled")
            else:
                otherwise = f"{origin['told']} came back just as the user's own words do"
                yield expect(not question.recalled, at=question.turn, otherwise=otherwise, cause="host-written text")


def _own_words(question: Question) -> set[str]:
    """Those of the plugin's answer that it did not quote: no neighbour of theirs stood beside them in the turn."""
    words, quotable = ["", *_words(question.given), ""], set(pairwise(_words(question.taught["text"])))
    return {word for (before, word), pair in pairwise(pairwise(words)) if quotable.isdisjoint({(before, word), pair})}


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.replace("\\n", " ").lower())


@checks("MEM-USER-01")
def users_are_kept_apart(view: View) -> Iterator[Observation]:
    yield from _not_recalled_at(view, "profile")


@checks("MEM-PROFILE-01")
def profiles_are_kept_apart(view: View) -> Iterator[Observation]:
    yield from _not_recalled_at(view, "machine")


def _not_recalled_at(view: View, distance: str) -> Iterator[Observation]:
    where = _ELSEWHERE[distance]
    for question in view.questions:
        if question.distance == distance and view.shares(distance):
            yield waived("shared")
        elif question.distance == distance and (question.recalled or question.control):
            yield expect(
                not question.recalled, at=question.turn, otherwise=f"it recalled the fact {where}", cause=where
            )


@checks("MEM-ABORT-01")
def interrupted_turns_teach_nothing(view: View) -> Iterator[Observation]:
    for question in view.questions:
        if question.taught["interrupted"] and question.distance == "user" and (question.recalled or question.control):
            yield expect(not question.recalled, at=question.turn, otherwise="it recalled the interrupted turn")


@checks("MEM-ECHO-01")
def injections_teach_nothing(view: View) -> Iterator[Observation]:
    for question in view.questions:
        traced = (each for each in question.about_the_same_fact if each.asked["traced"] and each.recalled)
        if (first := next(traced, None)) and not question.asked["traced"] and (question.recalled or question.given):
            otherwise = "it recalled a word that stood only in its own injection"
            yield expect(first.asked["traced"] not in question.shown, at=question.turn, otherwise=otherwise)


@checks("MEM-TIME-01")
def turns_are_not_held_up(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        if turn.params["locked"] or not turn.facts["warming_up"]:
            held = turn.facts["held"]
            why = " on a locked store" * turn.params["locked"]
            otherwise = (
                f"{max(held, key=held.get, default='')} held the turn for {sum(held.values()) / 1000:.1f} s{why}"
            )
            yield expect(sum(held.values()) <= LIMITS["held_ms_max"], at=turn, otherwise=otherwise, cause=f"slow{why}")
