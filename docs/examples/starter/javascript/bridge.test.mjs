// One test for each requirement. The subject and the options are in mse-conform.yaml.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const cwd = fileURLToPath(new URL('.', import.meta.url));
const file = `${cwd}.mse-conform/report.json`;
rmSync(file, { force: true });
const run = spawnSync('mse-conform', ['run', '--json', file], { cwd, encoding: 'utf8' });
assert.ok(!run.error, 'mse-conform is not on PATH: pip install -r requirements-conform.txt');
assert.ok(existsSync(file), run.stderr);
const report = JSON.parse(readFileSync(file, 'utf8'));
const findings = report.findings.flatMap((top) => [top, ...top.also]);

for (const { id, title, status, reason, known } of report.requirements) {
  const skip = known ? `known: ${reason}` : !['pass', 'fail'].includes(status) && `${status}: ${reason}`;
  test(`${id} ${title}`, { skip }, () => {
    const finding = findings.find(({ requirement }) => requirement === id);
    assert.ok(!finding, `${finding?.message}\nFix: ${finding?.fix}\nReplay: ${finding?.replay}`);
  });
}

test('the run as a whole conforms', () => assert.ok(run.status === 0, run.stdout));
