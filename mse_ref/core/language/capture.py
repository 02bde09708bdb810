"""Finding the standing rule, if any, that a user states in a prompt."""

from mse_ref.core.language.forms import any_reads
from mse_ref.core.language.rules import spans
from mse_ref.core.language.sentences import clauses_of, parse


def find_correction(prompt: str) -> str | None:
    """The first rule in `prompt` that is safe to store, as it was typed. The caller checks its specificity."""
    for start, end in spans(prompt):
        # Most prompts never get here, so they do not pay for these imports.
        from mse_ref.core.language.material import is_material
        from mse_ref.core.language.safety import is_safe_to_capture

        instruction = prompt[start:end].strip().strip("\ufeff").lstrip(",，:： ")
        if is_safe_to_capture(instruction):
            return None if is_material(prompt) else instruction
    return None


def has_replacement_cue(text: str) -> bool:
    """Whether the user words this as a change of mind."""
    return any_reads(clauses_of(parse(text)), "change_of_mind")
