"""Whether words are meant as the user's own standing order, or are relayed, imagined or just for now."""

from mse_ref.core.language.cues import DURABLE, MARKERS, OBLIGATION
from mse_ref.core.language.lexicon import lexicon
from mse_ref.core.language.script import is_han
from mse_ref.core.language.sentences import Clause, Sentence

# How long a phrase that points at the matter in hand can be.
_SCOPE_WORDS = 5


def relay_at(clause: Clause) -> int:
    """The position of the word that makes what follows someone else's, or else the clause's length."""
    if _cites(clause):
        return clause.head
    if clause.has("hearsay", "speech", "report"):
        condition = clause.find("condition", "whenever", "wh_or_condition")
        for at in range(condition):
            if _relays(clause, at):
                return at
    return len(clause.words)


def _cites(clause: Clause) -> bool:
    """A whole clause that names a source: "per Dmitri", "as my tutor put it", 照班长的意思."""
    if clause.has("listener", "speaker", "group", "universal") or len(clause.words) < 2:
        return False
    if clause.is_chinese:
        is_held = clause[len(clause.words) - 2].is_a("genitive") or clause.last.text.startswith("的")
        return clause.last.is_a("view") and is_held and not clause.has(*MARKERS)
    is_name = len(clause.words) == 2 and not lexicon().knows(clause.last.text)
    return (clause[0].text == "per" and (is_name or (len(clause.words) == 2 and clause.last.is_a("party")))) or (
        clause[0].text == "as" and clause[len(clause.words) - 2].text == "put"
    )


def _relays(clause: Clause, at: int) -> bool:
    word, before, after = clause[at], clause[at - 1], clause[at + 1]
    if word.is_a("hearsay"):
        return not (before.is_a("speaker") or after.is_a("uniform", "restate") or _is_sent_to_others(clause, at))
    if not word.is_a("speech", "report"):
        return False
    subject = next((clause[back] for back in range(at - 1, at - 5, -1) if _is_subject(clause, back)), None)
    if subject and not subject.is_a("party") and not clause[at - 2].is_a("party"):
        return False
    if word.is_a("speech"):
        # Chinese leaves out "I": 说了多少遍了.
        is_own = is_han(word.text) and at <= (
            clause.skip(clause.head, "past") if after.is_a("genitive") else clause.head
        )
        is_ordered = before.is_a("stop", "dont", "forbid", "no_more", "lasting")
        return not (is_own or is_ordered or before.is_a("genitive") or after.is_a("frame_close"))
    demands = word.is_a("demand") and at > clause.head and not before.is_a("genitive")
    if demands and clause[clause.skip(at + 1, "soft", "particle")].is_a(*DURABLE, "dont", "forbid", "universal"):
        return True
    # 教材上讲, 合同里规定: the place is the speaker.
    if demands and before.text in ("上", "里") and clause.has_from(at + 2, *OBLIGATION):
        return True
    if (clause.introduces or (demands and before.is_a("soft", "party"))) and at == len(clause.words) - 1:
        return not word.is_a("heading")
    # "... claims you must", whoever does.
    if word.text.endswith("s") and after.is_a("listener", "group") and clause[at + 2].is_a(*OBLIGATION):
        return not before.is_a("frame_open") and not clause[clause.head].is_a("frame_open", "condition")
    has_aspect = word.text.endswith(("了", "着"))
    is_noun = before.is_a("genitive") or (after.is_a(*OBLIGATION, "frame_close", "universal") and not has_aspect)
    return subject is not None and not is_noun and at > 0 and not clause[0].is_a("disposal")


def _is_sent_to_others(clause: Clause, at: int) -> bool:
    """不给患者发消息 is something that the listener does, and brings no one's words."""
    return any(clause[to].text == "给" and clause[to - 1].text in ("不", "别", "不要") for to in range(at - 4, at - 1))


def _is_subject(clause: Clause, at: int) -> bool:
    """A party, or the user or the assistant. "My boss" and 我妈 are parties; 跟我们 is no subject."""
    is_addressed = at > clause.head + 1 and clause[at - 1].is_a("towards")
    is_person = clause[at].is_a("speaker", "group", "intent") or clause[at].text in ("you", "你")
    return clause[at].is_a("party") or (is_person and not is_addressed)


def attributes(clause: Clause) -> bool:
    """Whether the clause names the source of what came before it: "..., says my boss", "……，这是老板说的"."""
    at = relay_at(clause)
    if at == len(clause.words):
        return False
    closes = clause.skip(at + 1, "particle", "speaker", "anaphor") >= len(clause.words) or clause.last.text == "us"
    return closes or clause[at].is_a("hearsay") or (at == 0 and not clause.is_chinese)


def adopts(clause: Clause) -> bool:
    """Whether the user takes over from someone who was quoted: "..., so from now on", "但我们以后"."""
    return clause[0].is_a("adoption") and clause.has(*DURABLE, "uniform", "always", "never", "remember")


def is_for_now(clause: Clause) -> bool:
    """Whether the clause limits itself to one occasion. Future wording that comes first outweighs "temporary"."""
    if clause.has("until") and clause[clause.find("until") + 1].is_a("day", "dated"):
        return True
    if _opens_a_period(clause) or _points_at_a_place(clause):
        return not clause.has(*DURABLE)
    if clause.has("dated") and clause.skip(0, "filler", "dated", "directive") == len(clause.words):
        return True
    # "For the pitch tomorrow," and 就今晚.
    is_scope = clause.is_chinese or clause[clause.head].is_a("frame_open")
    if clause.last.is_a("dated") and is_scope and not clause.has(*MARKERS, "copula"):
        return True
    return clause.has("once") and clause.find(*DURABLE) > clause.find("once")


def _opens_a_period(clause: Clause) -> bool:
    """ "Until the audit is over" and "while the lift is broken" end, but "while driving" comes back."""
    opener, following = clause[clause.head], clause[clause.head + 1]
    return opener.is_a("period") and following.is_a("definite", "speaker", "intent", "group", "pointer")


def _points_at_a_place(clause: Clause) -> bool:
    """ "On this call only", 这个PR里."""
    if clause.has("universal", "uniform"):
        return False
    if clause.is_chinese:
        return clause[clause.head].is_a("pointer") and clause.find("frame_close") < min(
            clause.head + _SCOPE_WORDS, clause.find(*OBLIGATION), len(clause.words)
        )
    points = clause[clause.head].is_a("frame_open") and clause[clause.head + 1].text in ("this", "these")
    return points and (len(clause.words) <= clause.head + _SCOPE_WORDS or clause.last.text == "only")


def is_imagined(clause: Clause, rest: Sentence) -> bool:
    """Whether the clause opens a supposition: "suppose ...", or "if ..." with a "would" in the sentence."""
    if clause.find("supposing") < clause.find(*DURABLE, "remember", *OBLIGATION):
        # "Assume metric units from now on" is an order; "assume from now on we ship free" is not.
        return not (clause.last.is_a("future") and clause[clause.head].is_a("supposing"))
    supposes = clause[clause.head].is_a("condition") and clause.has(*DURABLE, *OBLIGATION, "restate")
    return supposes and (not rest or any(part.has("would", "hedge", "prediction") for part in (clause, *rest)))
