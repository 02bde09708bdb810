"""Skipping lessons by their ceiling gives what judging every lesson would."""

import json
import random
from pathlib import Path

from mse_ref.core.language.gates import judge
from mse_ref.core.language.keys import analyse
from mse_ref.core.matching import match


def texts(value):
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in texts(item)]
    return [value] if isinstance(value, str) and len(value) > 7 else []


def test_pruning_loses_nothing():
    files = sorted((Path(__file__).parents[1] / "language/cases").rglob("*recall*.jsonl"))
    lines = [line for file in files for line in file.read_bytes().splitlines()]
    sentences, chance, passes = list(dict.fromkeys(texts(list(map(json.loads, lines))))), random.Random(0), 0
    shelf = tuple(chance.sample(sentences, min(len(sentences), 300)))
    for query in map(analyse, chance.sample(sentences, 200)):
        judged = {at: found for at, text in enumerate(shelf) if (found := judge(query, analyse(text)))}
        passed = {at: found for at, found in judged.items() if found.gate is None}
        refusals = [(at, found) for at, found in judged.items() if found.gate]
        assert match(query, shelf) == (passed, max(refusals, key=lambda pair: pair[1].weight, default=None)), query.text
        passes += len(passed)
    assert passes > 50
