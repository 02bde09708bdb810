"""Rules with no word about time: generalisations, prohibitions, obligations and restatements."""

from enum import IntEnum

from mse_ref.core.language.cues import ORDER
from mse_ref.core.language.phrases import LITERAL
from mse_ref.core.language.requests import is_imperative, is_order, is_verb
from mse_ref.core.language.sentences import Clause, Sentence


class Force(IntEnum):
    NONE = 0
    IMPLIED = 1
    """An obligation, a plain "don't" or a restatement: a rule unless it is about the matter at hand."""
    GENERAL = 2
    """Wording that covers every case, such as "always" or 一律."""
    EXPLICIT = 3
    """Future wording, or a request to remember."""


def generalises(clause: Clause, rest: Sentence) -> Force:
    if (clause.has("state") and not is_order(clause, clause.head)) or clause[clause.head].is_a("bystander"):
        return Force.NONE
    if clause[clause.head].is_a("preference"):
        return Force.IMPLIED
    if clause.has("uniform") and _is_uniform(clause):
        return Force.IMPLIED if clause.has("pointer") else Force.GENERAL
    if clause.has("whenever") and _says_whenever(clause, rest):
        return Force.IMPLIED if clause.has("pointer") else Force.GENERAL
    at = clause.find("always", "never")
    if clause[at - 1].text in ("is", "are") and _is_participle(clause[at + 1].text):
        return Force.NONE if clause[clause.head].is_a("definite", "speaker") else Force.IMPLIED
    asks = at == clause.head and clause[at + 1].is_a("request")
    if not (asks or is_verb(clause, at + 1) or clause[at + 1].is_a("light") or _is_unlisted_verb(clause, at)):
        return Force.NONE
    before = clause[at - 1]
    if clause[at + 1].is_a("happening") or (clause[at + 1].text in ("break", "fail") and at > clause.head):
        return Force.NONE
    if before.is_a("must", "should", "ensure"):
        return Force.NONE if clause[at - 2].is_a("speaker", "bystander") else Force.GENERAL
    # "You always skip the tests" is a complaint.
    if at == clause.head and before.text != "you":
        return Force.NONE if clause[at + 1].text in ("get", "be") and before.is_a("group") else Force.GENERAL
    has_frame = clause[0].is_a("condition", "frame_open", "wh_or_condition", "contrast")
    follows_frame = has_frame and not before.is_a("speaker", "listener")
    follows_order = before.is_a("filler") and is_imperative(clause)
    return Force.IMPLIED if follows_frame or follows_order or before.text.endswith("s") else Force.NONE


def _is_participle(word: str) -> bool:
    return word.endswith(("ed", "written", "shown", "given", "sent", "kept", "paid", "spelt", "built", "drawn"))


def _is_unlisted_verb(clause: Clause, at: int) -> bool:
    """Behind an opening "always" or "never", any plain word with an object is a verb."""
    word = clause[at + 1]
    is_plain = not word.tags and word.text.isascii() and word.text.isalpha()
    return (
        at == clause.head
        and is_plain
        and not word.text.endswith(("ed", "ing", "ly", "s"))
        and bool(clause[at + 2].text)
    )


def _is_uniform(clause: Clause) -> bool:
    at = clause.find("uniform")
    if clause[at - 1].is_a("speaker", "bystander", "listener") or clause[at + 1].is_a("copula", "genitive"):
        return False
    if clause.last.is_a("finished") and not clause.has("dont", "forbid"):
        return False
    # 客户每次都问尺码 tells of a habit.
    if clause[at].text.startswith("每") and clause[at - 1].is_a("party") and not clause.has("directive", "dont"):
        return False
    after = clause[at + 1]
    is_literal = after.text.startswith(LITERAL) or (after.text.isascii() and bool(after.text))
    return is_literal or after.text == "为" or clause.has_from(at + 1, "action", "restate", "directive", *ORDER)


def _says_whenever(clause: Clause, rest: Sentence) -> bool:
    at = clause.find("whenever")
    if any(part.has("state", "past") for part in rest) or clause[clause.head].is_a("speaker", "intent"):
        return False
    if any(is_order(part, part.head) and not part.has("pointer") for part in rest[:1]):
        return True
    if clause.is_chinese:
        demands = ("must", "should", "dont", "forbid", "notice", "directive", "universal")
        is_default = clause[at + 1].is_a("use")
        return is_default or any(part.has(*demands) and part.has("action") for part in (clause, *rest[:1]))
    if at > clause.head:
        is_passive = any(
            word.text in ("get", "are") and _is_participle(clause[n + 1].text) for n, word in enumerate(clause.words)
        )
        return is_imperative(clause) or (clause[at].is_a("standard") and is_passive and not clause.has("definite"))
    has_second_verb = clause[at + 1].is_a("listener", "speaker") and clause.has_from(at + 4, "action")
    return (is_imperative(clause, at + 1) and not clause[at + 1].is_a("listener")) or (
        has_second_verb and not clause.has("bystander", "copula")
    )


def prohibits(clause: Clause, is_repeated: bool) -> Force:
    head = clause[clause.head]
    if head.is_a("speaker", "intent", "bystander"):
        return Force.NONE
    if clause.has("forbid"):
        at = clause.find("forbid")
        is_empty = clause.is_chinese and at == clause.head and clause.skip(at + 2, "particle") >= len(clause.words)
        is_empty = is_empty and len(clause[at + 1].text) <= 2
        is_told = (
            at < clause.find("genitive") < clause.find("past") < len(clause.words)
            and clause[clause.find("past")].text == "被"
            and clause.has("finished")
        )
        return Force.NONE if is_empty or is_told or clause[at + 1].is_a("finished", "genitive") else Force.GENERAL
    if head.text.partition(" ")[0] == "no" and clause.last.text == "ever":
        return Force.GENERAL
    after = clause[clause.head + 1]
    stop = clause.head + (head.is_a("must", "should") and clause[clause.head - 1].is_a("listener"))
    if clause[stop].is_a("stop") and clause[stop + 1].text.endswith("ing") and clause[stop + 2].text:
        return Force.NONE if clause.has_from(stop + 3, "request") else Force.GENERAL
    if (head.is_a("no_more") or head.text == "avoid") and not after.is_a("copula"):
        return Force.IMPLIED if clause.has("frame_open", "directive") and not clause.has("state") else Force.NONE
    at = clause.find("dont")
    if at == len(clause.words) or (at > clause.head and not clause.is_chinese and not clause[0].is_a("frame_open")):
        return Force.NONE
    acts = is_verb(clause, at + 1) or clause[at + 1].is_a("light") or clause[at].is_a("wish")
    if (clause.has_from(at, "again") and acts) or (is_repeated and not clause.has("pointer")):
        return Force.GENERAL
    # A plain "don't" is mostly about the work in hand. It counts for a choice of means, or with a scope of its own.
    if clause.is_chinese:
        has_scope = clause[at - 1].is_a("frame_close") and clause.has_from(at, "action")
        return Force.IMPLIED if has_scope or (clause[at + 1].is_a("use") and clause[at].text != "不能") else Force.NONE
    is_generic = not clause[at + 2].is_a("definite", "anaphor") and clause.has("frame_open")
    chooses = clause[at + 1].is_a("use") and not clause[at + 2].is_a("definite")
    return Force.IMPLIED if chooses or (is_verb(clause, at + 1) and is_generic) else Force.NONE


def obliges(clause: Clause) -> Force:
    at = clause.find("must", "should", "ensure", "while_doing")
    modal, subject = clause[at], clause[clause.head]
    if not modal.text or subject.is_a("speaker", "intent", "bystander") or clause[at - 1].is_a("speaker", "bystander"):
        return Force.NONE
    is_state = clause.has_from(at, "state") if clause.is_chinese else clause[at + 2].is_a("state")
    if is_state or (is_imperative(clause) and at > clause.head + 3 and not clause.is_chinese):
        return Force.NONE
    is_universal = clause.has("universal", "always", "never", "whenever")
    if clause.is_chinese:
        acts = clause.has_from(at + 1, "action", "restate", "copula", "directive") or modal.is_a("must")
        acts = acts or clause.has("whenever") or (modal.is_a("universal") and clause[at + 1].text == "有")
        is_vague = (
            clause.last.is_a("particle") or clause[at + 1].is_a("genitive") or (modal.text == "需" and not is_universal)
        )
        return Force.IMPLIED if acts and not is_vague and len(clause.words) > at + 1 else Force.NONE
    verb = clause[at + 1]
    guesses = verb.text == "have" and clause[at + 2].text.endswith(("ed", "en", "ot"))
    if _is_guess(clause, at):
        return Force.NONE
    if (guesses and not is_universal) or (verb.text == "be" and clause[at + 2].text.endswith("ing")):
        return Force.NONE
    # "The table needs a column for all of these" is a piece of work.
    if is_universal and (not modal.text.endswith(("need", "needs")) or clause.find("universal", "always") < at):
        return Force.IMPLIED
    if modal.is_a("must") and modal.text.startswith("it"):
        return Force.IMPLIED
    if clause[at - 1].text == "you" and modal.is_a("must") and clause.has_from(at, "frame_open", "condition"):
        return Force.NONE if clause.has("definite") else Force.IMPLIED
    # "We must ship" and "the parcel should arrive" are about one thing; "reports should ..." is about a kind.
    if at <= clause.head or modal.is_a("ensure"):
        return Force.NONE
    is_ours = subject.text == "our" and clause[at - 1].text.endswith("s")
    is_kind = (is_ours or not subject.is_a("definite")) and modal.text not in ("need", "needs", "requires")
    return Force.IMPLIED if is_kind or modal.is_a("must") else Force.NONE


def _is_guess(clause: Clause, at: int) -> bool:
    """ "Kids must love it" and "results should be out soon" expect; they do not oblige."""
    verb, following = clause[at + 1], clause[at + 2]
    if verb.is_a("happening") or (verb.text == "still" and following.text == "be"):
        return True
    if verb.text in ("be", "work") and (clause.last.text == "now" or following.is_a("guess")):
        return True
    is_somewhere = verb.text == "be" and following.text == "at" and clause[at + 3].is_a("definite")
    is_unlisted = not verb.tags and verb.text not in ("have", "contain") and not is_verb(clause, at + 1)
    is_forecast = is_unlisted and clause[at].text == "should" and following.is_a("frame_open")
    return is_somewhere or (is_forecast and not clause.has("universal"))


def _is_single_change(clause: Clause) -> bool:
    """A change that has been made, 手机换成了安卓, or an edit to the work in hand, 把标题改成红色."""
    at = clause.find("restate")
    if clause.last.is_a("finished") or clause[at + 1].is_a("finished", "indefinite") or clause.has("state"):
        return True
    # 改成英文以后生意差了 dates something else by the change.
    if clause.has_from(at, "afterwards", "past") and not clause.has_from(at, "universal", "anaphor", *ORDER):
        return True
    if clause[clause.head].text == "第" and clause[clause.head + 1].text.isdigit():
        return True
    edits = clause.find("disposal") < at and clause[at - 1].is_a("part")
    return edits and not clause.has("standard", "universal")


def restates(clause: Clause, rest: Sentence) -> Force:
    if clause[clause.head].is_a("speaker", "intent", "bystander"):
        return Force.NONE
    if clause.has("restate"):
        return Force.NONE if _is_single_change(clause) else Force.IMPLIED
    is_standard = clause.has("standard")
    contrasts = clause.has("contrast") or any(part[0].is_a("denial") for part in rest[:1])
    if clause.has("retraction") and any(part.has("contrast") or part[0].is_a("denial") for part in rest):
        return Force.NONE if any(part.has("pointer", "past", "dated", "once") for part in rest) else Force.IMPLIED
    covers_all = _covers_all(clause)
    if _is_status(clause):
        return Force.NONE
    if covers_all and (clause[clause.head].is_a("switch") or (contrasts and not clause.has("past", "state"))):
        return Force.IMPLIED
    if clause[clause.head].text == "new" and clause[clause.head + 1].is_a("standard") and clause.introduces and rest:
        return Force.IMPLIED
    if is_standard and clause.has("copula") and (contrasts or covers_all) and not clause.has("past", "state"):
        return Force.IMPLIED
    says_now = any(word.text == "now" for word in clause.words[clause.find("copula") :])
    if says_now and (is_standard or contrasts) and not clause.has("past", "state"):
        return Force.IMPLIED
    if clause.has("now_is"):
        is_ours = clause[clause.find("now_is")].text.startswith("we")
        return (
            Force.IMPLIED
            if is_standard or covers_all or (contrasts and not clause.has("state")) or (is_ours and clause.has("use"))
            else Force.NONE
        )
    if (
        clause[clause.head].is_a("change", "switch", "use")
        and is_standard
        and not clause[clause.head + 1].is_a("indefinite")
    ):
        return Force.IMPLIED
    # "Use Python instead" does not say for what.
    chooses = clause[clause.head].is_a("use") and contrasts and not clause.last.is_a("contrast")
    return Force.IMPLIED if chooses and not clause.has("definite") else Force.NONE


def corrects_everywhere(clause: Clause, rest: Sentence) -> bool:
    """ "We say guests, not customers, everywhere" has its only marker in the last clause."""
    if len(rest) < 2 or not rest[0][0].is_a("denial") or clause.has("past", "state", "speaker"):
        return False
    return _covers_all(rest[1]) and (len(rest[1].words) == 1 or rest[1][0].is_a("frame_open"))


def _covers_all(clause: Clause) -> bool:
    return clause.last.text == "everywhere" or any(
        word.is_a("universal") and clause[at - 1].is_a("frame_open") for at, word in enumerate(clause.words)
    )


def _is_status(clause: Clause) -> bool:
    """ "The usual room is now booked" gives no new value, as "is now capped at 30" does."""
    at = clause.find("now_is")
    is_done = clause[at + 1].text.endswith(("ed", "sold")) and len(clause[at + 1].text) > 3
    return is_done and clause[at + 2].text in ("", "out", "up")
