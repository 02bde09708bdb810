"""Which clauses are the user's own lasting words, and not asked, relayed, imagined, shown or just for now."""

from collections.abc import Iterator

from mse_ref.core.language.forms import any_reads, classes, reads
from mse_ref.core.language.material import is_pasted
from mse_ref.core.language.sentences import Clause, Sentence


def own_clauses(prompt: str, sentences: list[Sentence]) -> Iterator[Clause]:
    muted_until, is_for_now = 0, False
    for sentence in sentences:
        is_question = any_reads(sentence, "question")
        is_relayed = False
        for clause in sentence:
            if reads(clause, "imagining"):
                return
            if clause.start < muted_until:
                continue
            is_relayed = _goes_on(is_relayed, clause, "relaying", until="adopting")
            is_for_now = _goes_on(is_for_now, clause, "for_now", until="beyond_now")
            if reads(clause, "showing"):
                muted_until = _end_of_shown(prompt, clause)
            elif reads(clause, "dictating"):
                muted_until = sentence[-1].end
            elif not any((is_question, is_relayed, is_for_now)) and not is_pasted(prompt, _marker_start(clause)):
                yield clause


def _goes_on(has_begun: bool, clause: Clause, form: str, until: str) -> bool:
    return reads(clause, form) or (has_begun and not reads(clause, until))


def _end_of_shown(prompt: str, clause: Clause) -> int:
    """The end of the line, or of the prompt when what is shown starts on a line of its own."""
    line_end = prompt.find("\n", clause.end)
    is_inline = line_end > 0 and prompt[clause.end + 1 : line_end].strip()
    return line_end if is_inline else len(prompt)


def _marker_start(clause: Clause) -> int:
    return next((word.start for word in clause.words if word.is_a(*classes("MARKER"))), clause.words[0].end + 1)
