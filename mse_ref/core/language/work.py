"""One-off work around a marker, which makes the marker a detail of that work and no rule."""

from mse_ref.core.language.cues import MARKERS
from mse_ref.core.language.requests import is_commission, is_imperative
from mse_ref.core.language.sentences import Clause, Sentence


def commissions(clause: Clause) -> bool:
    """A piece of work, unless it is asked for every time: "add a summary from now on"."""
    if not is_commission(clause):
        return False
    lasting = clause.find("future", "next_time", "lasting", "afterwards", "whenever")
    if lasting == len(clause.words) or clause.find("embedding") < lasting:
        return True
    closes = clause.skip(lasting + 1, "soft", "particle") >= len(clause.words)
    return not closes and not (clause[lasting].is_a("future", "whenever") and not clause.is_chinese)


def sets_the_scene(clause: Clause) -> bool:
    """A plain order, a need or a failure. A "must" or a "don't" behind it is about that."""
    if clause.has(*MARKERS):
        return clause[0].text == "need" and clause[1].is_a("indefinite")
    if clause.is_chinese:
        opens_steps = clause[0].text == "先" and is_imperative(clause)
        return opens_steps or _is_chore(clause) or clause.last.text == "失败" or clause[0].is_a("day")
    return is_imperative(clause)


def _is_chore(clause: Clause) -> bool:
    """Any word before 一下 or 个 is a verb: 捋一下流程."""
    counter = clause.find("indefinite")
    counts = clause.head < counter <= clause.head + 2 and clause[counter].text in ("一下", "个", "一份")
    return counts and counter + 1 < len(clause.words) and not clause.has("preamble", "listener", "past")


def constrains_work(clause: Clause, rest: Sentence, following: Sentence) -> bool:
    """Whether a "must" is a term of the work that is asked for next: "Food must be nut free. Plan the menu."."""
    if any(is_commission(part) and not part.last.is_a("universal") for part in rest):
        return True
    if clause.has("universal", "standard"):
        return False
    if any(_points_back(part) or (part.is_chinese and _is_work(part)) for part in rest):
        return True
    # "Now ..." and "also ..." turn from a rule to other work.
    turns = bool(following) and following[0].head > 0 and following[0][0].is_a("sequel")
    return not turns and any(map(_is_work, following))


def _is_work(clause: Clause) -> bool:
    if clause.has("redo", "universal", *MARKERS):
        return False
    return is_commission(clause) or (_is_chore(clause) if clause.is_chinese else is_imperative(clause))


def _points_back(clause: Clause) -> bool:
    """ "Fix that"."""
    return len(clause.words) == clause.head + 2 and is_imperative(clause) and clause.last.is_a("anaphor")


def dictates(clause: Clause, rest: Sentence) -> bool:
    """Whether the rest of the sentence is what the user wants written: "draft a notice, from now on rent is due"."""
    writes = clause.find("compose") < clause.find("indefinite") < clause.find("missive") < len(clause.words)
    return writes and bool(rest) and not rest[0][0].is_a("filler", "remember") and not rest[0].has("listener")
