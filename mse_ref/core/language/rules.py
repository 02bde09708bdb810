"""Walking a prompt for the stretches of text that state a standing rule."""

from collections.abc import Iterator

from mse_ref.core.language import data, voice, work
from mse_ref.core.language.cues import DURABLE, MARKERS
from mse_ref.core.language.duties import Force
from mse_ref.core.language.leads import presents
from mse_ref.core.language.markers import force
from mse_ref.core.language.material import is_pasted
from mse_ref.core.language.questions import is_question
from mse_ref.core.language.remembering import is_bare, lead_end
from mse_ref.core.language.requests import is_commission
from mse_ref.core.language.sentences import Clause, Sentence

# How many clauses ahead a marker may find its order. A bound keeps the walk linear.
_LOOKAHEAD = 3


class RuleFinder:
    """Reads clause by clause, and remembers what mutes the clauses that follow."""

    def __init__(self, prompt: str, sentences: list[Sentence]) -> None:
        self._prompt, self._sentences = prompt, sentences
        self._needed = Force.IMPLIED
        """After a request or a quotation, "must" and "don't" are about that, and a rule needs more."""
        self._for_now = False
        self._muted_until = 0
        """The offset at which quoted, pasted or imagined text ends."""
        self._is_repeated = False
        """The user has complained that this keeps happening."""
        self._announced = False
        """The last sentence was a bare "Remember this."."""

    def spans(self) -> Iterator[tuple[int, int]]:
        """The start and end of each rule, at most one a sentence."""
        previous: Sentence = []
        for number, sentence in enumerate(self._sentences):
            following = self._sentences[number + 1] if number + 1 < len(self._sentences) else []
            self._is_repeated = any(clause.has("complaint") for clause in (*previous, *sentence))
            announced, self._announced = self._announced, False
            if is_question(sentence):
                self._pass_over(sentence)
                previous = []
                continue
            start, at = self._find(sentence, announced, following[:_LOOKAHEAD])
            if at < len(sentence) and not _is_taken_back(sentence, at, following):
                clauses = self._extent(sentence, start, at, previous)
                if clauses:
                    yield self._span(clauses)
            previous = sentence[start:]

    def _pass_over(self, sentence: Sentence) -> None:
        for at, clause in enumerate(sentence):
            quotes = voice.relay_at(clause) < len(clause.words) or is_commission(clause)
            if voice.is_imagined(clause, sentence[at + 1 : at + 1 + _LOOKAHEAD]) or (quotes and clause.introduces):
                self._mute_after(clause)

    def _find(self, sentence: Sentence, announced: bool, following: Sentence) -> tuple[int, int]:
        """Where the user's own lasting words begin, and the first clause among them that is marked as a rule."""
        start, needed, relayed = 0, self._needed, False
        is_errand = sentence[0][sentence[0].head].is_a("errand")
        for at, clause in enumerate(sentence):
            rest = sentence[at + 1 : at + 1 + _LOOKAHEAD]
            if clause.start < self._muted_until:
                start = at + 1
                continue
            relayed = (relayed and not voice.adopts(clause) and not clause.has("agreement")) or _relays(clause)
            if voice.is_imagined(clause, rest):
                self._muted_until = len(self._prompt)
            elif relayed or is_errand or work.commissions(clause) or presents(clause):
                self._needed, needed = max(self._needed, Force.GENERAL), Force.EXPLICIT
                if clause.introduces or (clause.has("embedding") and not relayed):
                    self._mute_after(clause)
                elif work.dictates(clause, rest):
                    self._muted_until = sentence[-1].end
            elif not self._is_for_now(clause, sentence[at - 1] if at else None):
                strength = force(clause, rest, is_repeated=self._is_repeated)
                if announced and not clause.has("dated"):
                    strength = Force.EXPLICIT
                if strength >= needed and not self._is_pasted(clause):
                    if strength > Force.IMPLIED or not work.constrains_work(clause, rest, following):
                        return start, at
                elif work.sets_the_scene(clause):
                    self._needed, needed = max(self._needed, Force.GENERAL), max(needed, Force.GENERAL)
                continue
            start, announced = at + 1, False
        return start, len(sentence)

    def _is_for_now(self, clause: Clause, previous: Clause | None) -> bool:
        if voice.is_for_now(clause):
            self._for_now = True
        elif self._for_now:
            # "Just this once, remember to ..." is still about this once.
            scoped = (
                previous is not None
                and voice.is_for_now(previous)
                and (len(previous.words) <= 3 or _is_scope(previous))
            )
            remembers = clause[clause.head].is_a("remember") and (clause[0].is_a("adoption") or not scoped)
            is_free = previous is None or clause[0].is_a("adoption") or not _is_scope(previous)
            generalises = clause.has("uniform", "always", "never") and is_free
            settled = previous is not None and previous.last.text.endswith("这样")
            self._for_now = not (
                clause.has(*DURABLE) or remembers or generalises or (settled and clause.has("uniform", "remember"))
            )
        return self._for_now

    def _is_pasted(self, clause: Clause) -> bool:
        marker = clause[clause.find(*MARKERS)]
        pasted = is_pasted(self._prompt, max(marker.start, clause[0].start))
        if pasted:
            self._needed = Force.EXPLICIT
        return pasted

    def _mute_after(self, clause: Clause) -> None:
        """Mute the rest of the line, or all the rest when the material starts on a line of its own."""
        if clause.end >= self._muted_until:
            line_end = self._prompt.find("\n", clause.end)
            is_block = line_end < 0 or not self._prompt[clause.end + 1 : line_end].strip()
            self._muted_until = len(self._prompt) if is_block else line_end

    def _extent(self, sentence: Sentence, start: int, at: int, previous: Sentence) -> Sentence:
        """The clauses that make up the rule marked in clause `at`."""
        marked = sentence[at]
        end = next((end for end in range(at + 1, len(sentence)) if _leaves_rule(sentence[end])), len(sentence))
        if not all(map(is_bare, sentence[at:end])):
            first = at
            while first > start and _frames(sentence[first - 1], sentence[first]):
                first -= 1
            return sentence[first:end]
        if marked.has("notice") and not marked.introduces:
            return []
        if at > start:
            before = [clause for clause in sentence[start:at] if not is_bare(clause)]
            return sentence[start:end] if before and not before[-1].has("past", "pointer") else []
        if marked.has("dont", "forbid", "never") and any(clause.has("complaint") for clause in previous):
            return [*previous, *sentence[:end]]
        refers_back = not marked.introduces and marked.has("remember", *DURABLE) and not marked.has("dont", "forbid")
        if refers_back and _is_statement(previous) and sentence is self._sentences[-1]:
            return previous
        self._announced = marked.has("remember", "heading") or marked.introduces
        return []

    def _span(self, clauses: Sentence) -> tuple[int, int]:
        """Without the words that only lead in. A closing full stop stays: it is part of the lesson's id."""
        first = next((clause for clause in clauses if lead_end(clause) < len(clause.words)), clauses[0])
        lead, last = lead_end(first), clauses[-1]
        start = first[lead - 1].end if lead else first.start
        end = last.end + (last.closer[:1] == "." and last.closer[:2] != "..")
        # A rule too short to be a lesson keeps its lead: 记住人名不要翻译.
        is_short = len(self._prompt[start:end].strip()) < data.limit("lesson_characters_min")
        return clauses[0].start if is_short and clauses[0].has("remember") else start, end


def _is_scope(clause: Clause) -> bool:
    """A clause that only says when the next one applies: "just this once", "for this deck only"."""
    opens = clause[clause.head].is_a("once", "frame_open", "period") and not clause.is_chinese
    return is_bare(clause) or (opens and voice.is_for_now(clause))


def _relays(clause: Clause) -> bool:
    return voice.relay_at(clause) < clause.find(
        "future", "remember", "must", "forbid", "never", "always", "uniform", "should", "stop", "dont"
    ) and not (clause[clause.head].is_a("afterwards", "next_time"))


def _is_taken_back(sentence: Sentence, at: int, following: Sentence) -> bool:
    """Whether what comes next gives the rule to someone else, or limits it to this occasion."""
    is_durable = sentence[at].has(*DURABLE)
    for clause in (*sentence[at + 1 :], *following[: len(following) == 1]):
        is_aside = not clause.has("action") or (clause[clause.head].is_a("once") and not clause.is_chinese)
        is_aside = is_aside and not clause[0].is_a("adoption")
        limits = voice.is_for_now(clause) and len(clause.words) <= 4 and is_aside
        if voice.attributes(clause) or clause.has("disclaimer") or (limits and not is_durable):
            return True
    return False


def _leaves_rule(clause: Clause) -> bool:
    """Whether the user has turned from the rule to the work in hand."""
    if voice.is_for_now(clause) or clause.skip(0, "filler") == len(clause.words):
        return True
    if clause[0].text in ("now", "现在") or clause[1].text == "now" or clause[clause.head].is_a("errand"):
        return True
    if (
        clause.has("dated")
        and (clause[0].is_a("adoption") or clause[clause.head].is_a("dated"))
        and not clause.has(*DURABLE)
    ):
        return True
    if not clause.has("universal", *MARKERS):
        subject = clause[clause.head]
        points = subject.is_a("pointer") and (clause.is_chinese or clause[clause.head + 1].text == "one")
        turns = clause[0].is_a("adoption") and any(word.text in ("this", "these") for word in clause.words)
        if points or turns or (subject.is_a("disposal") and clause.head > 0 and clause.last.is_a("briefly")):
            return True
    return (clause.has("dated") or (is_commission(clause) and clause.has("pointer"))) and not clause.has(
        "anaphor", *MARKERS
    )


def _frames(clause: Clause, rule: Clause) -> bool:
    """Whether the clause says when or to what the next one applies: "When exporting, ...", "导出时，……"."""
    if clause.has("past", "state", "agreement") or clause.last.is_a("finished", "particle"):
        return False
    opens = clause[clause.head].is_a("condition", "wh_or_condition", "frame_open", "whenever")
    if opens or clause.last.is_a("frame_close"):
        return True
    if len(clause.words) <= 2 and not clause.has("action"):
        return False
    # An order whose marker trails it: "use tabs, never spaces", "改用 pnpm，以后都这么装".
    return (
        rule.has_from(rule.head, "anaphor", "lasting") and not clause.has("pointer", "listener") and not is_bare(clause)
    )


def _is_statement(sentence: Sentence) -> bool:
    return bool(sentence) and not any(clause.has("past", "pointer", "hedge", "dated", "state") for clause in sentence)
