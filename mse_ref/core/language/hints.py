"""Cheap tests on a prompt's bare text, which tell that most prompts hold no rule before they are parsed."""

import re
from functools import cache

from mse_ref.core.language import data
from mse_ref.core.language.forms import classes
from mse_ref.core.language.script import is_han

_RUN = re.compile(r"[a-z0-9]+|[^\W_a-z0-9]+")
# Inline code, a path or file name, a call, a flag, snake_case or camelCase.
_CODE = re.compile(r"`|[a-z][/_][a-z]|[a-z]{2}\.[a-z]{2}|\w\(\)|\B--[a-z]|\b[a-z]{2,}[A-Z]")
_TERM_LENGTHS = (2, 3, 4)


def names_work(text: str) -> bool:
    """Whether `text` names something that an assistant works on or with."""
    terms = _work_terms()
    for run in _RUN.findall(text.lower()):
        if is_han(run):
            spellings = [run[at : at + length] for at in range(len(run) - 1) for length in _TERM_LENGTHS]
        else:
            spellings = [run, run.removesuffix("s")]
        if not terms.isdisjoint(spellings):
            return True
    return bool(_CODE.search(text))


def may_hold(text: str, group: str) -> bool:
    """Whether `text` has a word of this group of forms.yaml, also where a parse would see it hidden or quoted."""
    spaced = " ".join(("", *_RUN.findall(text.lower().replace("'", "").replace("’", "")), ""))
    return any(map(spaced.__contains__, _wording(group)))


@cache
def _work_terms() -> frozenset[str]:
    terms = data.read("terms")
    groups = terms["formats"] | terms["software"] | terms["office"]
    return frozenset().union(groups, *groups.values(), terms["compounds"], data.read("words")["work"])


@cache
def _wording(group: str) -> list[str]:
    listed = data.read("markers")["phrases"] | data.read("grammar")["phrases"]
    lines = "\n".join(["\n".join(listed.get(name) or [name.removeprefix("=")]) for name in classes(group)])
    phrases = lines.replace("'", "").replace("_", " ").split("\n")
    return [f" {phrase} " if phrase.isascii() else phrase for phrase in phrases]
