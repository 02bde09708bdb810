"""Finding the standing rule, if any, that a user states in a prompt."""

from typing import NamedTuple

from mse_ref.core.language.safety import is_safe


class Correction(NamedTuple):
    instruction: str
    topic_key: str | None = None
    value: str | None = None


def find_correction(prompt: str) -> Correction | None:
    """The first rule in `prompt` that is safe to store. The caller checks its specificity."""
    text = prompt.strip().rstrip("。!！")
    opens = text.lower().startswith(("from now on", "next time", "以后", "下次", "今后"))
    return Correction(text) if opens and not text.endswith(("?", "？")) and is_safe(text) else None


def has_replacement_cue(text: str) -> bool:
    """Whether the user words this as a change of mind."""
    return any(cue in text for cue in ("改用", "改成", "改为", "纠正", "instead"))
