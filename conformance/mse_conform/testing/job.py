"""One `conformance(...)` line: a role, a subject and options, resolved against the project's settings."""

import json
import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pytest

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

_report_owners: dict[Path, str] = {}


@dataclass(frozen=True)
class Job:
    suite: Suite
    settings: Settings
    folder: Path
    """What relative paths start from."""
    fixtures: str | os.PathLike[str] | None = None

    def run(self, shard: Shard | None = None) -> Report:
        with chdir(self.folder):
            files = self.settings.report_files(self.suite.role)
            files.claim([*self.settings.inputs, *([Path(self.fixtures)] if self.fixtures else [])])
            options = options_for(self.suite, self.settings, shard)
            if self.fixtures:
                from mse_conform.fixtures.folder import FixtureFolder

                options = replace(options, cases=FixtureFolder(Path(self.fixtures)).cases(self.suite))
            if shard:  # xdist has already given each core a worker.
                return report_of(self.suite, subject_of(self.settings), replace(options, jobs=1, save_to=None))
            report = report_of(self.suite, subject_of(self.settings), options)
            files.write(report)
            return report

    def with_own_reports(self, caller: str) -> "Job":
        """The first caller to name a file has it, and each later one gets another beside it."""
        files = {name: (self.folder / file).resolve() for name, file in self.settings.report_files().named.items()}
        taken = [name for name, file in files.items() if _report_owners.setdefault(file, caller) != caller]
        return replace(self, settings=self.settings.apart(caller, *taken))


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
