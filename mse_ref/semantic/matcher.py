"""Scoring rules against a prompt with a small local model."""

from __future__ import annotations

import copy
import math
import os
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from mse_ref.core.language.keys import analyse
from mse_ref.spec import InputError

if TYPE_CHECKING:
    from mse_ref.semantic.encoder import Array

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"
_THRESHOLD = 0.38
_PER_SHARED_TOPIC, _SHARED_TOPICS_MAX, _FOR_COVERAGE = 0.1, 2, 0.2
# A longer prompt has more in it that resembles a rule by chance.
_PER_LOG_TOKENS, _FEW_TOKENS, _MANY_TOKENS = 0.1, 8, 48
_SHELVES_KEPT = 16


class EmbeddingMatcher:
    """A `matcher` for `Memory` or `Engine`. It loads its model now, so that no turn waits for a download."""

    def __init__(self, model: str | os.PathLike[str] = DEFAULT_MODEL, *, threshold: float = _THRESHOLD) -> None:
        """`model` is a folder, or a name on the Hugging Face hub. A lower `threshold` recalls more."""
        try:
            from mse_ref.semantic.encoder import FILES, Encoder
            from mse_ref.semantic.vectors import Vectors

            folder = _folder_of(os.path.expanduser(model), FILES)
        except ImportError as error:
            advice = 'install mse-conform with its extra: pip install "mse-conform[semantic]"'
            raise ImportError(f"EmbeddingMatcher needs {error.name}; {advice}", name=error.name) from error
        self.encoder, self._threshold = Encoder(folder), threshold
        self._use(Vectors(self.encoder))

    def cached_at(self, prefix: str) -> Self:
        """A matcher with the same model, whose vectors are kept in a file whose path starts so. The engine calls it."""
        twin = copy.copy(self)
        twin._use(self._vectors.in_file(f"{prefix}{self.encoder.fingerprint}.npy"))
        return twin

    def __call__(self, prompt: str, rules: Sequence[str]) -> list[float]:
        if not rules:
            return []
        vectors, holders = self._shelf(tuple(rules))
        tokens = min(max(len(self.encoder.tokens(prompt)), _FEW_TOKENS), _MANY_TOKENS)
        bar = self._threshold + _PER_LOG_TOKENS * math.log(tokens / _FEW_TOKENS)
        scores: list[float] = (vectors @ self._vectors.of_prompt(prompt) - bar).tolist()
        # A model of this size blurs names and terms, which the words still tell apart.
        topics = analyse(prompt).strong
        rarity: dict[int, float] = {}
        shared: Counter[int] = Counter()
        for positions in filter(None, map(holders.get, topics)):
            shared.update(positions)
            rarity |= {position: rarity.get(position, 0) + 1 / len(positions) for position in positions}
        for position, count in shared.items():
            scores[position] += _PER_SHARED_TOPIC * min(rarity[position], _SHARED_TOPICS_MAX)
            scores[position] += _FOR_COVERAGE * count / len(topics)
        return scores

    def _use(self, vectors: Any) -> None:
        self._vectors, self._shelf = vectors, lru_cache(_SHELVES_KEPT)(self._shelve)

    def _shelve(self, rules: tuple[str, ...]) -> tuple[Array, dict[str, list[int]]]:
        """The rules' vectors, and for each topic the positions of the rules that have it."""
        holders: dict[str, list[int]] = {}
        for position, rule in enumerate(rules):
            for topic in analyse(rule).strong:
                holders.setdefault(topic, []).append(position)
        return self._vectors.of_rules(rules), holders


def _folder_of(model: str, files: Sequence[str]) -> str:
    if os.path.isdir(model):
        return model
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        # Once it is downloaded, no start needs the network.
        found = [try_to_load_from_cache(model, file) for file in files]
        if not all(isinstance(path, str) for path in found):
            found = [hf_hub_download(model, file) for file in files]
    except Exception as error:  # The hub's client raises errors of several libraries.
        cause = f"no such folder, and it cannot be downloaded from the Hugging Face hub ({type(error).__name__})"
        advice = f"get {', '.join(files)} of a sentence-transformers model, as with `hf download NAME --local-dir DIR`"
        raise InputError(model, None, f"{cause}; {advice}, and pass that folder") from error
    return os.path.dirname(str(found[0]))
