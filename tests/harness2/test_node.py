"""ES modules as their authors write them, attached with no driver."""

import json
import shutil

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for
from mse_ref.harness2 import ledger_job

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

ADAPTER = """
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { artifactHash } from '@jcs130/dsh-harness2/runtime';
const adapter = {
  id: 'ledger', version: '1', isolated: true,
  validate() {},
  async execute({ trialId, candidate, fixture }, signal) {
    console.log('a log line is no frame');
    const metrics = { error: 1 };
    WORK;
    return { trialId, candidateHash: artifactHash(candidate), caseId: fixture.id, environmentId: fixture.environmentId,
             cleanup: 'settled', outcome: 'success', metrics };
  },
  compare: () => ({ eligible: false, reason: 'never' }),
};
"""
PLUGIN = """
export const inject = ['harness2'];
export function apply(ctx) { const off = ctx.harness2.registerAdapter(adapter); %s }
"""


@pytest.fixture
def judge(tmp_path):
    def run(ending="export default adapter", work="", case="trials/binding", export=""):
        (tmp_path / "subject.mjs").write_text(ADAPTER.replace("WORK", work) + ending)
        (tmp_path / "job.json").write_text(json.dumps(ledger_job()))
        target = Target("node", (f"{tmp_path}/subject.mjs{export}",), sample=str(tmp_path / "job.json"))
        return report_of(suite_for("task-adapter"), target, Options(only=(case,), shrink=False))

    return run


def found(report):
    assert report.errors == ()
    return [finding.requirement for finding in report.findings]


@pytest.mark.parametrize(
    "ending",
    [
        "export { adapter }; export const helper = () => 1",
        "export default async ({ directory }) => directory && adapter",
        "export class Mine { constructor() { return adapter } execute() {} }",
        "export const { id, version, isolated, validate, execute, compare } = adapter",
        PLUGIN % "ctx.effect(() => off)",
        PLUGIN.replace("export function apply", "export default function") % "ctx.effect(() => off)",
        "export default class { static inject = ['harness2'];"
        " constructor(ctx) { ctx.effect(() => ctx.harness2.registerAdapter(adapter)) } }",
    ],
)
def test_each_way_of_exporting_is_found(judge, ending):
    report = judge(ending)
    assert (report.verdict, found(report)) == ("conforms", [])


def test_a_plugin_that_keeps_its_registration_is_warned(judge):
    assert found(judge(PLUGIN % "")) == ["H2-TASK-06"]


@pytest.mark.parametrize("value", ["NaN", "undefined", "1n"])
def test_a_metric_that_json_would_hide_is_seen(judge, value):
    assert found(judge(work=f"metrics.odd = {value}")) == ["H2-RECEIPT-04"]


@pytest.mark.parametrize(("options", "broken"), [("{ signal }", False), ("{}", True)])
def test_timers_are_virtual_and_can_be_cancelled(judge, options, broken):
    report = judge(work=f"signal.throwIfAborted(); await sleep(4000, null, {options})", case="trials/cancellation")
    assert ("H2-TRIAL-02" in found(report)) is broken


def test_a_process_that_outlives_its_receipt_is_warned(judge):
    assert found(judge(work="execFile('true')")) == ["H2-TRIAL-05"]


def test_a_child_process_ends_before_its_virtual_timeout(judge):
    report = judge(work="await promisify(execFile)('sleep', ['0.05'], { signal: AbortSignal.timeout(4000) })")
    assert (report.verdict, found(report)) == ("conforms", [])


@pytest.mark.parametrize(
    ("ending", "export", "message"),
    [
        ("export const a = adapter, b = adapter", "", "name one as FILE:EXPORT: a, b"),
        ("export default adapter", ":absent", "has no export absent"),
        ("export default {", "", "SyntaxError"),
        ("export function apply() {}", "", "registered no adapter"),
        ("export default (folder) => folder.trim()", "", "the one argument {directory, llm}"),
    ],
)
def test_a_subject_that_cannot_be_had_is_not_judged(judge, ending, export, message):
    report = judge(ending, export=export)
    assert report.verdict.exit_code == 2
    assert message in report.errors[0]


def test_a_source_that_waits_for_a_process_is_warned(tmp_path):
    (tmp_path / "source.mjs").write_text("""
        import { execFileSync } from 'node:child_process';
        export default ({ monitor }) => ({ id: 'a', snapshot: () => execFileSync('true') && monitor.snapshot() && [] });
    """)
    options = Options(only=("reads/own-session",), shrink=False)
    report = report_of(suite_for("source"), Target("node", (str(tmp_path / "source.mjs"),)), options)
    assert found(report) == ["H2-SOURCE-05"]
