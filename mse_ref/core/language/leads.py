"""Whether the words before a marker leave it the user's own order, or make it part of something else.

People find new ways to quote faster than a list can follow. So these readers ask what a lead of the user's own looks
like, and refuse any other.
"""

from mse_ref.core.language.cues import DURABLE, MARKERS, OBLIGATION, ORDER, TIME
from mse_ref.core.language.lexicon import lexicon
from mse_ref.core.language.requests import is_imperative
from mse_ref.core.language.sentences import Clause

_OWN = ("speaker", "group", "listener", "intent", "wish", "complaint", "retraction", "agreement")
_TALK = ("speech", "hearsay", "report", "convey", "supposing", "source")
_TOPIC_WORDS = 6
_CLAUSE_WORDS = 3


def presents(clause: Clause) -> bool:
    """Whether the clause puts the text behind it on show: "the build output:", "they put up a sign,"."""
    if clause.has("listener", *DURABLE, "remember", "notice", *OBLIGATION):
        return False
    if not clause.introduces:
        return clause.last.is_a("source", "missive") and _has_outsider(clause) and not is_imperative(clause)
    if clause[clause.head].is_a("frame_open", "condition") or clause.head == len(clause.words):
        return False
    if clause.has("source", "sample", "party") or (clause.has("past") and not clause.has("speaker", "state")):
        return True
    if clause.last.is_a("speaker", "group") or (clause.last.text in ("me", "us") and not is_imperative(clause)):
        return True
    is_own = clause.has(*_OWN, *MARKERS, "state") or clause.last.is_a("preamble", "frame_close")
    return not is_own and not _is_topic(clause)


def _has_outsider(clause: Clause) -> bool:
    return clause[clause.head].is_a("party", "bystander") and not clause.has("pointer", "frame_close", "copula")


def _is_topic(clause: Clause) -> bool:
    """ "Invoices:" or 周报格式：, but not a name such as "Tom:"."""
    if len(clause.words) > (_TOPIC_WORDS if clause.is_chinese else 2) or clause.has("pointer"):
        return False
    ending = "".join(word.text for word in clause.words[-2:])[-2:] if clause.is_chinese else clause.last.text
    if clause.is_chinese or len(clause.words) == 1:
        return lexicon().knows(ending) or ending.endswith(("s", "ing"))
    return lexicon().knows(ending.removesuffix("s"))


def is_embedded(clause: Clause, at: int) -> bool:
    """Whether the clause's first marker, at `at`, stands in a subordinate clause: "tell them that ..."."""
    if at <= clause.head:
        return False
    if clause[at - 1].is_a("embedding") and at > clause.head + 1 and not is_imperative(clause):
        return True
    return _follows_chinese_talk(clause, at) if clause.is_chinese else _follows_english_talk(clause, at)


def _follows_english_talk(clause: Clause, at: int) -> bool:
    marker, lead = clause[at], clause.words[clause.head : at]
    if clause.find("wh") < at and marker.is_a(*ORDER) and not clause.has("future", "lasting"):
        return is_imperative(clause)
    # "Write tests proving that balances never go negative".
    if lead[0].is_a("compose") and marker.is_a("always", "never") and any(word.text == "that" for word in lead):
        return True
    # "Dana's view is we should ...".
    if clause[at - 2].is_a("copula") and lead[-1].is_a("group", "listener") and not lead[0].is_a("definite", *_OWN):
        return True
    if clause[clause.head].is_a("condition", "wh_or_condition", "frame_open") or lead[-1].is_a("filler", "soft"):
        return False
    if marker.is_a("must", "should"):
        is_opinion = clause[clause.head].is_a("speaker") and not clause.has("speech")
        return _has_main_verb(clause, at) and not is_opinion
    if not _opens_a_clause(clause, at):
        return False
    if is_imperative(clause):
        return len(lead) > 1
    is_own = clause[clause.head].is_a(*_OWN) and not any(word.is_a(*_TALK) for word in lead)
    if is_own or any(word.is_a("state", "retraction") for word in lead):
        return False
    if not marker.is_a(*TIME):
        is_passive = lead[-1].is_a("copula") and clause[at + 1].text.endswith(("ed", "en"))
        return _has_main_verb(clause, at) and not is_passive
    # Only a subject may stand here: "all invoices from now on go out in euros".
    is_subject = len(lead) == 1 or lead[-1].text.endswith("s") or lead[0].is_a("universal")
    return _has_main_verb(clause, at) or not is_subject


def _opens_a_clause(clause: Clause, at: int) -> bool:
    """Whether a whole order stands from the marker on, and not just the end of one: "... from now on in all notes"."""
    continues = ("frame_open", "particulars", "condition", "filler", "contrast", "denial", "listener", "universal")
    is_long = len(clause.words) - at > _CLAUSE_WORDS
    if clause[at].is_a("next_time") and clause[at + 1].is_a("speaker", "definite", "indefinite", "bystander"):
        return False
    return is_long and clause[at].is_a(*TIME, "always", "never", "stop") and not clause[at + 1].is_a(*continues)


def _has_main_verb(clause: Clause, at: int) -> bool:
    """Whether the words before `at` are more than a subject: "her view is ...", but not "files that are ..."."""
    for position in range(clause.head + 1, at):
        word, following = clause[position], clause[position + 1]
        if word.is_a("embedding", "condition", "wh"):
            is_relative = following.is_a("copula", "auxiliary", "action", *_OWN) or following.text.endswith(("s", "ed"))
            return word.text == "that" and not is_relative
        if word.is_a("copula", "speech") or (word.is_a("report") and word.text.endswith(("ed", "ing", "states"))):
            return True
    return False


def _follows_chinese_talk(clause: Clause, at: int) -> bool:
    marker, lead = clause[at], clause.words[clause.head : at]
    if _is_attribute(clause, at):
        return True
    is_own = (clause[clause.head - 1].is_a(*_OWN) or any(word.is_a(*_OWN) for word in lead[:2])) and not any(
        word.is_a("party", "hearsay") for word in lead
    )
    if is_own or clause[at - 1].is_a("frame_close", "heading"):
        return False
    explains = any(word.text == "是" and clause.find("genitive") < n for n, word in enumerate(clause.words[:at]))
    if not marker.is_a("future", "afterwards", "next_time", "forbid"):
        # 让导航栏始终置顶 asks for one change.
        if lead[0].text == "让":
            return True
        return explains or any(word.is_a("convey") and not word.is_a("report") for word in lead)
    # Only a topic may stand here: 客户的生日祝福以后提前一天发.
    topic = lead[max((n + 1 for n, word in enumerate(lead) if word.is_a("genitive")), default=0) :]
    passes_on = lead[0].is_a("convey") and len(lead) > 1 and not lead[1].is_a("missive", "source")
    has_verb = any(word.is_a("speech", "copula", "indefinite", "finished", "convey") for word in topic[1:])
    # 准备下次面试的自我介绍: the marker only dates the verb's object.
    is_object = lead[0].is_a("action") and len(lead) == 1 and clause.has_from(at, "genitive")
    is_object = is_object and marker.is_a(*TIME) and not clause.has(*ORDER, "universal")
    return explains or passes_on or has_verb or is_object or lead[-1].is_a("demand", "complement")


def _is_attribute(clause: Clause, at: int) -> bool:
    """整理必须知道的十件事 only names things: no order stands behind its 的."""
    of = next((of for of in (at + 2, at + 3) if clause[of].is_a("genitive")), len(clause.words))
    names = clause[at].is_a("must", "should", "forbid") and of < len(clause.words) - 1
    names = names and not clause[of - 1].is_a("party", "bystander")
    return names and is_imperative(clause) and not clause.has_from(of, "action", "directive", *ORDER)
