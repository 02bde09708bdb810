"""Whether the user takes a stored rule back, or states its opposite. In doubt, neither: a wrong hit loses a rule."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mse_ref.core.language.forms import any_reads, classes, reads
from mse_ref.core.language.keys import analyse
from mse_ref.core.language.sentences import Clause, Sentence, clauses_of, parse, split

# The least share of the words about a rule that must be the rule's own, and the share of it that they must exceed.
_ABOUT, _COVERED = 2 / 3, 1 / 2


class _Stance(NamedTuple):
    """The keys of what a text asks for, and of what it rules out."""

    wanted: frozenset[str]
    refused: frozenset[str]

    @property
    def topic(self) -> frozenset[str]:
        return self.wanted | self.refused


def taken_back(prompt: str, rules: Sequence[str]) -> list[int]:
    """The positions in `rules` of those that the prompt withdraws, releases the listener from or lifts."""
    sentences = parse(prompt)
    if not any_reads(clauses_of(sentences), "taking_back"):
        return []
    from mse_ref.core.language.material import is_material  # Few prompts get here.
    from mse_ref.core.language.voice import own_clauses

    own = set() if is_material(prompt) else set(own_clauses(prompt, sentences))
    found: set[int] = set()
    for sentence in sentences:
        if any_reads(sentence, "limiting"):
            continue
        for at, clause in enumerate(sentence):
            if clause in own and reads(clause, "taking_back"):
                # "The rule about tabs, forget it" names its rule in the clause before.
                topic = _stance_of(prompt, [clause]).topic or _stance_of(prompt, sentence[:at][-1:]).topic
                found.update(_best({n: _fit(clause, topic, _stance(rule)) for n, rule in enumerate(rules)}))
    return sorted(found)


def opposes(new: str, old: str) -> bool:
    """Whether `new` rules out what `old` asks for, or asks for what it rules out, and for the same cases."""
    now, before = _stance(new), _stance(old)
    dropped, adopted = now.refused & before.wanted, now.wanted & before.refused
    # "Never push without asking" says the same as "ask before you push".
    if any_reads(_clauses(new), "excepting") != any_reads(_clauses(old), "excepting"):
        return False
    if dropped and adopted:
        return _things(new) <= _things(old)
    turned, kept = dropped | adopted, now.topic & before.topic
    # One word may be new: the choice that takes the place of the one given up.
    replacement = now.wanted - before.topic if any_reads(_clauses(new), "choosing") else frozenset()
    says_no_more = now.topic - before.topic <= replacement and len(replacement) <= 1
    is_all_turned = turned in (now.refused - now.wanted, before.refused - before.wanted)
    return all((turned, is_all_turned, says_no_more, _share(kept, before.topic) >= _ABOUT))


def _fit(clause: Clause, topic: frozenset[str], rule: _Stance) -> float:
    """How much of the rule the topic covers, or 0 when it is about something else."""
    if reads(clause, "withdrawing"):
        return _share(topic, rule.topic) if _share(rule.topic, topic) >= _ABOUT else 0
    # Only a duty can be let go, and only a ban can be lifted.
    side = rule.wanted if reads(clause, "releasing") else rule.refused
    covered = _share(topic, side)
    return covered if all((covered > _COVERED, _share(rule.topic, topic) >= _ABOUT)) else 0


def _best(fits: dict[int, float]) -> list[int]:
    most = max(fits.values(), default=0)
    return [number for number, fit in fits.items() if fit == most > 0]


def _share(keys: frozenset[str], whole: frozenset[str]) -> float:
    return len(keys & whole) / max(len(whole), 1)


@lru_cache(maxsize=1024)
def _stance(rule: str) -> _Stance:
    return _stance_of(rule, _clauses(rule))


@lru_cache(maxsize=1024)
def _clauses(rule: str) -> Sentence:
    return clauses_of(split(rule))


def _things(rule: str) -> frozenset[str]:
    return _stance_of(rule, _clauses(rule), unread="VERB").topic


def _stance_of(text: str, clauses: Iterable[Clause], unread: str = "CUE") -> _Stance:
    sides = ["", ""]
    for clause in clauses:
        start, side = clause.start, 0
        for word in clause.words:
            if word.is_a(*classes("CUE"), *classes(unread)):
                sides[side] += text[start : word.start] + "，"
                start, side = word.end, side | word.is_a(*classes("NEGATIVE"))
        sides[side] += text[start : clause.end] + "，"
    return _Stance(*(frozenset(analyse(side).semantic) for side in sides))
