"""Recall by meaning. The samples are model-labelled: each line is a rule, and tasks that need it."""

import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from mse_ref import InputError, Memory
from mse_ref.semantic import EmbeddingMatcher
from tests.memory.support import say

PUSH, CRATES = "Never force push to a shared branch", "Stack the crates by size"
needs_the_extra = pytest.mark.skipif(not find_spec("safetensors"), reason="needs the extra `semantic`")


@pytest.fixture(scope="module")
def matcher():
    return EmbeddingMatcher()


def test_a_missing_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "mse_ref.semantic.encoder", raising=False)
    monkeypatch.setitem(sys.modules, "ml_dtypes", None)
    with pytest.raises(ImportError, match=r"mse-conform\[semantic\]"):
        EmbeddingMatcher()


@pytest.mark.slow
@needs_the_extra
def test_a_missing_or_damaged_model_says_what_it_needs(tmp_path):
    with pytest.raises(InputError, match="hf download"):
        EmbeddingMatcher(tmp_path / "missing")
    with pytest.raises(InputError, match=r"needs config\.json"):
        EmbeddingMatcher(tmp_path)
    (tmp_path / "1_Pooling").mkdir()
    for name in ("config.json", "1_Pooling/config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_text("{")
    with pytest.raises(InputError, match="cannot be loaded"):
        EmbeddingMatcher(tmp_path)


@pytest.mark.slow
@needs_the_extra
@pytest.mark.parametrize("sample", ["coding", "office"])
def test_it_recalls_far_more_than_the_words_do(matcher, sample):
    text = (Path(__file__).parent / "samples" / f"{sample}.txt").read_text("utf-8")
    *lines, (_, *unrelated) = ([part.strip() for part in line.split("|")] for line in text.splitlines())
    memory = Memory(matcher=matcher, port_timeout=120)
    needs = [(task, memory.add(rule).id) for rule, *tasks in lines for task in tasks]
    assert sum(rule in say(memory, task).rule_ids for task, rule in needs) >= 0.4 * len(needs)
    assert sum(bool(say(memory, prompt).context) for prompt in unrelated) <= 2


@pytest.mark.slow
@needs_the_extra
def test_vectors_are_cached_until_a_rule_is_forgotten(matcher, tmp_path, monkeypatch):
    import numpy as np

    def cached():
        return [len(np.load(file)) for file in tmp_path.glob("mse-vectors-*")]

    memory = Memory(tmp_path, matcher=matcher, port_timeout=120)
    push, crates = memory.add(PUSH), memory.add(CRATES)
    assert (say(memory, "push my changes").rule_ids, cached()) == ((push.id,), [2])
    memory.forget(crates.id)
    assert cached() == []
    assert (say(memory, "push my changes \ud83d").rule_ids, cached()) == ((push.id,), [1])
    encoded, tokens = [], matcher.encoder.tokens
    monkeypatch.setattr(matcher.encoder, "tokens", lambda text: encoded.append(text) or tokens(text))
    assert say(Memory(tmp_path, matcher=matcher), "push my changes").context
    assert PUSH not in encoded
    next(tmp_path.glob("mse-vectors-*")).write_bytes(b"\x93NUMPY damaged")
    assert (say(Memory(tmp_path, matcher=matcher), "push my changes").rule_ids, cached()) == ((push.id,), [1])
