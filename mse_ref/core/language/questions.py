"""Telling a question from a statement, with or without its mark."""

from mse_ref.core.language.cues import DURABLE
from mse_ref.core.language.requests import is_verb
from mse_ref.core.language.sentences import Clause, Sentence

_SUBJECT = ("speaker", "group", "listener", "bystander", "definite", "indefinite", "universal", "pointer")


def is_question(sentence: Sentence) -> bool:
    return any(_asks(clause, opens=not at) for at, clause in enumerate(sentence))


def _asks(clause: Clause, opens: bool) -> bool:
    if "?" in clause.closer or "？" in clause.closer or clause.has("question"):
        return True
    if (
        clause.last.is_a("question_particle")
        and len(clause.words) > 1
        and not clause[len(clause.words) - 2].is_a(*DURABLE)
    ):
        return True
    return _asks_in_chinese(clause) if clause.is_chinese else _is_inverted(clause, opens)


def _asks_in_chinese(clause: Clause) -> bool:
    # "不管是谁" and "写明是谁" hold a question word, but ask nothing.
    embedded_from = _embedding_at(clause)
    at = clause.find("asking")
    if at < embedded_from and not clause[at + 1].is_a("universal"):
        return True
    # 要不要再 asks, although 不要再 is a listed phrase.
    if any(clause[at + 1].text.startswith(f"不{clause[at].text}") for at in range(embedded_from) if clause[at].tags):
        return True
    text = "".join(" " if word.is_a("plain", "forbid") else word.text for word in clause.words[:embedded_from])
    if any(
        middle in "不没" and first == last != " " for first, middle, last in zip(text, text[1:], text[2:], strict=False)
    ):
        return True
    return _offers_a_choice(clause, embedded_from)


def _embedding_at(clause: Clause) -> int:
    """Before a modal, a verb of telling is a noun: 工资记录必须保存几年."""
    modal = clause.find("must", "should") if clause.has("must", "should") else 0
    verbs = (at for at in range(modal, len(clause.words)) if clause[at].is_a("telling"))
    return min(clause.find("free_choice"), next(verbs, len(clause.words)))


def _offers_a_choice(clause: Clause, embedded_from: int) -> bool:
    """还是 is "or" in 用中文还是英文, and "still" in 写周报还是用中文."""
    at = clause.find("or_still")
    if at >= embedded_from:
        return False
    verbs = {word.text for word in clause.words[: max(at - 1, 0)] if word.is_a("action", "restate", "copula")}
    following = clause[at + 1]
    is_order = clause.has_from(at + 1, "action", "restate", "directive", "must", "should", "dont", "forbid")
    return bool(verbs) and (following.text in verbs or not is_order)


def _is_inverted(clause: Clause, opens: bool) -> bool:
    at = clause.skip(0, "filler", *DURABLE)
    opener, following = clause[at], clause[at + 1]
    if opener.is_a("wh_or_condition"):
        return following.is_a("auxiliary", "question")
    if opener.is_a("wh"):
        return opens or opener.text not in ("which", "who", "whose", "whether")
    if not opener.is_a("auxiliary"):
        return (opener.is_a("request") and opener.text.endswith(" you")) or (
            not opens and clause.has("tag") and len(clause.words) == 1 and clause.closer in ("", ".")
        )
    if opener.is_a("soft"):
        is_plural = not following.tags and following.text.endswith("s")
        return clause.has_from(at, "should") or (is_plural and clause.has_from(at + 2, "always", "never"))
    if opener.is_a("must", "should"):
        # "Must use tabs" has lost its subject; "must the letter be signed" has it behind the auxiliary.
        return not (is_verb(clause, at + 1) or following.is_a("always", "never", "directive"))
    # So has "didn't like that".
    return not opener.text.endswith("nt") or following.is_a(*_SUBJECT) or following.text.endswith("s")
