"""Which clauses ask for a piece of work."""

from mse_ref.core.language.cues import MARKERS, ORDER
from mse_ref.core.language.phrases import LITERAL
from mse_ref.core.language.script import is_han
from mse_ref.core.language.sentences import Clause

# How far into a Chinese clause its verb may stand, behind a topic: "给他们排个行程".
_TOPIC_WORDS = 6


def is_verb(clause: Clause, at: int) -> bool:
    """Whether a bare verb stands here: a listed one, or an unknown English word with an object ("whisk the eggs")."""
    word, following = clause[at], clause[at + 1]
    if word.is_a("action", "compose", "quoting"):
        return True
    if word.tags or not word.text.isascii() or not word.text.isalpha() or word.text.endswith(("ed", "ing", "ly", "s")):
        return False
    return following.is_a("definite", "universal") or following.text.startswith(LITERAL)


def is_imperative(clause: Clause, at: int | None = None) -> bool:
    """Whether the clause, from `at` or else from its head, opens with an order. "Test results are ..." does not."""
    at = clause.head if at is None else clause.skip(at, "filler", "soft")
    if clause[at].is_a("disposal"):
        return True
    is_subject = any(clause[at + step].is_a("copula", "must", "should") for step in (1, 2))
    return is_verb(clause, at) and not (is_subject and not clause[at + 1].is_a("anaphor", "wh", "embedding"))


def is_order(clause: Clause, at: int) -> bool:
    return is_imperative(clause, at) or clause[clause.skip(at, "filler", "soft")].is_a(*ORDER, "request")


def gives_order(clause: Clause, at: int) -> bool:
    """Whether anything from `at` on tells the listener what to do."""
    if clause.has_from(at, *ORDER, "restate", "contrast", "remember", "notice") or is_order(clause, at):
        return True
    if clause.is_chinese:
        disposes = any(word.text == "把" for word in clause.words[at:])
        return disposes or clause.has_from(at, "action", "directive", "universal")
    # "Next time you book a hotel pick a quiet one" has its order behind a clause of time.
    has_second_verb = clause[at].is_a("speaker", "condition", "wh_or_condition") and clause.has_from(
        at + 3, "action", "request"
    )
    return has_second_verb or clause[at].is_a("directive") or clause.last.is_a("directive")


def is_commission(clause: Clause) -> bool:
    """Whether the clause orders one piece of work: "help me ...", "write a ...", "翻译 ...一下"."""
    head = clause.head
    if any(clause[at].is_a("errand", "request") for at in range(head + 1)):
        return True
    makes = clause[head].is_a("compose") or (clause[head].is_a("action") and clause[head + 1].text.startswith("一"))
    if makes and clause[head + 1].is_a("indefinite"):
        return True
    if _orders_a_thing(clause):
        return True
    if clause[head].text == "给" and _composes(clause) and not clause.has("genitive", "frame_close"):
        return True
    return is_imperative(clause) and (clause.has("pointer") or clause[head].is_a("quoting"))


def _orders_a_thing(clause: Clause) -> bool:
    """ "Set up a job that ...": what follows describes the thing."""
    at = clause.find("indefinite")
    describes = at + 1 < clause.find("embedding") < clause.find(*MARKERS) < len(clause.words)
    return describes and at <= clause.head + 2 and is_imperative(clause)


def asks(clause: Clause) -> bool:
    """Whether the clause asks for anything: a piece of work or an answer."""
    if clause.has("errand", "request", "wish", "question", "asking") or clause[clause.head].is_a("wh"):
        return True
    if clause.has("past") and not is_commission(clause):
        return False
    if is_imperative(clause):
        return not clause.last.is_a("finished") or clause[clause.head].is_a("disposal")
    return _composes(clause) and not clause.last.is_a("finished")


def _composes(clause: Clause) -> bool:
    return any(
        is_han(clause[at].text) and is_verb(clause, at) and clause[at + 1].is_a("indefinite")
        for at in range(min(len(clause.words), _TOPIC_WORDS))
    )
