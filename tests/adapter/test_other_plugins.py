"""Conforming Hermes plugins that were written without sight of the checks. A finding here is a false alarm."""

from pathlib import Path

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.report import Verdict

HERE = Path(__file__).parent


@pytest.mark.parametrize("profile", ["quick", pytest.param("default", marks=pytest.mark.slow)])
def test_the_second_plugin_conforms(judge, profile):
    report = judge(Target("hermes", (str(HERE / "second_plugin"),)), profile=profile)
    assert [(finding.requirement, finding.message) for finding in report.findings] == []
    assert report.verdict is Verdict.CONFORMS
