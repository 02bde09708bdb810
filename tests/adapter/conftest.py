import shutil
import textwrap

import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for


@pytest.fixture
def plugin(tmp_path):
    """Makes a plugin folder from source, or from the example with source added to it."""

    def make(source, *, on_example=False, timeout=20):
        folder = tmp_path / "my-plugin"
        if on_example:
            shutil.copytree(data.EXAMPLES / "hermes_plugin", folder, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            folder.mkdir()
            (folder / "plugin.yaml").write_text("name: my-plugin\nversion: 1.0.0\n")
        with (folder / "__init__.py").open("a", encoding="utf-8") as file:
            file.write(textwrap.dedent(source))
        return Target("hermes", (str(folder),), timeout=timeout)

    return make


@pytest.fixture
def judge():
    def run(target, *steps, **options):
        cases = (Case("case", tuple(steps)),) if steps else None
        return report_of(suite_for("adapter"), target, Options(cases=cases, **{"profile": "quick", **options}))

    return run
