"""How strongly a clause presents itself as a standing rule.

A marker word is not enough: "never" opens a rule in "never force push" and a story in "never got the email". Each
reader here checks the grammar around one kind of marker.
"""

from enum import IntEnum

from mse_ref.core.language.phrases import LITERAL
from mse_ref.core.language.requests import is_imperative, is_verb
from mse_ref.core.language.sentences import Clause, Sentence


class Force(IntEnum):
    NONE = 0
    IMPLIED = 1
    """An obligation, a plain "don't" or a restatement: a rule unless it is about the matter at hand."""
    GENERAL = 2
    """Wording that covers every case, such as "always" or 一律."""
    EXPLICIT = 3
    """Future wording, or a request to remember."""


_HEADING_WORDS = 6
_TIME = ("future", "afterwards", "next_time", "later")
_REMEMBER = ("remember", "notice", "heading")
_ORDER = ("must", "should", "dont", "forbid", "never", "always", "uniform", "stop", "no_more", "ensure", "wish")
MARKERS = (
    *_TIME,
    *_REMEMBER,
    *_ORDER,
    "lasting",
    "whenever",
    "restate",
    "now_is",
    "contrast",
    "standard",
    "preference",
)


def force(clause: Clause, rest: Sentence) -> Force:
    """`rest` is the next few clauses of the sentence."""
    if not clause.has(*MARKERS) or clause.has("hedge"):
        return Force.NONE
    first = clause.find(*MARKERS)
    if clause[first - 1].is_a("embedding") and first > clause.head + 1 and not is_imperative(clause):
        return Force.NONE
    if _looks_ahead(clause, rest) or (clause.has("lasting") and _makes_lasting(clause)):
        return Force.EXPLICIT
    if clause.has("dated") and not (clause[clause.head].is_a("remember") and clause.has("universal")):
        return Force.NONE
    if _asks_to_remember(clause, rest):
        return Force.GENERAL if clause[clause.head].is_a("notice") else Force.EXPLICIT
    if clause.find("past") < clause.find(*MARKERS) and not clause.has("condition", "frame_close", "genitive"):
        return Force.NONE
    found = max(_generalises(clause, rest), _prohibits(clause), _obliges(clause), _restates(clause, rest))
    return Force.NONE if found is Force.IMPLIED and clause.has("pointer") else found


def lead_end(clause: Clause) -> int:
    """The position behind the fillers and the request to remember that open a clause."""
    if _is_heading(clause):
        return len(clause.words)
    if clause[clause.head].is_a("remember", "notice"):
        return clause.head + 1
    return clause.skip(0, "filler")


def is_bare(clause: Clause) -> bool:
    """Whether the clause has no content of its own: "remember that", "以后都这样", "just this once"."""
    empty = (*MARKERS, "filler", "soft", "particle", "anaphor", "light", "universal", "once", "again", "directive")
    return clause.skip(0, *empty) >= len(clause.words) or _is_heading(clause)


def _looks_ahead(clause: Clause, rest: Sentence) -> bool:
    at = clause.find(*_TIME)
    marker, before, after = clause[at], clause[at - 1], clause[at + 1]
    if not marker.text or after.is_a("copula", "unit") or clause[at + 2].is_a("unit") or _is_own_plan(clause, at, rest):
        return False
    orders = _orders(clause, at + 1) or any(_orders(part, 0) for part in rest)
    opens = at <= clause.head
    if _narrates(clause, at) or (after.is_a("genitive") and not clause.has(*_ORDER, "universal")):
        return False
    if marker.is_a("later"):
        return opens and orders and clause.has("universal", "uniform")
    if marker.is_a("afterwards"):
        follows_event = before.is_a("event_end") or before.text[:1].isdigit() or (at == 1 and before.is_a("action"))
        leads_order = clause[clause.skip(at + 1, "soft")].is_a(*_ORDER, "universal", "action", "restate", "notice")
        return opens or (leads_order and not follows_event)
    if not opens and not clause.is_chinese and _is_order(clause, clause.head):
        return True
    if marker.is_a("next_time"):
        return orders and not clause.has("prediction") if not clause.has(*_ORDER, "listener") else orders
    return opens or orders or clause.has(*_ORDER, "group", "listener") or at == len(clause.words) - 1


def _is_own_plan(clause: Clause, at: int, rest: Sentence) -> bool:
    """ "Next time I'll read the manual" asks nothing of the listener."""
    near = [clause[at - 1], clause[at + 1], clause[clause.head]]
    if at == len(clause.words) - 1 and rest:
        near.append(rest[0][0])
    if clause.has("wish", "listener") or not any(word.is_a("intent", "speaker") for word in near):
        return False
    if any(word.is_a("intent") for word in near):
        return not any(_is_order(part, part.head) or part.has("listener") for part in rest)
    verbs = sum(word.is_a("action") for word in clause.words)
    is_owner = clause[at + 2].is_a("genitive")
    return not (is_owner or verbs > 1 or clause.has("universal") or any(_orders(part, 0) for part in rest))


def _narrates(clause: Clause, at: int) -> bool:
    """Whether the clause tells what happened or foretells what will, with no word of an order in it."""
    if clause.has("must", "dont", "forbid", "never", "uniform", "restate", "directive", "wish", "condition"):
        return False
    if clause.is_chinese:
        ends_finished = clause.last.is_a("finished") and not clause.has("action")
        return ends_finished or clause.has("state") or (clause.has("prediction") and not clause.has("action"))
    return clause.find("past") < at and not is_imperative(clause)


def _is_order(clause: Clause, at: int) -> bool:
    return is_imperative(clause, at) or clause[clause.skip(at, "filler", "soft")].is_a(*_ORDER)


def _orders(clause: Clause, at: int) -> bool:
    """Whether anything from `at` on tells the listener what to do."""
    if clause.has_from(at, *_ORDER, "restate", "contrast", "remember", "notice") or _is_order(clause, at):
        return True
    if clause.is_chinese:
        return clause.has_from(at, "action", "directive", "universal")
    # "Next time you book a hotel pick a quiet one" has its order behind a clause of time.
    has_second_verb = clause[at].is_a("speaker", "condition", "wh_or_condition") and clause.has_from(at + 3, "action")
    return has_second_verb or clause[at].is_a("directive") or clause.last.is_a("directive")


def _makes_lasting(clause: Clause) -> bool:
    return is_bare(clause) or _is_order(clause, clause.head) or clause.has(*_ORDER, "restate", "now_is")


def _is_heading(clause: Clause) -> bool:
    """ "New rule:", or a longer lead such as "one more thing to remember:"."""
    if not clause.last.is_a("heading", "remember"):
        return False
    if clause.head == len(clause.words) - 1:
        return clause.last.is_a("heading")
    is_plain = not clause.has("past", "party", "bystander", "intent")
    return clause.introduces and is_plain and len(clause.words) <= _HEADING_WORDS


def _asks_to_remember(clause: Clause, rest: Sentence) -> bool:
    marker, after = clause[clause.head], clause[clause.head + 1]
    if _is_heading(clause):
        return bool(rest) or clause.introduces
    if not marker.is_a("remember", "notice"):
        return False
    # "We remember ..." and "你记得……" recall; they do not ask.
    if clause[clause.head - 1].is_a("group") or (after.is_a("wh", "wh_or_condition", "genitive") and not rest):
        return False
    if clause.has("past", "state") and not clause.has(*_ORDER, "universal"):
        return False
    if marker.is_a("notice"):
        return not clause.has("pointer") and (
            is_bare(clause) or _orders(clause, clause.head + 1) or clause.has("copula")
        )
    return not (after.text.endswith("ing") and clause[clause.head + 2].is_a("definite", "pointer", "indefinite"))


def _generalises(clause: Clause, rest: Sentence) -> Force:
    if (clause.has("state") and not _is_order(clause, clause.head)) or clause[clause.head].is_a("bystander"):
        return Force.NONE
    if clause[clause.head].is_a("preference"):
        return Force.IMPLIED
    if clause.has("uniform") and _is_uniform(clause):
        return Force.IMPLIED if clause.has("pointer") else Force.GENERAL
    if clause.has("whenever") and _says_whenever(clause, rest):
        return Force.IMPLIED if clause.has("pointer") else Force.GENERAL
    at = clause.find("always", "never")
    if not is_verb(clause, at + 1) and not clause[at + 1].is_a("light"):
        return Force.NONE
    before = clause[at - 1]
    if before.is_a("must", "should", "ensure"):
        return Force.NONE if clause[at - 2].is_a("speaker", "bystander") else Force.GENERAL
    # "You always skip the tests" is a complaint.
    if at == clause.head and before.text != "you":
        return Force.NONE if clause[at + 1].text in ("get", "be") and before.is_a("group") else Force.GENERAL
    follows_frame = clause[0].is_a("condition", "frame_open", "wh_or_condition") and not before.is_a(
        "speaker", "listener"
    )
    follows_order = before.is_a("filler") and is_imperative(clause)
    return Force.IMPLIED if follows_frame or follows_order or before.text.endswith("s") else Force.NONE


def _is_uniform(clause: Clause) -> bool:
    at = clause.find("uniform")
    if clause[at - 1].is_a("speaker", "bystander", "listener") or clause[at + 1].is_a("copula", "genitive"):
        return False
    if clause.last.is_a("finished") and not clause.has("dont", "forbid"):
        return False
    after = clause[at + 1]
    is_literal = after.text.startswith(LITERAL) or (after.text.isascii() and bool(after.text))
    return is_literal or after.text == "为" or clause.has_from(at + 1, "action", "restate", "directive", *_ORDER)


def _says_whenever(clause: Clause, rest: Sentence) -> bool:
    at = clause.find("whenever")
    if any(part.has("state", "past") for part in rest) or clause[clause.head].is_a("speaker", "intent"):
        return False
    if any(_is_order(part, part.head) and not part.has("pointer") for part in rest[:1]):
        return True
    if clause.is_chinese:
        demands = ("must", "should", "dont", "forbid", "notice", "directive", "universal")
        is_default = clause[at + 1].is_a("use")
        return is_default or any(part.has(*demands) and part.has("action") for part in (clause, *rest[:1]))
    if at > clause.head:
        return is_imperative(clause)
    has_second_verb = clause[at + 1].is_a("listener", "speaker") and clause.has_from(at + 4, "action")
    return (is_imperative(clause, at + 1) and not clause[at + 1].is_a("listener")) or (
        has_second_verb and not clause.has("bystander", "copula")
    )


def _prohibits(clause: Clause) -> Force:
    head = clause[clause.head]
    if head.is_a("speaker", "intent", "bystander"):
        return Force.NONE
    if clause.has("forbid"):
        return Force.NONE if clause[clause.find("forbid") + 1].is_a("finished", "genitive") else Force.GENERAL
    after = clause[clause.head + 1]
    if head.is_a("stop") and after.text.endswith("ing") and clause[clause.head + 2].text:
        return Force.GENERAL
    if head.is_a("no_more") or head.text == "avoid":
        return Force.IMPLIED if clause.has("frame_open", "directive") and not clause.has("state") else Force.NONE
    at = clause.find("dont")
    if at == len(clause.words) or (at > clause.head and not clause.is_chinese and not clause[0].is_a("frame_open")):
        return Force.NONE
    if clause.has_from(at, "again") and (is_verb(clause, at + 1) or clause[at + 1].is_a("light")):
        return Force.GENERAL
    # A plain "don't" is mostly about the work in hand. It counts for a choice of means, or with a scope of its own.
    if clause.is_chinese:
        has_scope = clause[at - 1].is_a("frame_close") and clause.has_from(at, "action")
        return Force.IMPLIED if has_scope or (clause[at + 1].is_a("use") and clause[at].text != "不能") else Force.NONE
    is_generic = not clause[at + 2].is_a("definite", "anaphor") and clause.has("frame_open")
    chooses = clause[at + 1].is_a("use") and not clause[at + 2].is_a("definite")
    return Force.IMPLIED if chooses or (is_verb(clause, at + 1) and is_generic) else Force.NONE


def _obliges(clause: Clause) -> Force:
    at = clause.find("must", "should", "ensure")
    modal, subject = clause[at], clause[clause.head]
    if not modal.text or subject.is_a("speaker", "intent", "bystander") or clause[at - 1].is_a("speaker", "bystander"):
        return Force.NONE
    is_state = clause.has_from(at, "state") if clause.is_chinese else clause[at + 2].is_a("state")
    if is_state or (is_imperative(clause) and at > clause.head + 3 and not clause.is_chinese):
        return Force.NONE
    is_universal = clause.has("universal", "always", "never", "whenever")
    if clause.is_chinese:
        acts = clause.has_from(at + 1, "action", "restate", "copula", "directive") or modal.is_a("must")
        is_vague = clause.last.is_a("particle") or (modal.text == "需" and not is_universal)
        return Force.IMPLIED if acts and not is_vague and len(clause.words) > at + 1 else Force.NONE
    verb = clause[at + 1]
    guesses = verb.text == "have" and clause[at + 2].text.endswith(("ed", "en", "ot"))
    if guesses or (verb.text == "be" and clause[at + 2].text.endswith("ing")):
        return Force.NONE
    if is_universal:
        return Force.IMPLIED
    # "We must ship" and "the parcel should arrive" are about one thing; "reports should ..." is about a kind.
    if at <= clause.head or modal.is_a("ensure"):
        return Force.NONE
    is_kind = not subject.is_a("definite") and modal.text not in ("need", "needs", "requires")
    return Force.IMPLIED if is_kind or modal.is_a("must") else Force.NONE


def _restates(clause: Clause, rest: Sentence) -> Force:
    if clause[clause.head].is_a("speaker", "intent", "bystander"):
        return Force.NONE
    if clause.has("restate"):
        is_done = clause.last.is_a("finished") or clause.has("state")
        return Force.NONE if is_done or clause[clause.find("restate") + 1].is_a("indefinite") else Force.IMPLIED
    is_standard = clause.has("standard")
    contrasts = clause.has("contrast") or any(part[0].text == "not" for part in rest[:1])
    if clause.has("now_is"):
        is_ours = clause[clause.find("now_is")].text.startswith("we")
        return (
            Force.IMPLIED
            if is_standard or (contrasts and not clause.has("state")) or (is_ours and clause.has("use"))
            else Force.NONE
        )
    if clause[clause.head].is_a("change", "use") and is_standard and not clause[clause.head + 1].is_a("indefinite"):
        return Force.IMPLIED
    return Force.IMPLIED if clause[clause.head].is_a("use") and contrasts and not clause.has("definite") else Force.NONE
