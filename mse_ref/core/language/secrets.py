"""Finding the passwords, tokens, and card and identity numbers in a text.

Each value gets a kind from its spelling. The less that kind looks like prose, the less its surroundings need to say
to make it a secret. secrets.yaml holds the tables.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

from mse_ref.core.language import data
from mse_ref.core.language.script import normalised
from mse_ref.spec import Json

_NEAR, _BESIDE = 200, 90
"""A word is near a value within one or two stretches of 200 characters. A place is told by 90 on each side."""
_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
_WORD = "[A-Z]+(?![a-z])|[A-Z]?[a-z]+"
_SENTENCE_END = r"(?<![:：])\n|。|[.?]\s(?![a-z\d])"
_LONG_WORD = 11
_ABSTRACT_ENDING = (
    r"^[a-z]{2,10}(?:ically|(?<!e)ed|(?<![ilf])ly|[ai]ble|[st]ion|ment|less|[ae]nce|ity|[st]ive|ous|ical|i[sz]e)s?$"
)
_WORD_IN_DIGITS = r"^[A-Za-z][a-z]{4,}(?:\d{4,}|\d+[A-Za-z]{3,}\d*)$"
_TOUCHES_A_DIGIT = r"[A-Za-z]\d|\d[A-Za-z]|_\d{3}"
_ODD_KINDS = ("random", "dressed", "mixed", "serial", "commit", "hex", "long_hex")


@lru_cache(maxsize=512)
def has_secret(text: str) -> bool:
    return any(_secrets_in(text))


def repeats_a_secret(rule: str, prompt: str) -> bool:
    """Whether a rule from a prompt holds a part of a secret that the prompt shows, or shares a sentence with one."""
    if any(has_secret(sentence) for sentence in re.split(_SENTENCE_END, prompt) if rule in sentence):
        return True
    parts = (part for secret in _secrets_in(prompt) for part in re.split("[!?,;]", secret))
    return any(part in _plain(rule) for part in parts if len(part) >= 4)


def _secrets_in(text: str) -> Iterator[str]:
    text = _plain(text)
    topics = _topics(text)
    yield from _known_shapes(text, topics)
    # Compiling the patterns would take longer than a whole one-shot call, and most texts need none.
    if topics or _has_odd_word(text):
        yield from _placed_values(text, topics)


def _plain(text: str) -> str:
    return text if text.isascii() else normalised(text).translate(_INVISIBLE)


def _has_odd_word(text: str) -> bool:
    spaced = text.encode("ascii", "replace").decode().replace("?", " ").replace("-", "")
    words = (word.strip(".,:;!'\"`()") for word in spaced.split())
    return not all(_is_one_word(word) for word in words if len(word) >= 5)


def _is_one_word(value: str) -> bool:
    return value.isalpha() and value[1:].islower()


def _known_shapes(text: str, topics: frozenset[str]) -> Iterator[str]:
    lowered, digits = text.lower(), sum(map(text.count, "0123456789"))
    for shape in _shapes_for(topics):
        if digits < shape.get("digits", 0) or not any(map(lowered.__contains__, shape.get("triggers", [""]))):
            continue
        for found in _compiled(shape["pattern"]).finditer(text):
            start, end = found.span("value" if "value" in found.re.groupindex else 0)
            value = text[start:end].rstrip(".:?)")
            if _LOOKS[shape.get("looks")](value) and _fits(shape, text, start, end):
                yield value


@cache
def _shapes_for(topics: frozenset[str]) -> list[Json]:
    return [shape for shape in _table("shapes").values() if _is_about(shape, topics)]


def _placed_values(text: str, topics: frozenset[str]) -> Iterator[str]:
    if any(map(text.__contains__, "$%<{/")):
        text = _compiled("<reference>").sub("¤", text)
    if not topics.isdisjoint(("password", "pin", "opening")):
        text = _compiled("<about_passwords>").sub(" auth ", text)
        topics = _topics(text)
    for found in _compiled("<value>").finditer(text):
        value = found[0].rstrip(".?")
        places = _places_for(_kind(value), topics)
        if any(_fits(place, text, found.start(), found.start() + len(value)) for place in places):
            yield value


@cache
def _places_for(kind: str, topics: frozenset[str]) -> list[Json]:
    return [place for place in _table("places").values() if kind in place["kinds"] and _is_about(place, topics)]


def _is_about(row: Json, topics: frozenset[str]) -> bool:
    return "near" not in row or not topics.isdisjoint(row["near"])


def _fits(row: Json, text: str, start: int, end: int) -> bool:
    """Whether the surroundings of a value are as a place or a shape asks."""
    stretch = start - start % _NEAR
    before, after = text[max(0, start - _BESIDE) : start], text[end : end + _BESIDE]
    demands: dict[str, Callable[[], object]] = {
        "near": lambda: _is_about(row, _topics(text[max(0, stretch - _NEAR) : stretch + 2 * _NEAR])),
        "after": lambda: _compiled(row["after"]).match(after),
        "before": lambda: _compiled(row["before"]).search(before),
        "unless": lambda: not _compiled(row["unless"]).search(before),
    }
    return all(is_met() for name, is_met in demands.items() if name in row)


@lru_cache(maxsize=16)
def _topics(text: str) -> frozenset[str]:
    """The names of the lists that have a word in the text, as in `appSecret` and `DB_PASSWORD` but not `secretary`."""
    # Both split at capitals and whole, for the sake of `MySQL` and `iPad`.
    words = " ".join(re.findall(_WORD, text) + re.findall("[A-Za-z]+", text)).lower().split()
    by_first_word, by_first_character = _topic_index()
    spaced = f" {' '.join(words)} "
    found = {name for word in by_first_word.keys() & words for whole, name in by_first_word[word] if whole in spaced}
    for character in by_first_character.keys() & text:
        found.update(name for whole, name in by_first_character[character] if whole in text)
    if any(word.endswith(("password", "passwd")) for word in words):
        found.add("password")
    return frozenset(found)


@cache
def _topic_index() -> tuple[dict[str, list[tuple[str, str]]], dict[str, list[tuple[str, str]]]]:
    latin: dict[str, list[tuple[str, str]]] = {}
    chinese: dict[str, list[tuple[str, str]]] = {}
    rows = [*_table("places").values(), *_table("shapes").values()]
    for name in {name for row in rows for name in row.get("near", ())}:
        for word in _table("words")[name]:
            if word.isascii():
                letters = re.findall("[a-z]+", word)
                latin.setdefault(letters[0], []).append((f" {' '.join(letters)} ", name))
            else:
                chinese.setdefault(word[0], []).append((word, name))
    return latin, chinese


@lru_cache(maxsize=4096)
def _kind(value: str) -> str:
    if value.lower() in _table("words")["weak"]:
        return "weak"
    if _is_one_word(value):
        return _kind_of_words(value)
    bare = _compiled("<term>").sub("-", value)
    if bare.rstrip("!") == "-":
        return "prose"
    if kind := _spelt("spellings", value):
        return kind
    if _is_random(bare):
        return "random"
    by_words = _kind_of_words(bare)
    if by_words == "prose":
        signs = {"tag": _has(r"\d", value), "joined": len(re.findall(_WORD, bare)) >= 3}
    elif _has(_WORD_IN_DIGITS, bare):
        return "dressed"
    else:
        signs = {"mixed": _has(_TOUCHES_A_DIGIT, bare)}
    return _spelt("disguises", bare) or next(filter(signs.get, signs), by_words)


def _spelt(table: str, value: str) -> str | None:
    kinds = _table(table).items()
    return next((kind for kind, patterns in kinds if any(_has(each, value) for each in patterns.values())), None)


def _kind_of_words(value: str) -> str:
    words = re.findall(_WORD, value)
    rare = [word for word in words if not _is_ordinary(word)]
    letters = sum(map(len, rare))
    if letters < 4 or 2 * len(rare) <= len(words):
        return "prose"
    if letters >= _LONG_WORD:
        return "coined"
    return "word" if value[0].islower() else "name"


def _is_ordinary(word: str) -> bool:
    word = word.lower()
    stem = re.sub(r"^(?:un|re)(?=.{4})|(?<=...)(?:ing|ers?|i?es|s)$", "", word)
    forms = {word, word.removesuffix("s"), stem}
    if not word.endswith(stem):
        forms |= {stem + "e", stem + "y", re.sub(r"(.)\1$", r"\1", stem)}
    return len(word) < 3 or not _ordinary_words().isdisjoint(forms) or _has(_ABSTRACT_ENDING, word)


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(_table("ordinary").split())


def _is_random(value: str) -> bool:
    """Cases and digits that change in runs too short to be the words of an identifier."""
    for piece in re.findall(r"[A-Za-z\d]{8,}", value):
        spoken = sum(len(word) for word in re.findall(r"[A-Z]?[a-z]{3,}", piece) if _has("[aeiouyAEIOU]", word))
        changes = len(re.findall(r"(?=[a-z][A-Z\d]|\d[A-Za-z]|[A-Z]\d)", piece))
        has_both_cases = piece not in (piece.lower(), piece.upper())
        is_long_and_no_hex = len(piece) >= 16 and len(re.findall("[G-Zg-z]", piece)) >= 5
        is_jumbled = changes >= 5 and spoken < 0.6 * len(piece)
        if is_jumbled and (has_both_cases or is_long_and_no_hex):
            return True
    return False


def _is_literal(value: str) -> bool:
    """The secret itself, and not what stands for one or a path to it."""
    return bool(value) and not _compiled("<reference>").match(value) and _kind(value) != "reference"


def _are_rare_words(value: str) -> bool:
    words = re.findall("[A-Za-z]+", value)
    rare = [word for word in words if not _is_ordinary(word)]
    return len(rare) >= max(2 if words[0] in rare else 3, len(words) / 2)


def _is_card(value: str) -> bool:
    """Four groups of four, or the right check digit."""
    digits = [int(character) for character in reversed(value) if character.isdigit()]
    checksum = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    is_time, is_grouped = _has(r"^20[2-3]\d", value), _has(r"^(?:\d{4}\D){3}\d{4}", value)
    if is_time or len(digits) not in range(13, 20):
        return False
    return is_grouped or checksum % 10 == 0


_LOOKS: dict[str | None, Callable[[str], bool]] = {
    None: bool,
    "literal": _is_literal,
    "unusual": lambda value: _is_literal(value) and _kind(value) != "prose",
    "odd": lambda value: _kind(value) in _ODD_KINDS,
    "rare_words": _are_rare_words,
    "card": _is_card,
}


def _table(name: str) -> Any:
    return data.read("secrets")[name]


def _has(pattern: str, value: str) -> bool:
    return re.search(pattern, value) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_expanded(pattern), re.ASCII | re.IGNORECASE)


def _expanded(pattern: str) -> str:
    return re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: f"(?:{_piece(name[1])})", pattern)


def _piece(name: str) -> str:
    if name in _table("pieces"):
        return _expanded(_table("pieces")[name])
    words = sorted(_table("words")[name], key=len, reverse=True)
    latin = "|".join(word.replace(" ", "[ _/-]?") for word in words if word.isascii())
    start = _expanded("(?:(?<![a-z])|<hump>|(?=passw))")
    return "|".join([f"{start}(?:{latin})(?![a-z])", *(word for word in words if not word.isascii())])
