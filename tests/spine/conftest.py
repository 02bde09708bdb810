import importlib
from pathlib import Path

import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of

TOY = Path(__file__).parent / "toy"


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.syspath_prepend(TOY)
    monkeypatch.setattr(data, "SCENARIOS", TOY / "scenarios")
    return importlib.import_module("toy_role").SUITE


@pytest.fixture
def judge(toy):
    """Judge a class of toy_subjects, or any target."""

    def run(subject, **options):
        target = Target("python", (f"{TOY}/toy_subjects.py:{subject}",)) if isinstance(subject, str) else subject
        return report_of(toy, target, Options(**options))

    return run
