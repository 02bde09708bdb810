"""The parts of a prompt that say what the user wants, for measuring how much of the task a lesson covers."""

from mse_ref.core.language.forms import reads
from mse_ref.core.language.sentences import Clause, clauses_of, parse

# Each head is analysed and judged by itself, so their number is bounded. The last requests are the ones kept.
_HEADS = 6
_STORY_CLAUSES = 3
_FEW = {False: 2, True: 4}
"""In words, by whether the clause is Chinese."""


def request_text(prompt: str) -> str:
    """The clauses of `prompt` that ask for something. Empty when all do, or none."""
    asked = _requests(prompt)
    is_all = len(asked) == sum(map(len, parse(prompt)))
    return "" if is_all else "\n".join(prompt[clause.start : clause.end] for clause in asked)


def heads(prompt: str, *, of_story: bool) -> list[str]:
    """Each request without its particulars: "print the delivery note" of "print the delivery note for Harris"."""
    clauses = clauses_of(parse(prompt))
    asked = clauses if of_story else _requests(prompt)
    # A story that asks nothing outright ends on what the user needs.
    if len(clauses) >= _STORY_CLAUSES and not asked:
        asked = clauses[-1:]
    found = [prompt[_head(clause)] for clause in asked[-_HEADS:]]
    return [head for head in found if head != prompt]


def _requests(prompt: str) -> list[Clause]:
    asked: list[Clause] = []
    for clause in clauses_of(parse(prompt)):
        # A few words behind a request go on with it: "buy apples, pears, plums".
        goes_on = any(last.following is clause for last in asked[-1:]) and len(clause.words) <= _FEW[clause.is_chinese]
        if goes_on or reads(clause, "asking"):
            asked.append(clause)
    return asked


def _head(clause: Clause) -> slice:
    """Chinese puts the particulars before a noun, and English behind it."""
    if clause.is_chinese:
        marks = [word.end for word in clause.words[:-1] if word.is_a("genitive")]
        return slice(max(marks, default=clause.start), clause.end)
    cuts = (word.start for word in clause.words[clause.head + 3 :] if word.is_a("particulars"))
    return slice(clause.start, next(cuts, clause.end))
