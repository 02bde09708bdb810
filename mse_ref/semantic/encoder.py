"""Turning texts into vectors with a sentence-transformers model of the BERT family.

The model is small enough for NumPy. That spares an application PyTorch, and works from a model's original weights,
where an ONNX export may not exist.
"""

import json
import os
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import ml_dtypes  # noqa: F401  It teaches NumPy the bfloat16 that some weights are stored in.
import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer, Truncation

from mse_ref.base.js_json import sha256_hex, utf8
from mse_ref.spec import InputError

Array = Any

FILES = ("config.json", "1_Pooling/config.json", "tokenizer.json", "model.safetensors")
_FAMILY = ("bert", "xlm-roberta", "roberta")
_WORDS = "embeddings.word_embeddings.weight"
_TOKENS_MAX, _CHARACTERS_MAX, _BATCH = 128, 1024, 32


class Encoder:
    def __init__(self, folder: str) -> None:
        files = [os.path.join(folder, name) for name in FILES]
        if missing := [name for name, file in zip(FILES, files, strict=True) if not os.path.isfile(file)]:
            raise InputError(folder, None, f"a sentence-transformers model needs {', '.join(missing)}")
        try:
            self._config, pooling = map(_read_json, files[:2])
            if self._config["model_type"] not in _FAMILY or self._config["hidden_act"] != "gelu":
                raise ValueError(f"its type is not one of {', '.join(_FAMILY)}")
            self._tokenizer = Tokenizer.from_file(files[2]).compile()
            weights: Any = safe_open(files[3], "numpy")
            # The table of words is most of the file, and a text needs only a few of its rows.
            self._words = weights.get_slice(_WORDS)
            self._weights = {name: _floats(weights.get_tensor(name)) for name in {*weights.keys()} - {_WORDS}}
            self._takes_the_first_token = pooling.get("pooling_mode_cls_token", False)
            self.fingerprint = sha256_hex(str(self(["fingerprint"])[0].round(2).tolist()))[:16]
            """Tells one model's vectors from another's."""
        except Exception as error:  # The libraries raise plain Exception for a damaged file.
            raise InputError(folder, None, f"the model cannot be loaded: {error}") from None

    def __call__(self, texts: Sequence[str]) -> Array:
        """One vector of length 1 for each text."""
        tokens = [self.tokens(text) for text in texts]
        vectors = np.empty((len(texts), self._config["hidden_size"]), np.float32)
        # Texts of one length go through together, so none is padded.
        for _, group in groupby(sorted(range(len(texts)), key=lambda n: len(tokens[n])), lambda n: len(tokens[n])):
            positions = list(group)
            for batch in (positions[at : at + _BATCH] for at in range(0, len(positions), _BATCH)):
                states = self._run([tokens[position] for position in batch])
                vectors[batch] = states[:, 0] if self._takes_the_first_token else states.mean(1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def tokens(self, text: str) -> list[int]:
        well_formed = utf8(text[:_CHARACTERS_MAX]).decode()
        return list(self._tokenizer.encode(well_formed, padding=None, truncation=Truncation(_TOKENS_MAX)).ids)

    def _run(self, batch: list[list[int]]) -> Array:
        config, weights = self._config, self._weights
        first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        states = _floats(np.array([[self._words[token : token + 1][0] for token in tokens] for tokens in batch]))
        states += weights["embeddings.position_embeddings.weight"][first : first + states.shape[1]]
        states = self._norm("embeddings", states + weights["embeddings.token_type_embeddings.weight"][0])
        for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
            attended = self._linear(f"{layer}.attention.output.dense", self._attend(f"{layer}.attention.self", states))
            states = self._norm(f"{layer}.attention.output", states + attended)
            widened = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._norm(f"{layer}.output", states + self._linear(f"{layer}.output.dense", widened))
        return states

    def _attend(self, name: str, states: Array) -> Array:
        by_head = (*states.shape[:2], self._config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(f"{name}.{part}", states).reshape(by_head).swapaxes(1, 2) for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        return (shares / shares.sum(-1, keepdims=True) @ value).swapaxes(1, 2).reshape(states.shape)

    def _linear(self, name: str, states: Array) -> Array:
        rows = states.reshape(-1, states.shape[-1]) @ self._weights[f"{name}.weight"].T
        return (rows + self._weights[f"{name}.bias"]).reshape(*states.shape[:2], -1)

    def _norm(self, name: str, states: Array) -> Array:
        spread = np.sqrt(states.var(-1, keepdims=True) + self._config["layer_norm_eps"])
        standard = (states - states.mean(-1, keepdims=True)) / spread
        return standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(states: Array) -> Array:
    return 0.5 * states * (1 + np.tanh(0.7978845608 * states * (1 + 0.044715 * states * states)))


def _floats(array: Array) -> Array:
    return array.astype(np.float32)


def _read_json(file: str) -> Any:
    with open(file, "rb") as stream:
        return json.load(stream)
