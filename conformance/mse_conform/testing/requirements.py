"""One test for each requirement. They share a single run of the one runner."""

import os
import warnings
from collections.abc import Callable
from typing import Any

import pytest

from mse_conform.report.outcomes import WHOLE_RUN, Kind, Outcome, outcomes
from mse_conform.runner.report import Report
from mse_conform.runner.run import INTERRUPTED
from mse_conform.testing.job import Job, job_for, plain_failures
from mse_conform.testing.place import calling_line


class ConformanceWarning(UserWarning):
    """A SHOULD is broken."""


def conformance(
    role: str | None = None, *, fixtures: str | os.PathLike[str] | None = None, **options: Any
) -> Callable[..., None]:
    """Assign this to a name that starts with `test_`. `options` are the keys of the settings file.

    With `fixtures`, the cases of that folder are played instead of the kit's own.
    """
    file, line = calling_line()
    with plain_failures():
        job = job_for(file, line, {"role": role, **options}, fixtures)
    job = job.with_own_reports(f"{os.path.relpath(file, job.folder)}:{line} {job.suite.role} {job.settings.target}")
    judged: dict[str, Outcome] = {}

    @pytest.mark.parametrize("requirement", [*job.suite.requirements, WHOLE_RUN])
    def test(requirement: str) -> None:
        if not judged:
            with plain_failures():
                judged.update(outcomes(uninterrupted(job.run())))
        _end_as(judged[requirement])

    vars(test).update(mse_job=job, mse_judged=judged)
    # Otherwise pytest would place every result in this file.
    test.__code__ = test.__code__.replace(co_filename=str(file), co_firstlineno=line)
    return test


def job_of(item: pytest.Item) -> Job | None:
    return getattr(getattr(item, "function", None), "mse_job", None)


def uninterrupted(report: Report) -> Report:
    """The runner turns Ctrl-C into a report, and pytest should stop all the same."""
    if INTERRUPTED in report.errors:
        raise KeyboardInterrupt
    return report


def _end_as(outcome: Outcome) -> None:
    __tracebackhide__ = True
    if outcome.kind in (Kind.FAILED, Kind.ERROR):
        pytest.fail(outcome.detail, pytrace=False)
    if outcome.kind is Kind.KNOWN:
        pytest.xfail(outcome.summary)
    if outcome.kind is Kind.SKIPPED:
        raise pytest.skip.Exception(outcome.summary, _use_item_location=True)
    if outcome.kind is Kind.WARNED:
        warnings.warn(outcome.detail, ConformanceWarning, stacklevel=1)
