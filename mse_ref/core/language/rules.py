"""Finding the stretches of a prompt that state a standing rule.

A rule speaks of a kind of occasion, and a task of one particular thing. So the more work a prompt holds, the more
plainly a clause must say that it is meant to last: what says less is a term of that work. A prompt with no marker
must at least name a thing of work: otherwise it commands a device, or is small talk.
"""

from collections.abc import Iterator
from itertools import takewhile

from mse_ref.core.language import data
from mse_ref.core.language.forms import reads
from mse_ref.core.language.hints import may_hold, names_work
from mse_ref.core.language.sentences import Clause, Sentence, parse, skim

# The forms of a rule, from the one that says most plainly that it lasts. A setting admits the first few.
_FORCES = ("lasting", "remembered", "general", "implied")
_IN_A_BRIEF, _INSIDE_WORK, _BESIDE_WORK, _ALONE = _FORCES[:1], _FORCES[:2], _FORCES[:3], _FORCES


def spans(prompt: str) -> Iterator[tuple[int, int]]:
    """The start and end of each rule, at most one a sentence."""
    if not (widest := _forces_found(prompt)):
        return
    from mse_ref.core.language.voice import own_clauses  # Most prompts have ended above.

    sentences, is_brief = parse(prompt), widest == _IN_A_BRIEF
    own = set(own_clauses(prompt, sentences))
    padded: list[Sentence] = [[], *sentences, []]
    for number, sentence in enumerate(sentences):
        for at, clause in enumerate(sentence):
            if clause in own and _states(clause, widest if is_brief else _setting(sentences, number, at)):
                if rule := _extent(sentence, at, own, previous=padded[number], following=padded[number + 2]):
                    yield _span(prompt, rule)
                break


def _states(clause: Clause, forces: tuple[str, ...]) -> bool:
    return any(reads(clause, force) for force in forces)


def _forces_found(prompt: str) -> tuple[str, ...]:
    """The most forms that the prompt admits, or none when a skim finds no clause in one of them."""
    is_long = len(prompt.encode(errors="replace")) > data.read("forms")["remark"]["bytes"]
    is_on_work = not is_long and names_work(prompt)
    if not is_on_work and not may_hold(prompt, "FORWARD" if is_long else "MARKING"):
        return ()
    clauses = [clause for sentence in skim(prompt) for clause in sentence]
    forces: tuple[str, ...]
    if is_long or ("\n" in prompt.strip() and any(reads(clause, "about_material") for clause in clauses)):
        forces = _IN_A_BRIEF
    elif is_on_work or any(reads(clause, "marked") for clause in clauses):
        forces = _ALONE
    else:
        return ()
    return forces if any(_states(clause, forces) for clause in clauses) else ()


def _setting(sentences: list[Sentence], number: int, at: int) -> tuple[str, ...]:
    """The forms that make a rule of clause `at` in sentence `number`."""
    sentence = sentences[number]
    lead, rest = sentence[:at], sentence[at + 1 :]
    if any(reads(clause, "work") for clause in lead if not reads(clause, "framing")):
        return _BESIDE_WORK if reads(sentence[at], "turning") else _INSIDE_WORK
    earlier = [clause for other in sentences[:number] for clause in other]
    later = [clause for clause in rest if reads(clause, "commissioning") and not reads(sentence[at], "framing")]
    later += [clause for other in sentences[number + 1 :] for clause in other]
    if reads(sentence[0], "turning") or any(reads(clause, "complaining") for clause in (*earlier, *lead)):
        earlier = []
    later = list(takewhile(lambda clause: not reads(clause, "moving_on"), later))
    # A long account is the background of some work, even where it names none.
    is_busy = (
        sum(len(clause.words) for clause in (*earlier, *lead, *later)) > data.read("forms")["remark"]["words_beside"]
    )
    return _BESIDE_WORK if is_busy or any(reads(clause, "work") for clause in (*earlier, *later)) else _ALONE


def _extent(sentence: Sentence, at: int, own: set[Clause], previous: Sentence, following: Sentence) -> Sentence:
    """The clauses of the rule that clause `at` marks. None when what comes next takes it back."""
    marked, rest = sentence[at], sentence[at + 1 :]
    taking_back = "disowning" if reads(marked, "lasting") else "limiting"
    if any(reads(clause, taking_back) for clause in (*rest, *following[: len(following) == 1])):
        return []

    def run(clauses: Sentence, form: str) -> Sentence:
        return list(takewhile(lambda clause: clause in own and reads(clause, form), clauses))

    core = [clause for clause in sentence[at : at + 1 + reads(marked, "framing")] if clause in own]
    rule = [*run(sentence[:at][::-1], "leading_in")[::-1], *core, *run(sentence[at + len(core) :], "going_on")]
    if not all(reads(clause, "bare") for clause in rule):
        return rule
    # Words such as "remember this" and "don't do that again" point at their rule.
    if reads(marked, "announcing") and not at and following:
        return run(following, "going_on")
    meant = run((sentence[:at] or previous)[::-1], "standing")[::-1]
    is_whole = at or reads(marked, "refusing")
    return [*meant, *rule] if meant and is_whole else meant


def _span(prompt: str, rule: Sentence) -> tuple[int, int]:
    """Without the words that only lead in. A closing full stop stays: it is part of the lesson's id."""
    first = next((clause for clause in rule if not reads(clause, "heading")), rule[0])
    lead = first.head + 1 if reads(first, "reminding") else first.skip("filler")
    start = first.words[lead - 1].end if lead else first.start
    end = rule[-1].end + (rule[-1].closer[:2].rstrip() == ".")
    # A rule too short to be a lesson keeps its lead and its stop: 记住人名不要翻译, 群发邮件用密送。
    is_short = len(prompt[start:end].strip()) < data.limit("lesson_characters_min")
    return (rule[0].start, rule[-1].end + bool(rule[-1].closer)) if is_short else (start, end)
