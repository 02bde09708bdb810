"""The recall vocabulary: which key a word stands for, and how strong that key is."""

from _thread import allocate_lock  # `threading` takes a millisecond to import.
from functools import cache, cached_property

import Stemmer

from mse_ref.core.language import data

GROUP = "@"
"""Starts the key of a term group, so that it cannot equal a plain word's."""

_stemmer = Stemmer.Stemmer("english", 0)
_stemming = allocate_lock()  # A stemmer works in a buffer of its own.


def stems(words: list[str]) -> list[str]:
    with _stemming:
        stemmed: list[str] = _stemmer.stemWords(words)
    return stemmed


class Lexicon:
    def __init__(self) -> None:
        terms, words = data.read("terms"), data.read("words")
        self.groups: dict[str, list[str]] = {}
        for section in ("formats", "weak", "qualifiers", "actions", "software", "office", "strong"):
            self.groups.update(terms[section])
        self.compounds: dict[str, list[str]] = terms["compounds"]
        self.group_of = {member: name for name, members in self.groups.items() for member in members}
        self.group_of.update(zip(self.groups, self.groups, strict=True))
        self.formats = frozenset(GROUP + name for name in terms["formats"])
        self.format_families = [self.formats, *map(frozenset, data.read("recall")["format_families"].values())]
        self.function_words = frozenset(words["function_words"])
        self.function_characters = frozenset(words["function_characters"])
        self.weak_words = frozenset(words["weak"])
        self.weak_groups = frozenset((*terms["weak"], *terms["qualifiers"]))
        self.qualifiers = frozenset(GROUP + name for name in terms["qualifiers"])
        self.software = frozenset(GROUP + name for name in terms["software"])
        self.actions = frozenset(GROUP + name for name in terms["actions"])
        self.compound_heads = frozenset(words["compound_heads"])
        self._lists = (self.group_of, self.compounds, self.weak_words, self.function_words)
        self.phrase_openers = frozenset(member.partition(" ")[0] for member in self.group_of if " " in member)

    def knows(self, word: str) -> bool:
        return any(word in listed for listed in self._lists)

    def key(self, word: str) -> tuple[str, bool]:
        """The key of `word`, and whether it is strong. A listed spelling outranks one that only shares its stem."""
        group = self.group_of.get(word)
        if group is None and word.endswith("s") and word not in self.weak_words:
            group = self.group_of.get(word[:-1])
        if group is None:
            stem = stems([word])[0] if word.isascii() else word
            if word in self.weak_words or word[0].isdigit():
                return stem, False
            kin = self._listed_with(stem) if word.isascii() else []
            members = [member for member in reversed(kin) if member in self.group_of]
            if not members:
                return stem, not kin
            # The shortest member decides: "accounts" goes with "account", whatever else has that stem.
            group = self.group_of[min(members, key=len)]
            # "Inspect" is a generic action, but an inspection is a thing.
            if word.removesuffix("s").endswith(("tion", "ment", "or")):
                return GROUP + group, True
        return GROUP + group, group not in self.weak_groups

    def phrase(self, first: str, second: str) -> str | None:
        """The listed two-word term that these words spell, such as "pull request" for "pull requests"."""
        spellings = (f"{first} {second}", f"{first} {second.removesuffix('s')}")
        return next((spelling for spelling in spellings if spelling in self.group_of), None)

    def traces(self, key: str) -> list[str]:
        """Strings of which every folded text with this key holds at least one."""
        wholes = self._compounds_with.get(key, [])
        if not key.startswith(GROUP):
            return [_root(key), *wholes]
        members = [member.partition(" ")[0] for member in (key[1:], *self.groups[key[1:]])]
        return [*map(_root, stems(members)), *wholes]

    @cached_property
    def ambiguous(self) -> frozenset[str]:
        return frozenset(data.read("words")["ambiguous"])

    @cached_property
    def _compounds_with(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for whole, parts in self.compounds.items():
            for part in parts:
                found.setdefault(self.key(part)[0], []).append(whole)
        return found

    @cached_property
    def term_openers(self) -> frozenset[str]:
        """The first two characters of every listed word."""
        return frozenset([word[:2] for listed in self._lists for word in listed])

    def _listed_with(self, stem: str) -> list[str]:
        """The members and weak words with this stem. A search costs a one-shot core less than stemming them all."""
        text, opening, found, at = self._listed, "\n" + _root(stem), [], 0
        while (at := text.find(opening, at) + 1) > 0:
            found.append(text[at : text.find("\n", at)])
        return [word for word, its_stem in zip(found, stems(found), strict=True) if its_stem == stem]

    @cached_property
    def _listed(self) -> str:
        return "\n".join(("", *filter(str.isascii, (*self.weak_words, *self.group_of)), ""))


def _root(stem: str) -> str:
    """What all words with this stem start with: the stemmer respells endings ("dying" is "die", "ability" "abl")."""
    return stem.rstrip("eily") or stem[0]


@cache
def lexicon() -> Lexicon:
    return Lexicon()
