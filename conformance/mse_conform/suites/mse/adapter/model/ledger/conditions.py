"""What decides which requirement an unpaid duty breaks."""

import json

from mse_conform.suites.mse.adapter.model.facts import (
    ALLOWANCES,
    HOST_LIKE,
    NAMES_THE_PRODUCT,
    REVIEW_OPENINGS,
    ROOM_FOR_A_PROMPT,
)
from mse_conform.suites.mse.adapter.model.ledger.debt import Debt


def otherwise(debt: Debt) -> bool:
    return True


def is_unusual(debt: Debt) -> object:
    turn = debt.turn
    quotes_a_review = any(words in turn.prompt for words in REVIEW_OPENINGS)
    fits_only_unescaped = len(json.dumps(turn.prompt)) > ROOM_FOR_A_PROMPT
    return any((turn.start.facts.get("unusual"), quotes_a_review, fits_only_unescaped, HOST_LIKE.match(turn.prompt)))


def names_the_product(debt: Debt) -> object:
    return NAMES_THE_PRODUCT.search(debt.turn.prompt)


def is_plain_adoption(debt: Debt) -> bool:
    turn = debt.turn
    assert turn.proof
    hindrances = (turn.status != "completed", turn.proof.is_crowded, turn.lost_its_context(turn.proof.start.began))
    return not any(hindrances) and not turn.false_ends


def is_spoilt(debt: Debt) -> bool:
    return debt.turn.is_spoilt


def was_completed(debt: Debt) -> bool:
    return debt.turn.status == "completed"


def was_adopted(debt: Debt) -> object:
    return debt.turn.acceptance


def is_of_an_artifact(debt: Debt) -> object:
    return debt.about.event.method == "artifact"


def met_no_busy_lock(debt: Debt) -> bool:
    return not debt.about.met_a_busy_lock


def was_paused(debt: Debt) -> bool:
    stops = debt.turn.stops_until(debt.due.place, debt.arose.began)
    return any(stop.kind == "pause" and debt.due.allows(stop.event) for stop in stops)


def another_session_ended(debt: Debt) -> bool:
    until = debt.arose.at + ALLOWANCES["retry_occasion_ms"]
    return any(debt.arose.began < stop.event.began and stop.event.at <= until for stop in debt.turn.life.closes)
