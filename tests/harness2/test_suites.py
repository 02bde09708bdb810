"""The four suites on the reference, on the examples and on their mutants."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mse_conform.attach.target import Target
from mse_conform.data import EXAMPLES
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for
from mse_ref.spec import strict_yaml
from mse_ref.spec.errors import InputError
from tests.faults import every_mutant

ROLES = ["task-adapter", "memory-port", "source", "experiment-runner"]
SLOW_RUNNER = [*ROLES[:3], pytest.param(ROLES[3], marks=pytest.mark.slow)]


def assert_conforms(role, target, **options):
    report = report_of(suite_for(role), target, Options("quick", shrink=False, **options))
    assert (report.verdict, report.errors, report.findings) == ("conforms", (), ())


def test_the_reference_runner_conforms_on_receipts_and_in_its_lab():
    assert_conforms("experiment-runner", Target("reference"), only=("clean/*", "receipts/*", "lab/*"))


@pytest.mark.parametrize("role", SLOW_RUNNER)
def test_the_reference_conforms(role):
    assert_conforms(role, Target("reference"))


@pytest.mark.parametrize("role", ROLES)
def test_every_observable_requirement_has_a_check(role):
    suite = suite_for(role)
    assert {name for name, _ in suite.checks} == {row.id for row in suite.requirements.values() if not row.unobservable}


@pytest.mark.slow
@pytest.mark.parametrize("role", ["task-adapter", "source", "experiment-runner"])
def test_the_python_example_conforms(role):
    """The manual's test runs the other examples."""
    example = EXAMPLES / "harness2" / f"{role.replace('-', '_')}.py"
    only = ("clean/*", "lab/*") if role == "experiment-runner" else ()
    assert_conforms(role, Target("python", (f"{example}:Subject",)), only=only)


@pytest.mark.slow
def test_the_javascript_memory_port_conforms():
    assert_conforms("memory-port", Target("node", (str(EXAMPLES / "harness2" / "memory_port.mjs"),)))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_a_runner_may_refuse_a_job_whose_recall_failed():
    runner = Target("node", (str(EXAMPLES / "harness2" / "experiment_runner.mjs"),))
    report = report_of(suite_for("experiment-runner"), runner, Options(only=("replay/recall-failed",), shrink=False))
    assert report.verdict == "conforms"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("role", "case", "names"),
    [
        ("task-adapter", "gate/unknown-baseline", "beats-an-unmeasured-baseline"),
        ("task-adapter", "gate/one-metric-unknown", "guards-the-wrong-metric"),
        ("task-adapter", "trials/cancellation", "calls-half-a-trial-a-success skips-cleanup-when-cancelled"),
        ("task-adapter", "trials/cancellation", "admits-skipping-cleanup looks-before-each-step asynchronous"),
        ("task-adapter", "trials/binding", "never-cleans-up installs-the-candidate"),
        ("task-adapter", "trials/isolation", "shares-one-log"),
        ("memory-port", "runs/many-runs", "knows-only-recent-runs"),
        ("memory-port", "runs/same-lesson-again", "drops-a-known-lesson"),
        ("memory-port", "runs/every-kind", "stores-sixteen-references"),
        ("memory-port", "runs/two-sessions", "serves-one-session"),
        ("source", "reads/engine-thinks-again", "unknown-is-running keeps-the-first-verdict"),
        ("experiment-runner", "receipts/cleanup-unconfirmed", "searches-for-settled"),
        ("experiment-runner", "jobs/refused", "swallows-validate"),
    ],
)
def test_a_subtle_mutant_gets_its_status_from_the_case_made_for_it(role, case, names):
    mutants = {mutant.name: mutant for mutant in every_mutant(role)}
    for mutant in (mutants[name] for name in names.split()):
        report = report_of(suite_for(role), mutant.target, Options("quick", only=(case,), shrink=False))
        statuses = {finding.requirement: finding.status for finding in report.findings}
        assert report.errors == ()
        assert statuses == {} if mutant.expects == "pass" else statuses[mutant.requirement] == mutant.expects


@pytest.mark.slow
def test_generated_fixtures_pass_the_example_and_fail_a_broken_source(tmp_path):
    def kit(*arguments):
        return subprocess.run([Path(sys.executable).parent / "mse-conform", *arguments], cwd=tmp_path).returncode

    example = (EXAMPLES / "harness2" / "source.py").read_text()
    (tmp_path / "sound.py").write_text(example)
    (tmp_path / "broken.py").write_text(example.replace("session_id != self.session_id", "False"))
    assert kit("fixtures", "generate", "--out", "set", "--role", "source") == 0
    assert kit("fixtures", "check", "set", "--python", "sound.py:Subject") == 0
    assert kit("fixtures", "check", "set", "--python", "broken.py:Subject", "--fail-fast") == 1


def test_a_bare_nan_in_a_json_sample_is_not_read_as_text(tmp_path):
    (sample := tmp_path / "job.json").write_text('{\n"train": NaN}')
    with pytest.raises(InputError, match=r"job\.json:2: NaN is not a JSON value"):
        strict_yaml.read(sample)
