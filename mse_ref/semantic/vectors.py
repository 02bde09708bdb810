"""Vectors of texts, measured from the middle of everyday requests, and the file that keeps those of rules."""

import copy
import io
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

import numpy as np

from mse_ref.base.atomic import write_atomically
from mse_ref.base.js_json import sha256_hex
from mse_ref.semantic.encoder import Array, Encoder

_KEPT = 1024
# A model puts all requests close together. What is left once their mean is taken away is a text's subject.
_EVERYDAY_REQUESTS = (
    "Explain what this means",
    "Write a short story about a journey",
    "What is the difference between these two things?",
    "Give me a list of ideas",
    "Solve this maths problem step by step",
    "Summarise the following text",
    "Recommend a good book or film",
    "How do I get better at this?",
    "Who was the most famous person in that period of history?",
    "Write a function that returns the result",
    "Rewrite this sentence so that it reads better",
    "Is this statement true or false?",
    "Pretend that you are a character and answer me",
    "What should I cook tonight?",
    "Classify the following items",
    "Why does this happen in nature?",
    "解释一下这是什么意思",
    "写一个关于旅行的小故事",
    "这两者有什么区别？",
    "给我列一些点子",
    "一步一步解这道数学题",
    "总结下面这段文字",
    "推荐一本好书或者一部电影",
    "怎样才能做得更好？",
    "那段历史上最有名的人物是谁？",
    "写一个函数返回结果",
    "把这句话改写得更通顺",
    "判断这个说法对不对",
    "请扮演一个角色来回答我",
    "今晚吃什么好？",
    "把下列内容分类",
    "为什么自然界会有这种现象？",
)


class Vectors:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._middle = encoder, encoder(_EVERYDAY_REQUESTS).mean(0)
        self._row = np.dtype([("hash", "S64"), ("vector", np.float32, self._middle.shape)])
        self._file: str | None = None
        self._known: dict[bytes, Array] = {}

    def in_file(self, file: str) -> Self:
        twin = copy.copy(self)
        twin._file, twin._known = file, {}
        return twin

    def of_prompt(self, prompt: str) -> Array:
        return self._centred(self._encoder([prompt]))[0]

    def of_rules(self, rules: Sequence[str]) -> Array:
        hashes, on_disk = [sha256_hex(rule).encode() for rule in rules], self._read()
        known = on_disk | self._known
        if missing := {digest: rule for digest, rule in zip(hashes, rules, strict=True) if digest not in known}:
            known |= zip(missing, self._encoder(list(missing.values())), strict=True)
        self._known = dict(list(known.items())[-_KEPT:])
        wanted = {digest: known[digest] for digest in hashes}
        # Only what is asked for now is added, so the vector of a forgotten rule never returns to the file.
        if not wanted.keys() <= on_disk.keys():
            self._write(on_disk | wanted)
        return self._centred(np.array([wanted[digest] for digest in hashes]))

    def _centred(self, vectors: Array) -> Array:
        shifted = vectors - self._middle
        return shifted / np.linalg.norm(shifted, axis=1, keepdims=True)

    def _read(self) -> dict[bytes, Array]:
        with suppress(OSError, ValueError, EOFError):  # A missing or damaged cache is only worked out again.
            if self._file and (rows := np.load(self._file)).dtype == self._row:
                return dict(zip(rows["hash"].tolist(), rows["vector"], strict=True))
        return {}

    def _write(self, vectors: dict[bytes, Array]) -> None:
        if self._file:
            np.save(content := io.BytesIO(), np.array(list(vectors.items())[-_KEPT:], self._row))
            with suppress(OSError):
                write_atomically(self._file, content.getvalue())
