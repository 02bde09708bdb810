"""How strongly a clause presents itself as a standing rule.

A marker word is not enough: "never" opens a rule in "never force push" and a story in "never got the email". Each
reader that `force` calls checks the grammar around one kind of marker.
"""

from mse_ref.core.language.cues import MARKERS, ORDER
from mse_ref.core.language.duties import Force, corrects_everywhere, generalises, obliges, prohibits, restates
from mse_ref.core.language.future import looks_ahead
from mse_ref.core.language.leads import is_embedded
from mse_ref.core.language.remembering import asks_to_remember, is_bare
from mse_ref.core.language.requests import is_imperative, is_order
from mse_ref.core.language.sentences import Clause, Sentence

_STATING = tuple(tag for tag in MARKERS if tag != "heading")


def force(clause: Clause, rest: Sentence, *, is_repeated: bool = False) -> Force:
    """`rest` is the next few clauses of the sentence. `is_repeated`: the user has had to say this before."""
    if _is_hedged(clause):
        return Force.NONE
    if not clause.has(*MARKERS):
        return Force.IMPLIED if corrects_everywhere(clause, rest) else Force.NONE
    first = clause.find(*MARKERS)
    if is_embedded(clause, clause.find(*_STATING) if clause.has(*_STATING) else first):
        return Force.NONE
    if _is_mentioned(clause, first):
        return Force.NONE
    if looks_ahead(clause, rest) or (clause.has("lasting") and _makes_lasting(clause)):
        return Force.EXPLICIT
    if _is_dated(clause) and not (clause[clause.head].is_a("remember") and clause.has("universal")):
        return Force.NONE
    if asks_to_remember(clause, rest):
        return Force.GENERAL if clause[clause.head].is_a("notice") else Force.EXPLICIT
    if clause.find("past") < clause.find(*_STATING) and not clause.has("condition", "frame_close", "genitive"):
        return Force.NONE
    found = max(generalises(clause, rest), prohibits(clause, is_repeated), obliges(clause), restates(clause, rest))
    if (
        found
        and not clause.has("whenever", "forbid", "must", "should", "always")
        and any(part.last.is_a("handover") for part in (clause, *rest))
    ):
        return Force.NONE
    covers_all = clause.find("universal") < (clause.find("pointer") if clause.is_chinese else clause.head + 1)
    is_at_hand = (clause.has("pointer") and not covers_all) or clause.last.is_a("banter")
    return Force.NONE if found is Force.IMPLIED and is_at_hand else found


def _is_hedged(clause: Clause) -> bool:
    """Doubt about the rule itself, not a rule about doubt: "ask me if it might break", 不确定的地方先问我."""
    at = clause.find("hedge")
    is_subject_matter = clause[at + 1].is_a("genitive") or clause[at + 1].text == "就" or clause.find("condition") < at
    describes = at < clause.find("genitive") < clause.find("must", "uniform", "forbid") < len(clause.words)
    return clause.has("hedge") and not is_subject_matter and not describes


def _is_mentioned(clause: Clause, marker: int) -> bool:
    """别迟到之类的话 names a saying, but 别再说抱歉之类的话 forbids one."""
    at = clause.find("mention")
    utters = any(word.is_a("speech", "compose") for word in clause.words[marker + 1 : at])
    is_forbidden = clause[marker].is_a("forbid") and utters and at == len(clause.words) - 1
    return clause.has_from(marker + 1, "mention") and not clause.has_from(at, *ORDER, "action") and not is_forbidden


def _is_dated(clause: Clause) -> bool:
    """A time of day dates a reminder ("remember to call at five"), but not a duty ("reports must be in by 5")."""
    if clause[clause.head].is_a("remember", "notice") and is_imperative(clause, clause.head + 1):
        times = (clause[at + 1] for at, word in enumerate(clause.words) if word.text == "at")
        if any(time.is_a("hour") or time.text[:1].isdigit() for time in times) and not clause.has("universal"):
            return True
    covers_all = clause.find("universal") < clause.find("dated") and clause.has("must", "uniform", "always")
    return clause.has("dated") and not covers_all


def _makes_lasting(clause: Clause) -> bool:
    if clause[clause.head].is_a("lasting") and not clause.has("speaker", "intent", "bystander", "past", "state"):
        return True
    return is_bare(clause) or is_order(clause, clause.head) or clause.has(*ORDER, "restate", "now_is")
