"""`conformance` under pytest-xdist.

A requirement's verdict needs every case, and remote workers share no files. So workers run shards in place of the
requirement tests, each shard travels home on its test report, and the controller merges them and reports the
requirement tests under their usual ids.
"""

import json
import os
import warnings
from collections import defaultdict
from collections.abc import Generator
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from mse_conform.report.outcomes import Kind, Outcome, outcomes
from mse_conform.report.text import printable
from mse_conform.runner.merge import merge
from mse_conform.runner.output import OWN_FOLDER
from mse_conform.runner.plan import Shard
from mse_conform.runner.trouble import Trouble
from mse_conform.settings import Settings
from mse_conform.suites import suite_for
from mse_conform.testing.job import Job, plain_failures
from mse_conform.testing.not_applicable import leave_out
from mse_conform.testing.requirements import ConformanceWarning, job_of, uninterrupted
from mse_ref.spec import Json

# xdist hands a worker at least two tests at a time.
_PARTS_PER_WORKER = 2
_PART = pytest.StashKey[str]()


def split(session: pytest.Session) -> None:
    """On a worker: put parts in the place of the selected requirement tests."""
    groups: dict[str, list[pytest.Function]] = defaultdict(list)
    others = []
    for item in session.items:
        if isinstance(item, pytest.Function) and job_of(item):
            groups[item.nodeid.removesuffix(item.name) + item.originalname].append(item)
        else:
            others.append(item)
    total = _PARTS_PER_WORKER * session.config.workerinput["workercount"]  # type: ignore[attr-defined]
    parts = [_part(name, tests, Shard(at + 1, total)) for name, tests in groups.items() for at in range(total)]
    session.items[:] = [*parts, *others]
    session.config.pluginmanager.register(_Worker())


def _part(name: str, tests: list[pytest.Function], shard: Shard) -> pytest.Function:
    first, job = tests[0], job_of(tests[0])
    assert job and first.parent

    def play() -> None:
        with plain_failures():
            report = uninterrupted(job.run(shard)).to_json()
        item.stash[_PART] = json.dumps({"name": name, "report": report, **_errand(job, tests)})

    label = f"{first.originalname}[part-{shard.number}-of-{shard.total}]"
    item = pytest.Function.from_parent(first.parent, name=label, callobj=play)
    item.own_markers += [mark for mark in first.own_markers if mark.name in ("skip", "skipif", "usefixtures")]
    return item


def _errand(job: Job, tests: list[pytest.Function]) -> Json:
    """What the controller must know to report these tests, none of which it has collected."""
    return {
        "folder": os.path.relpath(job.folder, tests[0].config.rootpath),
        "files": {name: str(file) for name, file in job.settings.report_files().named.items()},
        "subjectId": job.settings.report_files(job.suite.role).subject_id,
        "tests": [[test.callspec.params["requirement"], test.nodeid, test.location] for test in tests],
    }


class _Worker:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        report = yield
        if report.when == "call" and _PART in item.stash:
            report.mse_part = item.stash[_PART]
        return report


def gather(session: pytest.Session, waiting: dict[str, dict[int, Json]], arrived: pytest.TestReport) -> None:
    """On the controller: keep a part, and with the last one report the requirement tests."""
    part = json.loads(vars(arrived).pop("mse_part"))
    parts, shard = waiting.setdefault(part["name"], {}), part["report"]["shard"]
    parts[shard["index"]] = part["report"]
    if len(parts) < shard["count"]:
        return
    judged = _merged(session.config.rootpath / part["folder"], waiting.pop(part["name"]), part)
    session.testscollected += len(part["tests"])
    for requirement, nodeid, location in part["tests"]:
        if not leave_out(session, judged[requirement]):
            _report(session.config.hook, nodeid, tuple(location), judged[requirement], arrived)


def _merged(folder: Path, parts: dict[int, Json], errand: Json) -> dict[str, Outcome]:
    named = [(f"part {number}", report) for number, report in sorted(parts.items())]
    try:
        with chdir(folder):
            report = merge(suite_for(parts[1]["role"]), named, save_to=OWN_FOLDER)
            replace(Settings(errand["files"]).report_files(), subject_id=errand["subjectId"]).write(report)
    except (Trouble, OSError) as error:
        refusal = Outcome(Kind.ERROR, "", printable(str(error)))
        return defaultdict(lambda: refusal)
    return outcomes(report)


def _report(hook: Any, nodeid: str, location: Any, outcome: Outcome, last_part: pytest.TestReport) -> None:
    passed: Json = {"outcome": "passed", "longrepr": None}
    skipped = {"outcome": "skipped", "longrepr": (location[0], location[1] + 1, f"Skipped: {outcome.summary}")}
    failed = {"outcome": "failed", "longrepr": outcome.detail}
    known = {**skipped, "wasxfail": outcome.summary}
    ending: dict[Kind, Json] = {Kind.FAILED: failed, Kind.ERROR: failed, Kind.SKIPPED: skipped, Kind.KNOWN: known}
    hook.pytest_runtest_logstart(nodeid=nodeid, location=location)
    for when, fields in (("setup", passed), ("call", ending.get(outcome.kind, passed)), ("teardown", passed)):
        fields = {**fields, "when": when, "node": getattr(last_part, "node", None)}
        hook.pytest_runtest_logreport(report=pytest.TestReport(nodeid, location, {}, **fields))
    hook.pytest_runtest_logfinish(nodeid=nodeid, location=location)
    if outcome.kind is Kind.WARNED:
        warning = warnings.WarningMessage(outcome.detail, ConformanceWarning, location[0], location[1] + 1)
        recorded = {"warning_message": warning, "when": "runtest", "nodeid": nodeid, "location": None}
        hook.pytest_warning_recorded.call_historic(kwargs=recorded)
