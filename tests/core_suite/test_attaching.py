"""Real processes, by each way of attaching."""

import shutil
import sys
from pathlib import Path

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Status, Verdict
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

SUITE = suite_for("core")
MSE_REF = str(Path(sys.executable).with_name("mse-ref"))
# Stands for an unedited JavaScript core: it takes its time from Date alone, and knows nothing of MSE_NOW_MS.
IN_NODE = """
import { spawnSync } from 'node:child_process'
const env = { MSE_NOW_MS: String(Math.min(Date.now(), +new Date(), +new (new Date().constructor)())) }
process.exit(spawnSync(process.argv[2], { env, stdio: 'inherit' }).status)
"""
TIMED = "generations/refusal-retires-nothing"


def judged(kind, command, *only):
    return report_of(SUITE, Target(kind, tuple(command)), Options(only=only, shrink=False))


def status_of(report, name):
    return next(row.status for row in report.requirements if row.id == name)


@pytest.mark.parametrize(("kind", "command"), [("command", [MSE_REF]), ("serve", [MSE_REF, "serve"])])
def test_mse_ref_conforms_and_obeys_the_clock(kind, command):
    report = judged(kind, command, TIMED)
    assert (report.verdict, report.findings) == (Verdict.CONFORMS, ())
    assert status_of(report, "CORE-GEN-03") is Status.PASS
    assert ("exit_status" in report.capabilities) == (kind == "command")


def test_a_core_with_its_own_clock_gets_a_partial_verdict():
    report = judged("command", ["env", "-u", "MSE_NOW_MS", MSE_REF], "store/one-turn")
    assert (report.verdict, report.findings) == (Verdict.CONFORMS, ())
    assert status_of(report, "CORE-GEN-01") is Status.OUT_OF_SCOPE
    assert SUITE.narrowing["clock"] in report.left_out


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_preload_gives_a_javascript_core_the_clock(tmp_path):
    (tmp_path / "core.mjs").write_text(IN_NODE)
    report = judged("command", ["node", str(tmp_path / "core.mjs"), MSE_REF], TIMED)
    assert (report.verdict, status_of(report, "CORE-GEN-03")) == (Verdict.CONFORMS, Status.PASS)


@pytest.mark.parametrize(
    ("script", "verdict", "said"),
    [
        ("true", Verdict.UNDECIDED, "it wrote nothing"),
        ("echo ready; exec $0", Verdict.UNDECIDED, "it wrote 'ready"),
        ("""echo '{"ok": true}'""", Verdict.FAILS, "CORE-WIRE-02"),
        ("""echo '{"ok": false, "code": "invalid_input"}'; exit 1""", Verdict.FAILS, "CORE-WIRE-03"),
        ("""$0 | grep -v '"ok":false'""", Verdict.FAILS, "CORE-WIRE-01"),
        ("$0; exit 0", Verdict.CONFORMS, "CORE-WIRE-08"),
    ],
)
def test_a_command_that_misbehaves(script, verdict, said):
    report = judged("command", ["sh", "-c", script, MSE_REF], "store/one-turn")
    assert report.verdict is verdict
    assert said in " ".join([*report.errors, *(finding.requirement for finding in report.findings)])


@pytest.mark.slow
def test_the_reference_conforms_and_reaches_all_that_a_core_can():
    report = report_of(SUITE, Target("reference"), Options())
    assert (report.verdict, report.findings, report.left_out) == (Verdict.CONFORMS, (), ())
    assert [row.id for row in report.requirements if row.status is Status.NOT_EXERCISED] == []
    assert all(row["reached"] for machine in report.coverage["machines"].values() for row in machine["transitions"])
    unreached = {code for codes in report.coverage["codes"].values() for code, hit in codes.items() if not hit}
    of_adapters = {"state_busy", "runtime_unavailable", "timeout", "transport_error", "ETIMEDOUT", "EAGAIN", "EBUSY"}
    of_adapters |= {"invalid_runtime_response", "internal_task", "store_failure"}
    assert unreached == of_adapters | {"spec_mismatch", "internal_error"}
