"""What a text is about, as keys that a prompt and a lesson can share."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

_STOP = {"the", "with", "its", "to", "in", "on", "from", "and", "each", "after", "before", "against", "by"}


class Keys(NamedTuple):
    semantic: tuple[str, ...]
    strong: frozenset[str]
    weak: frozenset[str]
    bigrams: tuple[str, ...]
    formats: frozenset[str]

    def labels(self) -> list[str]:
        """The topics that `diagnose` shows."""
        return [*self.semantic, *(f"…{pair}…" for pair in self.bigrams)][:6]

    def terms(self) -> list[str]:
        """The hashed keys that a stored lesson carries."""
        keys = [*self.semantic, *(f"§{pair}" for pair in self.bigrams)][:48]
        return [hashlib.sha256(key.encode()).hexdigest() for key in keys]

    def is_specific(self, kind: str) -> bool:
        """Whether a lesson of this kind says enough to be recalled."""
        if kind == "method":
            return len(self.semantic) >= 2
        return bool(self.semantic) and len(self.semantic) + len(self.bigrams) >= 2


@lru_cache(maxsize=1024)
def analyse(text: str) -> Keys:
    text = unicodedata.normalize("NFKC", text).lower()
    words = [word for word in re.findall("[a-z]{2,}|[一-鿿]{2}", text) if word not in _STOP]
    semantic = tuple(dict.fromkeys(words))[:24]
    bigrams = tuple(dict.fromkeys(re.findall("(?=([一-鿿]{2}))", text)))[:32]
    return Keys(semantic, frozenset(semantic), frozenset(), bigrams, frozenset())


def sieve(query: Keys) -> Callable[[str], bool]:
    """A cheap test of a lesson's text: false only when it shares no key with `query`."""
    return lambda text: bool(query.semantic)
