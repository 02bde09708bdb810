"""Requests to remember, and the other words that only lead in to a rule."""

from mse_ref.core.language.cues import MARKERS, ORDER
from mse_ref.core.language.requests import gives_order, is_order
from mse_ref.core.language.sentences import Clause, Sentence

_HEADING_WORDS = 7


def is_heading(clause: Clause) -> bool:
    """ "New rule:", or a longer lead such as "one more thing to remember:"."""
    if not clause.last.is_a("heading", "remember"):
        return False
    if clause.last.is_a("remember") and _only_points(clause):
        return clause.is_chinese
    if clause.head == len(clause.words) - 1:
        return clause.last.is_a("heading")
    is_plain = not clause.has("past", "party", "intent", "speaker", "hedge", "dont")
    is_addressed = clause.last.is_a("remember") and clause[len(clause.words) - 2].is_a("listener")
    return (clause.introduces or is_addressed) and is_plain and len(clause.words) <= _HEADING_WORDS


def _only_points(clause: Clause) -> bool:
    """这个你要记住."""
    return clause[clause.head].is_a("anaphor") and clause.skip(clause.head + 1, "soft") == len(clause.words) - 1


def asks_to_remember(clause: Clause, rest: Sentence) -> bool:
    marker, after = clause[clause.head], clause[clause.head + 1]
    if rest and is_bare(clause) and _is_passing(rest[0]):
        return False
    if is_heading(clause):
        return bool(rest) or clause.introduces or _only_points(clause)
    if not marker.is_a("remember", "notice"):
        return False
    if after.text in ("is", "was"):
        return False
    # "We remember ..." and "你记得……" recall; they do not ask.
    if clause[clause.head - 1].is_a("group") or (after.is_a("wh", "wh_or_condition", "genitive") and not rest):
        return False
    follows_up = any(is_order(part, part.head) for part in rest[:1])
    # "Remember we got lost" may ask whether the listener does. 记住 is always an order.
    is_urged = clause[clause.head - 1].is_a("soft") or (clause.is_chinese and not clause.has("state"))
    is_certain = marker.is_a("remember") and is_urged
    is_story = clause.has("past", "state") and not any(
        word.is_a("copula") and not word.is_a("past") for word in clause.words[clause.find("past") :]
    )
    if is_story and not is_certain and not clause.has(*ORDER, "universal") and not follows_up:
        return False
    # "Don't forget the milk" names a thing and says nothing about it.
    if after.is_a("definite") and len(clause.words) <= clause.head + 3 and not rest:
        return False
    if marker.is_a("notice"):
        return not clause.has("pointer") and (
            is_bare(clause) or gives_order(clause, clause.head + 1) or clause.has("copula", "frame_close")
        )
    return not (after.text.endswith("ing") and clause[clause.head + 2].is_a("definite", "pointer", "indefinite"))


def _is_passing(clause: Clause) -> bool:
    """News, as in "note: the server is down" and "reminder: the lift is off tomorrow"."""
    return clause.has("state", "dated") and not clause.has(*MARKERS, "universal") and not is_order(clause, clause.head)


def lead_end(clause: Clause) -> int:
    """The position behind the fillers and the request to remember that open a clause."""
    if is_heading(clause):
        return len(clause.words)
    if clause[clause.head].is_a("remember", "notice"):
        return clause.head + 1
    return clause.skip(0, "filler")


def is_bare(clause: Clause) -> bool:
    """Whether the clause has no content of its own: "remember that", "以后都这样", "just this once"."""
    empty = (*MARKERS, "filler", "soft", "particle", "anaphor", "light", "universal", "once", "again", "directive")
    opener = clause[clause.head]
    only_widens = opener.is_a("lasting") and opener.text.startswith(("that ", "this "))  # "That goes for all pages".
    return clause.skip(0, *empty) >= len(clause.words) or is_heading(clause) or only_widens
