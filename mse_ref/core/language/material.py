"""Telling pasted text from what the user says."""

import re
from functools import cache

from mse_ref.core.language import data

# A log line gives itself away early, and looking no further keeps the work linear.
_LINE_START = 240


def is_material(prompt: str) -> bool:
    """Whether the prompt holds code, a quoted block or a transcript, so that none of it is captured."""
    return any(pattern.search(prompt) for pattern in _patterns("prompt"))


def is_pasted(prompt: str, at: int) -> bool:
    """Whether the text just before offset `at` belongs to a log, a listing or source code."""
    before = prompt[max(0, at - _LINE_START) : at]
    line = before.rpartition("\n")[2]
    return bool(line.strip()) and any(pattern.search(line) for pattern in _patterns("line"))


@cache
def _patterns(scope: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.MULTILINE) for pattern in data.read("material")[scope].values()]
