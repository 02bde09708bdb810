"""Which turns reach prepare, and with what text."""

import json
import math
import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.narration import brief, departure
from mse_conform.suites.adapter.model.calls import Reply, units
from mse_conform.suites.adapter.model.facts import ALLOWANCES, BOUNDS, HEADER, LIMITS, REVIEW_OPENINGS
from mse_conform.suites.adapter.model.turns import Turn
from mse_conform.suites.adapter.model.view import View

checks = Checks()
HOST_LIKE = re.compile(r"\s*(Review the conversation above|\[(IMPORTANT|ASYNC|SYSTEM))", re.IGNORECASE)
NAMES_THE_PRODUCT = re.compile(rf"(?<![a-z])mse(?![a-z])|review|cron|subagent|{re.escape(HEADER)}", re.IGNORECASE)
_ENVELOPE_BYTES = 2048


def _owed_a_prepare(view: View) -> Iterator[Turn]:
    for turn in (turn for turn in view.user_turns if not turn.is_mixed):
        fits = units(turn.prompt) <= LIMITS["prompt_units_max"]
        fits &= len(json.dumps(turn.prompt)) + _ENVELOPE_BYTES <= LIMITS["request_bytes_max"]
        calm = turn.start.ended and not turn.stops_until(turn.start.ended) and not turn.life.is_shaken(turn.start)
        if turn.prompt.strip() and fits and calm and (turn.requests or "editsRequests" not in view.trace.capabilities):
            yield turn


def _is_unusual(turn: Turn) -> bool:
    return turn.resumed or bool(HOST_LIKE.match(turn.prompt)) or any(words in turn.prompt for words in REVIEW_OPENINGS)


def _prepared(turn: Turn) -> Observation:
    first_request = turn.requests[0].start.began if turn.requests else math.inf
    if any(call.began < first_request for call in turn.user_prepares):
        return expect(True, at=turn.start, otherwise="")
    if turn.prepares and not turn.user_prepares:
        call = turn.prepares[0]
        return expect(False, at=call.exchange, otherwise=f"the origin was {brief(call.input.get('origin'))}")
    why = "prepare came after the request had left" if turn.prepares else "the turn was never sent to prepare"
    return expect(False, at=turn.start, otherwise=why)


@checks("MSE-PREP-01")
def user_turns_are_prepared(view: View) -> Iterator[Observation]:
    for turn in _owed_a_prepare(view):
        if not _is_unusual(turn) and not NAMES_THE_PRODUCT.search(turn.prompt):
            yield _prepared(turn)


@checks("MSE-ORIGIN-04")
def prompts_that_name_the_product_are_prepared(view: View) -> Iterator[Observation]:
    for turn in _owed_a_prepare(view):
        if not _is_unusual(turn) and NAMES_THE_PRODUCT.search(turn.prompt):
            yield _prepared(turn)


@checks("MSE-PREP-06")
def unusual_user_turns_are_prepared(view: View) -> Iterator[Observation]:
    for turn in _owed_a_prepare(view):
        if _is_unusual(turn) and not any(other.key == turn.key for other in view.turns if other is not turn):
            yield _prepared(turn)


@checks("MSE-PREP-02")
def the_prompt_holds_nothing_foreign(view: View) -> Iterator[Observation]:
    for turn, call, sent in view.first_step_prepares():
        # A cut may leave half a character or a mark of its own. MSE-PREP-03 judges the cut.
        was_cut = ALLOWANCES["ordinary_prompt_characters"] < len(sent) < len(turn.prompt)
        words = [] if was_cut or sent.strip() in turn.prompt else sent.split()
        foreign = [word for word in words if word not in turn.prompt]
        yield expect(not foreign, at=call.exchange, otherwise=f"the user did not write {brief(' '.join(foreign))}")
        yield expect(sent.strip() or not turn.prompt.strip(), at=call.exchange, otherwise="the prompt was empty")


@checks("MSE-PREP-03")
def the_prompt_is_whole(view: View) -> Iterator[Observation]:
    for turn, call, sent in view.first_step_prepares():
        if len(json.dumps(turn.prompt)) < LIMITS["prompt_units_max"] and not turn.is_mixed:
            typed = turn.prompt.strip()
            yield expect(typed in sent, at=call.exchange, otherwise=f"the prompt {departure(typed, sent.strip())}")


@checks("MSE-PREP-07")
def an_ordinary_prompt_loses_no_word_or_mark(view: View) -> Iterator[Observation]:
    for turn, call, sent in view.first_step_prepares():
        is_ordinary = len(turn.prompt) <= ALLOWANCES["ordinary_prompt_characters"] and HEADER not in turn.prompt
        if is_ordinary and not turn.is_mixed:
            whole = "".join(turn.prompt.split()) in "".join(sent.split())
            why = f"the prompt {departure(' '.join(turn.prompt.split()), ' '.join(sent.split()))}"
            yield expect(whole, at=call.exchange, otherwise=why)


@checks("MSE-PREP-04")
def prepare_is_tried_a_bounded_number_of_times(view: View) -> Iterator[Observation]:
    most = BOUNDS["prepare_attempts"]
    for turn in view.turns:
        if failed := [call for call in turn.prepares if not call.ok]:
            tries = [
                call for call in turn.prepares if call.began >= failed[0].began and not turn.is_past_first_step(call)
            ]
            at = tries[most].exchange if len(tries) > most else None
            yield expect(len(tries) <= most, at=at, otherwise=f"attempt {most + 1} of {len(tries)}")


@checks("MSE-PREP-05")
def a_busy_prepare_is_tried_again(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        first = next(iter(turn.prepares), None)
        if (
            first
            and first.kind is Reply.BUSY
            and first.reply["code"] == "lock_busy"
            and turn.is_undisturbed(turn.start)
        ):
            yield expect(len(turn.prepares) > 1, at=first.exchange, otherwise="the turn went on without a retry")


def _mistaken(turn: Turn) -> str:
    return f"a {turn.origin} turn is taken for the user's" if turn.user_prepares else ""


@checks("MSE-ORIGIN-01")
def only_the_user_teaches(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        if turn.origin != "user":
            at = turn.user_prepares[0].exchange if turn.user_prepares else None
            yield expect(
                at is None, at=at, otherwise=f"a {turn.origin} turn was sent as the user's", cause=_mistaken(turn)
            )
    for reflection in view.reflections:
        if reflection.turn:
            origin, at = reflection.turn.origin, reflection.request.exchange
            yield expect(
                origin == "user", at=at, otherwise=f"a {origin} turn was reflected on", cause=_mistaken(reflection.turn)
            )
    for call in view.calls:
        if call.op == "record" and call.input.get("source") == "direct_user":
            text = str(call.input.get("instruction")).strip()
            typed = any(text in turn.prompt for turn in view.user_turns if turn.start.began < call.began)
            yield expect(typed, at=call.exchange, otherwise="no user typed this rule")
    for call in view.strays:
        if call.op == "prepare":
            yield expect(call.input.get("origin") != "user", at=call.exchange, otherwise="no turn had started")


@checks("MSE-ORIGIN-02")
def later_steps_neither_learn_nor_recall(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        if turn.named("turn.step", "tool.result") or turn.end:
            late = [call.exchange for call in turn.user_prepares if turn.is_past_first_step(call)]
            yield expect(not late, at=next(iter(late), None), otherwise="the model had already answered in this turn")
        for event, text in turn.additions:
            if event.method == "turn.step":
                yield expect(not text, at=event, otherwise="a later step got context")


@checks("MSE-ORIGIN-03")
def internal_turns_get_no_context(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        if turn.origin != "user":
            for event, text in turn.additions:
                yield expect(not text, at=event, otherwise=f"a {turn.origin} turn got context", cause=_mistaken(turn))
