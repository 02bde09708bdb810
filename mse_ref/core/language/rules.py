"""Finding the stretches of a prompt that state a standing rule.

A rule speaks of a kind of occasion, and a task of one particular thing. So the more work a prompt holds, the more
plainly a clause must say that it is meant to last: what says less is a term of that work. A prompt with no marker
must at least name a thing of work: otherwise it commands a device, or is small talk.
"""

from collections.abc import Iterator
from itertools import takewhile

from mse_ref.core.language import data
from mse_ref.core.language.forms import any_reads, reads
from mse_ref.core.language.hints import may_hold, names_work
from mse_ref.core.language.sentences import Clause, Sentence, clauses_of, parse, skim

# The forms of a rule, from the one that says most plainly that it lasts. A setting admits the first few.
_FORCES = ("lasting", "remembered", "general", "implied")
_IN_A_BRIEF, _INSIDE_WORK, _BESIDE_WORK, _ALONE = _FORCES[:1], _FORCES[:2], _FORCES[:3], _FORCES


def spans(prompt: str) -> Iterator[tuple[int, int]]:
    """The start and end of each rule, at most one a sentence."""
    widest = _admitted(prompt)
    if not widest or not any_reads(clauses_of(skim(prompt)), *widest):
        return
    from mse_ref.core.language.voice import own_clauses  # Most prompts have ended above.

    sentences, is_brief = parse(prompt), widest == _IN_A_BRIEF
    own = set(own_clauses(prompt, sentences))
    padded: list[Sentence] = [[], *sentences, []]
    for number, sentence in enumerate(sentences):
        for at in (at for at, clause in enumerate(sentence) if clause in own):
            forces = widest if is_brief else _setting(sentences, number, at)
            if any_reads([sentence[at]], *forces):
                if rule := _extent(sentence, at, own, previous=padded[number], following=padded[number + 2]):
                    yield _span(prompt, rule)
                break


def _admitted(prompt: str) -> tuple[str, ...]:
    """The most forms that could make a rule of a clause of this prompt."""
    if len(prompt.encode(errors="replace")) > _remark("bytes"):
        return _IN_A_BRIEF if may_hold(prompt, "FORWARD") else ()
    is_on_work = names_work(prompt)
    if not (is_on_work or may_hold(prompt, "MARKING")):
        return ()
    clauses = clauses_of(skim(prompt))
    if "\n" in prompt.strip() and any_reads(clauses, "about_material"):
        return _IN_A_BRIEF
    return _ALONE if is_on_work or any_reads(clauses, "marked") else ()


def _setting(sentences: list[Sentence], number: int, at: int) -> tuple[str, ...]:
    """The forms that make a rule of clause `at` in sentence `number`."""
    sentence = sentences[number]
    lead, marked, rest = sentence[:at], sentence[at], sentence[at + 1 :]
    if any_reads((clause for clause in lead if not reads(clause, "framing")), "work"):
        return _BESIDE_WORK if reads(marked, "turning") else _INSIDE_WORK
    earlier = clauses_of(sentences[:number])
    if reads(sentence[0], "turning") or any_reads((*earlier, *lead), "complaining"):
        earlier = []
    orders = [] if reads(marked, "framing") else [clause for clause in rest if reads(clause, "commissioning")]
    later = list(takewhile(lambda clause: not reads(clause, "moving_on"), orders + clauses_of(sentences[number + 1 :])))
    # A long account is the background of some work, even where it names none.
    is_long = sum(len(clause.words) for clause in (*earlier, *lead, *later)) > _remark("words_beside")
    return _BESIDE_WORK if is_long or any_reads((*earlier, *later), "work") else _ALONE


def _extent(sentence: Sentence, at: int, own: set[Clause], previous: Sentence, following: Sentence) -> Sentence:
    """The clauses of the rule that clause `at` marks. None when what comes next takes it back."""
    marked, lead, rest = sentence[at], sentence[:at], sentence[at + 1 :]
    afterthought = following[: len(following) == 1]
    if any_reads((*rest, *afterthought), "disowning" if reads(marked, "lasting") else "limiting"):
        return []

    def run(clauses: Sentence, form: str) -> Sentence:
        return list(takewhile(lambda clause: reads(clause, form), takewhile(own.__contains__, clauses)))

    core = [clause for clause in sentence[at : at + 1 + reads(marked, "framing")] if clause in own]
    rule = [*run(lead[::-1], "leading_in")[::-1], *core, *run(sentence[at + len(core) :], "going_on")]
    if not all(reads(clause, "bare") for clause in rule):
        return rule
    # Words such as "remember this" and "don't do that again" point at their rule.
    points_ahead = not lead and reads(marked, "announcing")
    if points_ahead and following:
        return run(following, "going_on")
    if not (meant := run((lead or previous)[::-1], "standing")[::-1]):
        return []
    belongs_to_it = lead or reads(marked, "refusing")
    return [*meant, *rule] if belongs_to_it else meant


def _span(prompt: str, rule: Sentence) -> tuple[int, int]:
    """Without the words that only lead in. A closing full stop stays: it is part of the lesson's id."""
    first = next((clause for clause in rule if not reads(clause, "heading")), rule[0])
    lead = first.head + 1 if reads(first, "reminding") else first.skip("filler")
    start = [first.start, *(word.end for word in first.words)][lead]
    end = rule[-1].end + (rule[-1].closer[:2].rstrip() == ".")
    if len(prompt[start:end].strip()) >= data.limit("lesson_characters_min"):
        return start, end
    # A rule too short to be a lesson keeps its lead and its stop: 记住人名不要翻译, 群发邮件用密送。
    return rule[0].start, rule[-1].end + bool(rule[-1].closer)


def _remark(measure: str) -> int:
    """How large a passing remark can be."""
    return int(data.read("forms")["remark"][measure])
