"""Whether words are meant as the user's own standing order, or are relayed, imagined or just for now."""

from mse_ref.core.language.cues import DURABLE, OBLIGATION
from mse_ref.core.language.lexicon import lexicon
from mse_ref.core.language.script import is_han
from mse_ref.core.language.sentences import Clause, Sentence


def relay_at(clause: Clause) -> int:
    """The position of the word that makes what follows someone else's, or else the clause's length."""
    if clause.has("hearsay", "speech", "report"):
        condition = clause.find("condition", "whenever", "wh_or_condition")
        for at in range(condition):
            if _relays(clause, at):
                return at
    return len(clause.words)


def _relays(clause: Clause, at: int) -> bool:
    word, before, after = clause[at], clause[at - 1], clause[at + 1]
    if word.is_a("hearsay"):
        return not before.is_a("speaker")
    if not word.is_a("speech", "report"):
        return False
    subject = next((clause[back] for back in range(at - 1, at - 5, -1) if _is_subject(clause, back)), None)
    if subject and not subject.is_a("party") and not clause[at - 2].is_a("party"):
        return False
    if word.is_a("speech"):
        # Chinese leaves out "I": 说了多少遍了.
        is_own = is_han(word.text) and at <= clause.head
        return not (is_own or before.is_a("stop", "dont", "forbid", "no_more", "genitive") or after.is_a("frame_close"))
    demands = word.is_a("demand") and at > clause.head and not before.is_a("genitive")
    if demands and clause[clause.skip(at + 1, "soft", "particle")].is_a(*DURABLE, "dont", "forbid", "universal"):
        return True
    if clause.introduces and at == len(clause.words) - 1:
        return not word.is_a("heading")
    is_noun = before.is_a("genitive") or after.is_a(*OBLIGATION, "frame_close", "universal")
    return subject is not None and not is_noun and at > 0 and not clause[0].is_a("disposal")


def _is_subject(clause: Clause, at: int) -> bool:
    """A party, or the user or the assistant. "My boss" and "我妈" are parties."""
    return clause[at].is_a("party", "speaker", "group", "intent") or clause[at].text in ("you", "你")


def attributes(clause: Clause) -> bool:
    """Whether the clause names the source of what came before it: "..., says my boss", "……，这是老板说的"."""
    at = relay_at(clause)
    if at == len(clause.words):
        return False
    closes = clause.skip(at + 1, "particle", "speaker", "anaphor") >= len(clause.words)
    return closes or clause[at].is_a("hearsay") or (at == 0 and not clause.is_chinese)


def presents(clause: Clause) -> bool:
    """Whether the clause puts a text on show behind its colon: "the build output:", "my old boss had a rule:"."""
    if not clause.introduces or clause[clause.head].is_a("frame_open") or clause.has("listener", *DURABLE):
        return False
    if clause.find("remember", "notice", *OBLIGATION) < len(clause.words):
        return False
    return (
        _names_a_speaker(clause)
        or clause.has("source", "sample", "party")
        or (clause.has("past") and not clause.has("speaker", "state"))
    )


def _names_a_speaker(clause: Clause) -> bool:
    """ "Tom:" or "remote:", but not a topic such as "Invoices:" or "Formatting:"."""
    word = clause[0]
    if len(clause.words) > 1 or word.tags or not word.text.isascii() or word.text.endswith(("s", "ing")):
        return False
    return word.text.isalpha() and not lexicon().knows(word.text)


def adopts(clause: Clause) -> bool:
    """Whether the user takes over from someone who was quoted: "..., so from now on", "但我们以后"."""
    return clause[0].is_a("adoption") and clause.has(*DURABLE, "uniform", "always", "never", "remember")


def is_for_now(clause: Clause) -> bool:
    """Whether the clause limits itself to one occasion. Future wording that comes first outweighs "temporary"."""
    if clause.has("until") and clause[clause.find("until") + 1].is_a("day", "dated"):
        return True
    if clause.has("dated") and clause.skip(0, "filler", "dated", "directive") == len(clause.words):
        return True
    return clause.has("once") and clause.find(*DURABLE) > clause.find("once")


def is_imagined(clause: Clause, rest: Sentence) -> bool:
    """Whether the clause opens a supposition: "suppose ...", or "if ..." with a "would" in the sentence."""
    if clause.find("supposing") < clause.find(*DURABLE, "remember", *OBLIGATION):
        # "Assume metric units from now on" is an order; "assume from now on we ship free" is not.
        return not (clause.last.is_a("future") and clause[clause.head].is_a("supposing"))
    supposes = clause[clause.head].is_a("condition") and clause.has(*DURABLE, *OBLIGATION, "restate")
    return supposes and (not rest or any(part.has("would", "hedge", "prediction") for part in (clause, *rest)))
