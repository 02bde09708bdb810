"""What can be said of a text without a word list: the forms of settled.yaml, and otherwise nothing."""

import re
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from mse_conform.suites.mse.core.model.call import LIMITS, SPEC

_SETTLED = SPEC.data("settled")
_GATES = SPEC.data("language/recall")["gates"]
_RECALL, _CAPTURE, _PREFERENCE = (_SETTLED[part] for part in ("recall", "capture", "preference"))
_NOUNS, _WEAK, _FORMATS, _GLUE = (frozenset(_RECALL[kind]) for kind in ("nouns", "weak", "formats", "glue"))
_PLAIN = f"(?:(?!{_CAPTURE['loaded']})[\u4e00-\u9fff])*"


class Affinity(StrEnum):
    MATCH = "match"
    UNRELATED = "unrelated"
    WEAK = "weak"
    FORMAT = "format"
    UNKNOWN = "unknown"


class Form(NamedTuple):
    name: str
    stores: bool
    usual: bool
    keep: str
    drop: str
    whole_word: str


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text.lower()))


def nouns_in(text: str) -> frozenset[str]:
    """The keys that every core finds in the text. A core may stop reading a long one."""
    return _words(text) & _NOUNS if len(text) <= LIMITS["lesson_characters_max"] else frozenset()


def affinity(lesson: str, prompt: str) -> Affinity:
    for pair in _RECALL["pairs"]:
        if (pair["lesson"], pair["prompt"]) == (lesson, prompt):
            return Affinity(pair["affinity"])
    has, asks = _words(lesson), _words(prompt)
    if has & _FORMATS and asks & _FORMATS and not has & asks & _FORMATS:
        return Affinity.FORMAT
    shared = has & asks & _NOUNS
    if not asks <= _NOUNS | _WEAK | _FORMATS or not (lesson + prompt).replace("€", "").isascii() or not has:
        return Affinity.UNKNOWN
    covers_both = _covers(len(shared), len(asks), len(has))
    if len(shared) >= _RECALL["sure_nouns"] and covers_both:
        return Affinity.MATCH
    if not has <= _NOUNS | _WEAK | _FORMATS | _GLUE:
        return Affinity.UNKNOWN
    keys = has & asks
    if keys and keys <= _WEAK:
        return Affinity.WEAK
    # Nouns are keys in any core, and other words can only lower the coverage.
    thin = keys == shared and not _covers(len(keys), len(asks & _NOUNS), len(has & _NOUNS))
    return Affinity.UNRELATED if len(keys) < _GATES["keys_min"] or thin else Affinity.UNKNOWN


def _covers(shared: int, asked: int, held: int) -> bool:
    return bool(shared >= asked * _GATES["query_coverage_min"] and shared >= held * _GATES["lesson_coverage_min"])


@cache
def _forms() -> list[re.Pattern[str]]:
    patterns = (form["pattern"].replace("{lasting}", _CAPTURE["lasting"]) for form in _CAPTURE["forms"])
    return [re.compile(pattern.replace("{plain}", _PLAIN)) for pattern in patterns]


def form_of(prompt: str) -> Form | None:
    if len(prompt) > LIMITS["lesson_characters_max"]:
        return None
    for form, pattern in zip(_CAPTURE["forms"], _forms(), strict=True):
        if found := pattern.fullmatch(prompt):
            if form["stores"] and (unsafe(prompt) or len(prompt) < LIMITS["lesson_characters_min"]):
                return None
            keep, drop = (found.groupdict().get(name) or "" for name in ("keep", "drop"))
            return Form(form["name"], form["stores"], form.get("usual", False), keep, drop, form.get("whole_word", ""))
    return None


def unsafe(text: str) -> bool:
    sized = LIMITS["lesson_characters_min"] <= len(text) <= LIMITS["lesson_characters_max"]
    fits = sized and len(text.encode(errors="replace")) <= LIMITS["lesson_bytes_max"]
    return not fits or sensitive(text)


def sensitive(text: str) -> bool:
    return any(re.search(kind["pattern"], text) for kind in _SETTLED["unsafe"])


def unspecific(text: str, kind: str) -> bool:
    words = [word for word in _words(text) if not word.isdigit()]
    return not words or (kind == "method" and len(words) == 1 and text.isascii())


def plain(text: str) -> bool:
    """Whether every core must find the text safe and specific enough."""
    known = any(text == pair["lesson"] for pair in _RECALL["pairs"])
    return known or (len(_words(text) & _NOUNS) >= 2 and re.fullmatch(r"[A-Za-z0-9 ,€]+", text) is not None)


def currency_chosen(prompt: str) -> str | None:
    return found[1] if (found := re.search(_PREFERENCE["chooses"], prompt)) else None


def names_a_currency(prompt: str) -> bool:
    return re.search(_PREFERENCE["names"], prompt) is not None


def adds_a_duty(prompt: str) -> bool:
    return re.search(_PREFERENCE["adds_a_duty"], prompt) is not None
