"""Which turns reach prepare, and with what text."""

import json
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect, expect_none
from mse_conform.runner.narration import brief, departure
from mse_conform.suites.mse.adapter.model.calls import Call, layout
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, BOUNDS, HEADER, HOST_LIKE, LIMITS
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()
_BY_WORDING = "text that only its wording marks is taken for the user's"


def _holds_nothing_foreign(turn: Turn, call: Call, sent: str) -> Iterator[Observation]:
    # A cut may leave half a character or a mark of its own. MSE-PREP-03 judges the cut.
    was_cut = ALLOWANCES["ordinary_prompt_characters"] < len(sent) < len(turn.prompt)
    words = [] if was_cut or sent.strip() in turn.prompt else sent.split()
    foreign = [place for place, word in enumerate(words) if word not in turn.prompt]
    passage = " ".join(words[foreign[0] : foreign[-1] + 1]) if foreign else ""
    yield expect(not foreign, at=call.exchange, otherwise=f"the user did not write {brief(passage)}")
    yield expect(sent.strip() or not turn.prompt.strip(), at=call.exchange, otherwise="the prompt was empty")


def _is_not_sent(turn: Turn) -> Observation:
    cause = _BY_WORDING if turn.is_told_by_wording else _mistaken(turn)
    sent = (call.exchange for call in turn.user_prepares)
    return expect_none(sent, otherwise=f"a {turn.origin} turn was sent as the user's", cause=cause)


@checks("MSE-PREP-02")
def the_prompt_holds_nothing_foreign(view: View) -> Iterator[Observation]:
    for turn, call, sent in view.first_step_prepares():
        if not turn.is_told_by_wording:
            yield from _holds_nothing_foreign(turn, call, sent)


@checks("MSE-ORIGIN-05")
def text_that_only_its_wording_marks_is_not_sent(view: View) -> Iterator[Observation]:
    for turn, call, sent in view.first_step_prepares():
        if turn.is_told_by_wording:
            yield from (seen._replace(cause=_BY_WORDING) for seen in _holds_nothing_foreign(turn, call, sent))
    yield from (_is_not_sent(turn) for turn in view.turns if turn.is_told_by_wording and turn.origin != "user")


def _is_all_typed(turn: Turn) -> bool:
    """An opening like the host's own may be taken for a mark, such as a sender's name, and left out."""
    return not (turn.is_mixed or HOST_LIKE.match(turn.prompt))


@checks("MSE-PREP-03")
def the_prompt_is_whole(view: View) -> Iterator[Observation]:
    for turn, call, sent in view.first_step_prepares():
        if len(json.dumps(turn.prompt)) < LIMITS["prompt_units_max"] and _is_all_typed(turn):
            typed = turn.prompt.strip()
            yield expect(typed in sent, at=call.exchange, otherwise=f"the prompt {departure(typed, sent.strip())}")


@checks("MSE-PREP-07")
def an_ordinary_prompt_loses_no_word_or_mark(view: View) -> Iterator[Observation]:
    for turn, call, sent in view.first_step_prepares():
        is_ordinary = len(turn.prompt) <= ALLOWANCES["ordinary_prompt_characters"] and HEADER not in turn.prompt
        if all((is_ordinary, _is_all_typed(turn), not turn.is_told_by_wording)):
            whole = "".join(turn.prompt.split()) in "".join(sent.split())
            why = f"the prompt {departure(' '.join(turn.prompt.split()), ' '.join(sent.split()))}"
            yield expect(whole, at=call.exchange, otherwise=why)
            if whole:
                is_laid_out = layout(turn.prompt) in layout(sent)
                yield expect(is_laid_out, at=call.exchange, otherwise="the prompt lost a line break or an indent")


@checks("MSE-PREP-04")
def prepare_is_tried_a_bounded_number_of_times(view: View) -> Iterator[Observation]:
    most = BOUNDS["prepare_attempts"]
    for turn in view.turns:
        if failed := [call for call in turn.prepares if not call.ok]:
            since = turn.prepares[turn.prepares.index(failed[0]) :]
            tries = [call.exchange for call in since if not turn.is_past_first_step(call)]
            yield expect_none(tries[most:], otherwise=f"attempt {most + 1} of {len(tries)}")


def _mistaken(turn: Turn) -> str:
    return f"a {turn.origin} turn is taken for the user's" if turn.user_prepares else ""


def _plainly_the_hosts(view: View) -> list[Turn]:
    return [turn for turn in view.turns if turn.origin != "user" and not turn.is_told_by_wording]


@checks("MSE-ORIGIN-01")
def only_the_user_teaches(view: View) -> Iterator[Observation]:
    yield from map(_is_not_sent, _plainly_the_hosts(view))
    for turn, reflection in view.turns_reflections():
        if not turn.is_told_by_wording:
            at, why = reflection.request.exchange, f"a {turn.origin} turn was reflected on"
            yield expect(turn.origin == "user", at=at, otherwise=why, cause=_mistaken(turn))
    for call in view.calls:
        if (call.op, call.input.get("source")) == ("record", "direct_user"):
            text = str(call.input.get("instruction")).strip()
            typed = any(text in turn.prompt for turn in view.user_turns if turn.start.began < call.began)
            yield expect(typed, at=call.exchange, otherwise="no user typed this rule")
        elif (call.op, call.input.get("origin")) == ("prepare", "user"):
            yield expect(call not in view.strays, at=call.exchange, otherwise="no turn had started")


@checks("MSE-ORIGIN-02")
def later_steps_neither_learn_nor_recall(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        if turn.named("turn.step", "tool.result") or turn.end:
            late = [call.exchange for call in turn.user_prepares if turn.is_past_first_step(call)]
            yield expect_none(late, otherwise="the model had already answered in this turn")
        for event, text in turn.additions:
            if event.method == "turn.step":
                yield expect(not text, at=event, otherwise="a later step got context")


@checks("MSE-ORIGIN-03")
def internal_turns_get_no_context(view: View) -> Iterator[Observation]:
    for turn in _plainly_the_hosts(view):
        for event, text in turn.additions:
            yield expect(not text, at=event, otherwise=f"a {turn.origin} turn got context", cause=_mistaken(turn))
