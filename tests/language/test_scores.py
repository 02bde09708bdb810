"""The labelled cases, scored as `score.py` scores them."""

import json
import runpy
from pathlib import Path

import pytest

from mse_ref.core.language.safety import is_safe

HERE = Path(__file__).parent
score = runpy.run_path(str(HERE / "score.py"))
TARGETS = {"capture": (0.92, 0.85), "recall": (0.95, 0.45)}
# Just under what the tuned cases score, so that a change which loses a kind of sentence is noticed.
FLOORS = {"capture": (0.97, 0.93), "recall": (0.96, 0.88)}


def assert_reaches(results, least):
    precision, found = score["figures"](results)
    assert precision >= least[0]
    assert found >= least[1]


@pytest.mark.slow
@pytest.mark.parametrize("job", FLOORS)
def test_the_tuned_cases_keep_their_scores(job):
    assert_reaches(score["outcomes"](HERE.glob(f"cases/{job}-*.jsonl")), FLOORS[job])


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("job", TARGETS)
@pytest.mark.parametrize("folder", ["held-out", "independent"])
def test_the_unseen_cases_reach_the_targets(folder, job, language):
    results = score["outcomes"]([HERE / folder / f"{job}.jsonl"])
    assert_reaches([result for result in results if result.case["lang"] == language], TARGETS[job])


def test_every_lesson_of_a_recall_case_could_be_stored():
    lines = [line for file in HERE.glob("*/recall*.jsonl") for line in file.read_text("utf-8").splitlines()]
    assert lines
    assert [lesson for line in lines if not is_safe(lesson := json.loads(line)["lesson"])] == []
