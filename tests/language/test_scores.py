"""The labelled cases, scored as `score.py` scores them."""

import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent
score = runpy.run_path(str(HERE / "score.py"))
TARGETS = {"capture": (0.92, 0.85), "recall": (0.95, 0.45)}
# Just under what the tuned cases score, so that a change which loses a kind of sentence is noticed.
FLOORS = {"capture": (0.98, 0.97), "recall": (0.96, 0.88)}


def assert_reaches(results, least):
    precision, found = score["figures"](results)
    assert precision >= least[0]
    assert found >= least[1]


@pytest.mark.parametrize("job", FLOORS)
def test_the_tuned_cases_keep_their_scores(job):
    assert_reaches(score["outcomes"](HERE.glob(f"cases/{job}-*.jsonl")), FLOORS[job])


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("job", TARGETS)
def test_the_held_out_cases_reach_the_targets(job, language):
    results = score["outcomes"]([HERE / "held-out" / f"{job}.jsonl"])
    assert_reaches([result for result in results if result.case["lang"] == language], TARGETS[job])
