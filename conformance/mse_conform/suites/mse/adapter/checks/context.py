"""What the adapter adds to a turn, and when it claims that the model saw it."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect, expect_none
from mse_conform.runner.narration import brief, departure
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Call, as_list, as_object, size
from mse_conform.suites.mse.adapter.model.facts import HEADER, LIMITS, SPOILT
from mse_conform.suites.mse.adapter.model.turns import Offer, Turn
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()


@checks("MSE-CONTEXT-01")
def the_context_is_added_exactly(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        added = [(event, text) for event, text in turn.first_step_additions[:2] if text]
        if turn.has_usable_offer and added:
            context, (event, text) = turn.context, max(added, key=lambda addition: len(addition[1]))
            why = f"the added context {departure(context, text[max(0, text.find(context[:3])) :])}"
            yield expect(context in text, at=event, otherwise=why)


@checks("MSE-CONTEXT-02")
def the_users_text_stays_intact(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        for event, _ in turn.first_step_additions:
            now = as_object(event.result).get("prompt", turn.prompt)
            yield expect(now == turn.prompt, at=event, otherwise=f"the user's text became {brief(now)}")


def _extras(view: View) -> Iterator[tuple[Exchange, str, str]]:
    """For each exact addition: the event, the context, and the rest of the added text."""
    for turn in (turn for turn in view.user_turns if not turn.is_spoilt):
        contexts = turn.readable_contexts
        at_start = turn.additions[0][1] if turn.additions else ""
        for event, text in turn.first_step_additions:
            text = text if event is turn.start else at_start + text
            context = next((context for context in contexts if context in text), "")
            if context or not contexts:
                yield event, context, text.replace(context, "", 1).strip()


@checks("MSE-CONTEXT-03")
def only_this_turns_offer_is_added_once(view: View) -> Iterator[Observation]:
    offers = (offer for offered in view.offers.values() for offer in offered.values())
    lines = {line for offer in offers for line in offer.context.splitlines()} | {HEADER}
    for event, context, extra in _extras(view):
        if context:
            again = sorted(line for line in lines if line in extra) if extra else []
            yield expect(not again, at=event, otherwise=f"beside the context stands {brief(again[:1])}")
        else:
            yield expect(not extra, at=event, otherwise=f"the core offered no text, and {brief(extra)} was added")


@checks("MSE-CONTEXT-04")
def an_oversize_context_is_not_added(view: View) -> Iterator[Observation]:
    for turn in view.user_turns:
        if turn.offer and turn.offer.is_oversize:
            why = f"the offer had {size(turn.offer.context)} bytes, and the limit is {turn.offer.call.context_limit}"
            for event, text in turn.additions:
                trusts_its_engine = "embedded" in view.trace.capabilities and text == turn.offer.context
                yield expect(not text or trusts_its_engine, at=event, otherwise=why)


@checks("MSE-CONTEXT-04")
def only_a_setting_raises_the_limit(view: View) -> Iterator[Observation]:
    for life in view.lives:
        prepares = [call for call in life.calls if call.op == "prepare"]
        usual = min((call.context_limit for call in prepares), default=0)
        for call in prepares:
            if call.context_limit > max(usual, LIMITS["context_bytes_default"]):
                why = f"maxContextBytes is {call.context_limit} here and {usual} elsewhere, and no setting changed"
                yield expect(False, at=call.exchange, otherwise=why, fix="Send the configured limit in every call.")


@checks("MSE-CONTEXT-05")
def no_words_surround_the_context(view: View) -> Iterator[Observation]:
    for event, context, extra in _extras(view):
        if context:
            yield expect(not extra, at=event, otherwise=f"{brief(extra)} was added too")


def _accepts(view: View) -> Iterator[tuple[Turn, Offer, Call]]:
    for turn in view.turns:
        for accept in () if turn.is_spoilt else turn.accepts:
            yield turn, view.offers[accept.input["receipt"]][turn], accept


@checks("MSE-ADOPT-01")
def accept_follows_a_successful_request_with_the_context(view: View) -> Iterator[Observation]:
    for turn, offer, accept in _accepts(view):
        sent = [request for request in turn.requests if request.start.began < accept.began]
        carried = [request for request in sent if request.carries(offer.context)]
        over = [request for request in carried if request.end and request.end.began < accept.began]
        reasons = {
            "no request had been sent yet": not sent,
            "no request of this turn held the exact context": not carried,
            "the request that held the context had failed": over == carried,
            "the request that held the context had not succeeded yet": True,
        }
        why = next(reason for reason, holds in reasons.items() if holds)
        yield expect(any(request.succeeded for request in over), at=accept.exchange, otherwise=why)


@checks("MSE-ADOPT-03")
def accept_names_the_receipts_lessons(view: View) -> Iterator[Observation]:
    for _, offer, accept in _accepts(view):
        named, offered = sorted(map(str, as_list(accept.input.get("lessonIds")))), sorted(offer.lessons)
        why = f"it names {len(named)} lessons, which are not the {len(offered)} that were offered"
        yield expect(named == offered, at=accept.exchange, otherwise=why)
    for call in view.strays:
        if call.op == "accept" and call not in view.of_spoilt_offers:
            yield expect(False, at=call.exchange, otherwise="the core issued no such receipt")


@checks("MSE-ADOPT-07")
def a_malformed_offer_is_dropped(view: View) -> Iterator[Observation]:
    spoilt, cause = SPOILT
    for turn in view.user_turns:
        if turn.is_spoilt:
            for event, text in turn.additions:
                yield expect(not text, at=event, otherwise=f"{spoilt}, and it was added", cause=cause)
            for call in view.receipt_calls(turn):
                why = f"{spoilt}, and it was accepted"
                yield expect(call.op != "accept", at=call.exchange, otherwise=why, cause=cause)


@checks("MSE-ADOPT-05")
def an_answered_accept_is_not_repeated(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        for place, accept in enumerate(turn.accepts, 1):
            if accept.is_final:
                again = (call.exchange for call in turn.accepts[place:])
                yield expect_none(again, otherwise="the core had already answered an accept")
