"""By when a duty is to be paid."""

from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES
from mse_conform.suites.mse.adapter.model.ledger.debt import Due, Occasion
from mse_conform.suites.mse.adapter.model.turns import Turn


def occasions_answer(turn: Turn, occasion: Occasion) -> Due:
    return Due.answer_to(occasion.at)


def first_request(turn: Turn, occasion: Occasion) -> Due:
    if turn.requests:
        return Due(turn.requests[0].start.at, turn.requests[0].start.began)
    return Due.answer_to(turn.end or turn.start)


def time_to_settle(turn: Turn, occasion: Occasion) -> Due:
    """A minute after the turn's end, or longer if the core was in trouble."""
    end = (turn.end or occasion.at).at
    mishaps = turn.life.mishaps_between(turn.start.at, end + ALLOWANCES["settle_ms"])
    return Due(end + ALLOWANCES["retry_ms" if mishaps else "settle_ms"])


def settlement(turn: Turn, occasion: Occasion) -> Due:
    if not turn.completes:
        return time_to_settle(turn, occasion)
    return Due.answer_to(max(turn.completes[0].exchange, turn.end or turn.start, key=lambda each: each.began))


def time_to_retry(turn: Turn, occasion: Occasion) -> Due:
    return Due(occasion.at.at + ALLOWANCES["retry_ms"])


def wind_down(turn: Turn, occasion: Occasion) -> Due:
    """A few seconds after the occasion. For a model's answer, they count from its arrival."""
    is_a_model_call = occasion.at.method == "model.complete"
    return Due((Due.answer_to(occasion.at).at if is_a_model_call else occasion.at.at) + ALLOWANCES["wind_down_ms"])
