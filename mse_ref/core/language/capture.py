"""Finding the standing rule, if any, that a user states in a prompt."""

from mse_ref.core.language.cues import MARKERS
from mse_ref.core.language.sentences import parse
from mse_ref.spec.hints import NamedTuple

__all__ = ["Correction", "find_correction", "has_replacement_cue"]


class Correction(NamedTuple):
    instruction: str
    topic_key: str | None = None
    value: str | None = None


def find_correction(prompt: str) -> Correction | None:
    """The first rule in `prompt` that is safe to store, as it was typed. The caller checks its specificity."""
    sentences = parse(prompt)
    # Most prompts end here, before the rest of the analysis is even imported.
    if not any(clause.has(*MARKERS) for sentence in sentences for clause in sentence):
        return None
    from mse_ref.core.language.material import is_material
    from mse_ref.core.language.preferences import slot_of
    from mse_ref.core.language.rules import RuleFinder
    from mse_ref.core.language.safety import is_safe_to_capture

    for start, end in RuleFinder(prompt, sentences).spans():
        instruction = prompt[start:end].strip().strip("\ufeff").lstrip(",，:： ")
        if is_safe_to_capture(instruction):
            if is_material(prompt, sentences):
                return None
            return Correction(instruction, *slot_of(instruction) or ())
    return None


def has_replacement_cue(text: str) -> bool:
    """Whether the user words this as a change of mind."""
    return any(clause.has("replacement") for sentence in parse(text) for clause in sentence)
