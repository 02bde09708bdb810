"""Which clauses ask for a piece of work."""

from mse_ref.core.language.phrases import LITERAL
from mse_ref.core.language.script import is_han
from mse_ref.core.language.sentences import Clause, parse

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


def is_commission(clause: Clause) -> bool:
    """Whether the clause orders one piece of work: "help me ...", "write a ...", "翻译 ...一下"."""
    head = clause.head
    if any(clause[at].is_a("errand", "request") for at in range(head + 1)):
        return True
    if clause[head].is_a("compose") and clause[head + 1].is_a("indefinite"):
        return True
    if clause[head].text == "给" and _composes(clause) and not clause.has("genitive", "frame_close"):
        return True
    return is_imperative(clause) and (clause.has("pointer") or clause[head].is_a("quoting"))


def request_text(prompt: str) -> str:
    """The clauses of `prompt` that ask for something. Empty when all do, or none."""
    asked: list[Clause] = []
    clauses = 0
    for sentence in parse(prompt):
        asking = False
        for clause in sentence:
            # A few words behind a request go on with it: "buy apples, pears, plums".
            asking = _asks(clause) or (asking and len(clause.words) <= (4 if clause.is_chinese else 2))
            clauses += 1
            if asking:
                asked.append(clause)
    return "\n".join(prompt[clause.start : clause.end] for clause in asked) if len(asked) < clauses else ""


def _asks(clause: Clause) -> bool:
    if clause.has("errand", "request", "question", "asking") or clause[clause.head].is_a("wh"):
        return True
    if clause.has("past") and not is_commission(clause):
        return False
    if is_imperative(clause):
        return not clause.last.is_a("finished") or clause[clause.head].is_a("disposal")
    return _composes(clause)


def _composes(clause: Clause) -> bool:
    return any(
        is_han(clause[at].text) and is_verb(clause, at) and clause[at + 1].is_a("indefinite")
        for at in range(min(len(clause.words), _TOPIC_WORDS))
    )
