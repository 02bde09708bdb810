"""One `conformance(...)` line: a role, a subject and options, resolved against the project's settings."""

import json
import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pytest

from mse_conform.report.files import ReportFiles
from mse_conform.report.text import printable
from mse_conform.request import options_for, subject_of
from mse_conform.runner.plan import Shard
from mse_conform.runner.report import Report
from mse_conform.runner.run import report_of
from mse_conform.runner.suite import Suite
from mse_conform.runner.trouble import Trouble
from mse_conform.settings import Settings, find_settings, settings_from
from mse_conform.suites import suite_for
from mse_conform.testing.place import project_of
from mse_ref.spec import InputError
from mse_ref.spec.strict_yaml import Document


@dataclass(frozen=True)
class Job:
    suite: Suite
    settings: Settings
    folder: Path
    """What relative paths start from."""
    fixtures: str | os.PathLike[str] | None = None

    def run(self, shard: Shard | None = None) -> Report:
        with chdir(self.folder):
            options = options_for(self.suite, self.settings, shard)
            if self.fixtures:
                from mse_conform.fixtures.folder import FixtureFolder

                options = replace(options, cases=FixtureFolder(Path(self.fixtures)).cases(self.suite))
            if shard:  # xdist has already given each core a worker.
                return report_of(self.suite, subject_of(self.settings), replace(options, jobs=1, save_to=None))
            report = report_of(self.suite, subject_of(self.settings), options)
            ReportFiles(**self.report_files).write(report)
            return report

    @property
    def report_files(self) -> dict[str, Path | None]:
        return {name: self.settings.path(name) for name in ("json", "junit", "markdown", "html")}


def job_for(test_file: Path, line: int, given: dict[str, Any], fixtures: str | os.PathLike[str] | None = None) -> Job:
    """`given` outranks the settings of the test's project, and is checked as they are."""
    named = {key.replace("_", "-"): value for key, value in given.items() if value is not None}
    own = settings_from(Document(str(test_file), json.loads(json.dumps(named, default=os.fspath)), {(): line}))
    folder = project_of(test_file)
    standing = find_settings(folder) or Settings()
    if (role := standing.get("role", own.get("role"))) is None:
        raise InputError(test_file, line, "name a role, here or in mse-conform.yaml")
    settings = standing.narrowed(role, own.target)
    if fixtures:  # The settings' baseline and selection speak of the kit's own cases.
        settings = settings.without("baseline", "only")
    return Job(suite_for(role), replace(settings, values={**settings.values, **own.values}), folder, fixtures)


@contextmanager
def plain_failures() -> Iterator[None]:
    """A user's mistake fails with its message, and without the kit's traceback."""
    try:
        yield
    except (Trouble, InputError) as error:
        raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
