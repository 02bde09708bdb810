"""Finding the passwords, tokens, and card and identity numbers in a text. secrets.yaml lists their signs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from mse_ref.core.language import data
from mse_ref.spec import Json

__all__ = ["has_secret", "repeats_a_secret"]

_NEAR, _LABEL = 200, 70
"""How many characters away a sign's word may stand, and a label that explains the value."""
_MANY_DIGITS = 32  # More than any sign asks for.
_SLICE = 512  # Normalising a long run of combining marks takes quadratic time.
_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
_JOINERS = dict.fromkeys(map(ord, " -_"))


@lru_cache(maxsize=512)
def has_secret(text: str) -> bool:
    return any(_secrets_in(text))


def repeats_a_secret(rule: str, prompt: str) -> bool:
    """Whether a rule from a prompt holds a part of a secret that the prompt shows, or shares a sentence with one."""
    if any(
        rule in sentence and has_secret(sentence) for sentence in re.split(r"(?<![:：])\n|。|[.?]\s(?![a-z\d])", prompt)
    ):
        return True
    parts = (part for secret in _secrets_in(prompt) for part in re.split("[!?,;]", secret))
    return any(len(part) >= 4 and part in _plain(rule) for part in parts)


def _secrets_in(text: str) -> Iterator[str]:
    """Each secret value, once for every sign that shows it."""
    text = _plain(text)
    for sign in _signs_worth_trying(text):
        for found in _compiled(sign["pattern"]).finditer(text):
            start, end = found.span("value" if "value" in found.re.groupindex else 0)
            value = text[start:end].rstrip(".:?)")
            if _LOOKS[sign["looks"]](value) and _fits_its_context(sign, text, start, end):
                yield value


def _plain(text: str) -> str:
    if text.isascii():
        return text
    from unicodedata import normalize

    return "".join(normalize("NFKC", text[at : at + _SLICE]) for at in range(0, len(text), _SLICE)).translate(
        _INVISIBLE
    )


def _signs_worth_trying(text: str) -> list[Json]:
    """Compiling every pattern would take longer than a whole one-shot call, and most texts need none."""
    lowered, digits = text.lower(), sum(map(text.count, "0123456789"))
    words = " ".join(re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)).lower()
    holds = f"{lowered.translate(_JOINERS)} {words} ".__contains__
    named = frozenset(name for name, traces in _traces(text.isascii()).items() if any(map(holds, traces)))
    signs = _signs_for(named, min(digits, _MANY_DIGITS), _has_odd_word(text))
    return [sign for sign in signs if any(map(lowered.__contains__, sign.get("needs_text", [""])))]


@lru_cache(maxsize=256)
def _signs_for(named: frozenset[str], digits: int, has_odd_word: bool) -> list[Json]:
    return [
        sign
        for sign in data.read("secrets")["signs"].values()
        if digits >= sign.get("digits", 0)
        if has_odd_word or sign["looks"] not in _LOOKS_OF_ODD_WORDS
        if "needs" not in sign or not named.isdisjoint(sign["needs"])
    ]


def _has_odd_word(text: str) -> bool:
    spaced = text.encode("ascii", "replace").decode().replace("?", " ").replace("-", "")
    words = (word.strip(".,:;!'\"`()") for word in spaced.split())
    return any(len(word) >= 5 and not (word.isalpha() and word[1:].islower()) for word in words)


def _fits_its_context(sign: Json, text: str, start: int, end: int) -> bool:
    if "unless" in sign and _compiled(sign["unless"]).search(text, max(0, start - _LABEL), start):
        return False
    around = f"{text[max(0, start - _NEAR) : start]} {text[end : end + _NEAR]}"
    return "needs" not in sign or any(_compiled(f"<{name}>").search(around) for name in sign["needs"])


@cache
def _traces(only_ascii: bool) -> dict[str, list[str]]:
    """For each list that a sign needs, what shows one of its words. A short word must stand alone."""

    def traces_of(word: str) -> list[str]:
        is_short = len(word) <= 4 and word.isascii() and word.isalpha()
        return [f" {word} ", f" {word}s "] if is_short else [word.translate(_JOINERS)]

    secrets = data.read("secrets")
    needed = {name for sign in secrets["signs"].values() for name in sign.get("needs", ())}
    usable = {name: [word for word in secrets["words"][name] if word.isascii() or not only_ascii] for name in needed}
    return {name: [trace for word in words for trace in traces_of(word)] for name, words in usable.items()}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_expanded(pattern), re.ASCII | re.IGNORECASE)


def _expanded(pattern: str) -> str:
    return re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: f"(?:{_piece(name[1])})", pattern)


def _piece(name: str) -> str:
    secrets = data.read("secrets")
    if name in secrets["pieces"]:
        return _expanded(secrets["pieces"][name])
    words = sorted(secrets["words"][name], key=len, reverse=True)
    latin = "|".join(word.replace(" ", "[ _-]?") for word in words if word.isascii())
    # In `appSecret` and `DB_PASSWORD` too, but not in `secretary`.
    start = _expanded("(?:(?<![a-z])|<hump>)")
    return "|".join([f"{start}(?:{latin})s?(?![a-z])", *(word for word in words if not word.isascii())])


def _has(pattern: str, value: str) -> bool:
    return re.search(pattern, value) is not None


def _is_spelt(kind: str, value: str) -> bool:
    return any(_has(pattern, value) for pattern in data.read("secrets")["spellings"][kind].values())


def _is_literal(value: str) -> bool:
    """The secret itself, and not what stands for one or a path to it."""
    return bool(value) and not value.startswith("/") and not _is_spelt("reference", value)


def _without_terms(value: str) -> str:
    return _compiled("<term>").sub("-", value)


def _is_ordinary(word: str) -> bool:
    known = _ordinary_words()
    return len(word) < 2 or not known.isdisjoint((word, word.removesuffix("s"))) or _is_spelt("inflected", word)


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(data.read("secrets")["words"]["ordinary"])


def _is_word(value: str) -> bool:
    """In a password's place, anything is one except the words that a sentence about passwords goes on with."""
    if value.isdigit():
        return len(value) >= 4
    if _is_odd(value) or (_is_literal(value) and _is_spelt("numbered", _without_terms(value))):
        return True
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d{4,}", _without_terms(value))
    unusual = [part for part in parts if not _is_ordinary(part.lower())]
    return _is_literal(value) and len(value) >= 4 and 2 * len(unusual) > len(parts)


def _is_coined(value: str) -> bool:
    """Longer than the words that might describe a token."""
    return len(value) >= 10 and _is_word(value)


def _are_joined_words(value: str) -> bool:
    return value.count("-") >= 2 and _are_words(value) and _is_word(value)


def _are_words(value: str) -> bool:
    words = re.findall("[a-z]+", value.lower())
    return sum(map(_is_ordinary, words)) <= len(words) // 8 and not _ordinary_words().intersection(words[:2])


def _is_mixed(value: str) -> bool:
    """Letters and digits run together, or the case keeps changing."""
    pieces = re.findall(r"[A-Za-z\d]{6,}", _without_terms(value))
    groups = re.findall(r"(?<![A-Za-z\d])(?=\d*[A-Za-z])(?=[A-Za-z]*\d)[A-Za-z\d]{4,5}\b", _without_terms(value))
    together = len(groups) > 1 or any(not piece.isalpha() and not piece.isdigit() for piece in pieces)
    return _is_literal(value) and (together or _is_scrambled(value))


def _is_odd(value: str) -> bool:
    """No word, name or version is spelt like this."""
    is_decorated = _is_literal(value) and _is_spelt("decorated", value)
    return (is_decorated or _is_mixed(value)) and not _is_spelt("label", value)


def _is_opaque(value: str) -> bool:
    """Odd, or a long run of digits, or of letters that nobody could pronounce."""
    return _is_odd(value) or (_is_literal(value) and _is_spelt("unpronounceable", value))


def _is_password(value: str) -> bool:
    """Odd even for a user's or a machine's name."""
    is_hash = _has(r"^[\da-f]+$", value) and not _has("123", value)
    return _is_odd(value) and not is_hash and (_is_spelt("unlike_a_name", value) or _is_scrambled(value))


def _is_scrambled(value: str) -> bool:
    """Both cases, in runs too short to be the words of an identifier."""
    for piece in re.findall(r"[A-Za-z\d]{8,}", value) + re.findall(r"[A-Za-z\d+/]{24,}", value):
        words = re.findall(r"[A-Z]?[a-z]{3,}", piece)
        spoken = sum(len(word) for word in words if _has("[aeiouyAEIOU]", word))
        changes = len(re.findall(r"(?=[a-z][A-Z\d]|\d[A-Za-z]|[A-Z]\d)", _without_terms(piece)))
        if piece not in (piece.lower(), piece.upper()) and changes >= 5 and spoken < 0.55 * len(piece):
            return True
    return False


def _is_random(value: str) -> bool:
    """A secret by its looks alone."""
    if _is_spelt("reference", value):
        return False
    pieces = re.findall(r"[A-Za-z\d]{8,}", _without_terms(value))
    is_telling = _is_spelt("only_a_password", value) or any(map(_is_strewn_with_digits, pieces))
    return _is_scrambled(value) or (is_telling and len(value) >= 8 and _is_odd(value))


def _is_strewn_with_digits(piece: str) -> bool:
    numbers = len(re.findall(r"\d+", piece))
    if _has("[A-Z][a-z]", piece):
        return numbers >= 2
    return len(piece) >= 16 and numbers >= 3 and len(re.findall("[G-Zg-z]", piece)) >= 5


def _is_code(value: str) -> bool:
    return not _is_spelt("usual_number", value)


def _is_identifier(value: str) -> bool:
    return sum(map(str.isdigit, value)) >= 6 and len(value.strip()) >= 7 and not _is_spelt("no_identifier", value)


def _is_card(value: str) -> bool:
    """Four groups of four, or the right check digit."""
    digits = [int(character) for character in reversed(value) if character.isdigit()]
    checksum = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    is_time = _has(r"^20[2-3]\d", value)
    return not is_time and 13 <= len(digits) <= 19 and (checksum % 10 == 0 or _has(r"^(?:\d{4}\D){3}\d{4}", value))


_LOOKS: dict[str, Callable[[str], bool]] = {
    "anything": bool,
    "literal": _is_literal,
    "word": _is_word,
    "coined": _is_coined,
    "words": _are_words,
    "joined_words": _are_joined_words,
    "mixed": _is_mixed,
    "odd": _is_odd,
    "opaque": _is_opaque,
    "password": _is_password,
    "random": _is_random,
    "code": _is_code,
    "identifier": _is_identifier,
    "card": _is_card,
}
_LOOKS_OF_ODD_WORDS = ("mixed", "odd", "password", "random")
