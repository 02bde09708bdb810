"""Sound subjects that are built otherwise than the reference, and their unsound twins."""

import json
import shutil

import pytest

from mse_conform.attach.target import Target
from mse_conform.data import EXAMPLES
from mse_conform.runner.case import Case
from mse_conform.runner.checks import checks_in
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for
from mse_conform.suites.harness2.experiment_runner.jobs import job_with
from mse_conform.suites.harness2.reading import limit, size_of
from mse_conform.suites.harness2.source.model import OUTDATED

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

SOURCE = """
class Subject:
    id = "mine"

    def __init__(self, session_id, monitor):
        self.own, self.monitor = session_id, monitor

    async def snapshot(self, session_id):
        if session_id != self.own:
            return []
        seen = self.monitor.snapshot()
        DEMAND
        return [{name: job[name] for name in ("id", "status", "phase", "updatedAt")} for job in seen["jobs"]]
"""
LAB = """
export function createLab({ config }) {
  return {
    registerAdapter: () => () => {},
    run(jobId, sessionId) {
      if (!config.jobs.some((job) => job.id === jobId && job.sessionId === sessionId)) throw new Error('no such job');
      return 'found';
    },
    snapshot: () => ({ schema: 's', sampledAt: 1, enabled: true, scope: 's', jobs: config.jobs.map(unknown) }),
  };
}
const unknown = ({ id, adapter }) => ({ id, adapter, status: 'unknown', phase: 'settled', result: null });
export const createMonitor = () => ({ snapshot() {} });
export default class { run() {} }
"""


@pytest.fixture
def judge(tmp_path):
    def run(role, code, *only, kind="python", sample=None):
        file = tmp_path / ("subject.py" if kind == "python" else "subject.mjs")
        file.write_text(code)
        (tmp_path / "sample.json").write_text(json.dumps(sample))
        name = f"{file}:Subject" if kind == "python" else str(file)
        target = Target(kind, (name,), sample=sample and str(tmp_path / "sample.json"))
        return report_of(suite_for(role), target, Options(only=only, shrink=False))

    return run


def play(tmp_path, code, *steps):
    (tmp_path / "subject.mjs").write_text(code)
    suite = suite_for("experiment-runner")
    subject = suite.attachers["node"](suite, Target("node", (str(tmp_path / "subject.mjs"),)))
    try:
        subject.greet()
        trace = subject.play(Case("mine", steps))
    finally:
        subject.close()
    view = suite.view(trace)
    broken = {name for name, check in checks_in(suite.checks_module) if not all(each.held for each in check(view))}
    return trace, broken


def found(report):
    assert report.errors == ()
    return sorted({finding.requirement for finding in report.findings})


def test_a_python_source_may_be_async(judge):
    assert found(judge("source", SOURCE.replace("DEMAND", ""), "reads/own-session")) == []


@needs_node
def test_a_javascript_source_may_be_async(judge):
    code = (EXAMPLES / "harness2/source.mjs").read_text().replace("snapshot(requested", "async snapshot(requested")
    assert "async" in code
    assert found(judge("source", code, "reads/own-session", kind="node")) == []


def test_a_source_that_wants_another_engine_is_judged_once_the_sample_gives_it(judge):
    code = SOURCE.replace("DEMAND", "assert seen['schema'] == 'mine/v2'")
    report = judge("source", code, "reads/own-session")
    assert report.verdict.exit_code == 2
    assert "the sample's `engine`" in report.errors[0]
    assert found(judge("source", code, "reads/own-session", sample={"engine": {"schema": "mine/v2"}})) == []


def test_a_source_that_trips_over_a_job_fails(judge):
    code = SOURCE.replace("DEMAND", "[job['result']['eligible'] for job in seen['jobs']]")
    assert found(judge("source", code, "reads/own-session")) == ["H2-SOURCE-02"]


@pytest.mark.parametrize(("gate", "broken"), [("NullWouldBeZero", "H2-GATE-04"), ("NullIsZero", "H2-GATE-03")])
def test_a_gate_fails_only_for_a_null_that_execute_gives(judge, gate, broken):
    code = f"from tests.faults.task_adapter.gate import {gate} as Subject"
    assert found(judge("task-adapter", code, "gate/one-metric-unknown")) == [broken]


@needs_node
def test_a_runner_that_lacks_its_worker_is_not_judged(tmp_path):
    with pytest.raises(Trouble, match="needs a `worker`"):
        play(tmp_path, "export default ({ worker }) => ({ run: () => worker.start() })", {"do": "run"})


@needs_node
def test_a_lab_that_takes_a_config_gets_the_job_first_and_may_not_know_it(tmp_path):
    look = {"do": "look", "via": "lab"}
    assert play(tmp_path, LAB, {"do": "lab"}, look)[1] == set()
    trace, _ = play(tmp_path, LAB, {"do": "lab"}, {"do": "run", "via": "lab"})
    assert trace.named("lab.run")[0].result == "found"


@needs_node
@pytest.mark.parametrize(("trials", "broken"), [(1, False), (2, True)])
def test_validate_and_its_trial_are_one_step_to_a_cancellation(tmp_path, trials, broken):
    code = f"""export default ({{ adapter }}) => ({{ async run(job, signal) {{
        adapter.validate(job.baseline);
        for (const trialId of ['a', 'b'].slice(0, {trials})) {{
          await adapter.execute({{ trialId, candidate: job.baseline, fixture: job.train }}, signal);
        }}
    }} }})"""
    step = {"do": "run", "faults": [{"port": "validate", "does": "cancel"}]}
    assert ("H2-BUDGET-04" in play(tmp_path, code, step)[1]) is broken


@needs_node
def test_a_runner_may_count_recalled_lessons_in_a_jobs_size(tmp_path):
    code = (
        """export default ({ memory }) => ({ async run(job) { await memory.recall(job); throw new Error('large') } })"""
    )
    room = limit("job_bytes_max") - size_of(job_with({"padding": ""}))
    for size, broken in ((room, False), (room - 1000, True)):
        assert ("H2-RUN-04" in play(tmp_path, code, {"do": "run", "job": {"padding": "x" * size}})[1]) is broken


def test_a_source_that_reads_its_engine_once_gets_one_finding(judge):
    code = SOURCE.replace("DEMAND", "seen = vars(self).setdefault('first', seen)")
    assert [finding.cause for finding in judge("source", code, "reads/engine-*").findings] == [OUTDATED]


@pytest.mark.slow
def test_a_missing_method_is_one_finding(judge):
    report = judge("memory-port", "class Subject:\n    def recall(self, query, signal): return []", "H2-MEMORY-0[13]")
    assert [finding.cause for finding in report.findings] == ["there is no remember method"]
