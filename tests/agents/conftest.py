import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for


@pytest.fixture
def judge():
    """The report on an agent's function, from the cases that the globs name."""

    def run(function, *only, tools=("look_up",)):
        target = Target("agent", (str(function),), tools=tools)
        return report_of(suite_for("adapter"), target, Options(only=only, shrink=False))

    return run
