"""A receipt's state, which the store does not spell out."""

from mse_ref.core.state import State, is_withheld
from mse_ref.spec import Json


def phase(receipt: Json) -> str:
    return "accepted" if receipt["accepted"] else "offered"


def close(state: State, receipt: Json, event: str) -> None:
    """A store keeps no receipt that has reached a final state."""
    if state.closes("receipt", phase(receipt), event):
        state.receipts.remove(receipt)


def unchanged_lesson(state: State, offer: Json) -> Json | None:
    """The lesson of an offer, if it still is what was offered."""
    lesson = state.lesson(offer["id"])
    return lesson if lesson and lesson["version"] == offer["version"] and state.is_active(lesson) else None


def can_be_served_again(state: State, receipt: Json) -> bool:
    lessons = (unchanged_lesson(state, offer) for offer in receipt["selected"])
    return all(lesson and not is_withheld(lesson) for lesson in lessons)


def is_stale(state: State, receipt: Json) -> bool:
    return not all(unchanged_lesson(state, offer) for offer in receipt["selected"])
