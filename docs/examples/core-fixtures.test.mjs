// Holds a one-shot core to the recorded conversations and state folders. It needs Node 20 and nothing else.
// usage: CORE="node cli.mjs" [FIXTURES=DIR] node --test core-fixtures.test.mjs
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

const folder = process.env.FIXTURES ?? 'fixtures';
const [program, ...args] = (process.env.CORE ?? 'mse-ref').split(' ');
const read = (path) => readFileSync(join(folder, path), 'utf8');
const listed = (wanted) => JSON.parse(read('manifest.json')).files.filter(({ kind, roles }) => kind === wanted && roles.includes('core'));
const LIBRARY_CALLS = ['applyMethod', 'guardedAction', 'runEvaluation'];

function ask(text, now) {
  const { stdout, error } = spawnSync(program, args, { input: text, env: { ...process.env, MSE_NOW_MS: now }, timeout: 60_000 });
  assert.ifError(error);
  return stdout.toString();
}

function scratch(t) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'core-')));
  t.after(() => rmSync(home, { recursive: true }));
  return home;
}

function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

for (const { path } of listed('conversation')) {
  const skip = JSON.parse(read(path)).exchanges.some(({ method }) => LIBRARY_CALLS.includes(method)) && 'it makes library calls';
  test(path, { skip }, (t) => {
    const home = scratch(t);
    const { setup, ids, exchanges } = JSON.parse(read(path).replaceAll('$HOME', home));
    const ours = new Map();
    const mapped = (value) => [...ours].reduce((text, [recorded, drawn]) => text.replaceAll(recorded, drawn), JSON.stringify(value));
    const pair = (recorded, drawn) => {
      if (ids.includes(recorded) && !ours.has(recorded)) ours.set(recorded, drawn);
      if (recorded && typeof recorded === 'object') for (const key in recorded) pair(recorded[key], drawn?.[key]);
    };
    if (setup.stateRoot === 'belowAFile') write(home, { state: '' });
    for (const { kind, at, method, params, result } of exchanges) {
      if (method === 'files') write(join(home, 'state'), params.files);
      if (method === 'lock') write(join(home, 'state'), { 'lessons-v1.lock': JSON.stringify({ pid: process.pid, token: 'test' }) });
      if (kind !== 'event' || method === 'start') continue;
      const reply = JSON.parse(ask(method === 'raw' ? params.text : mapped({ op: method, ...params }), at));
      pair(result, reply);
      assert.deepEqual(reply, JSON.parse(mapped(result)), `the reply to ${method}`);
    }
  });
}

for (const { path } of listed('state')) {
  test(path, (t) => {
    const { config, now, status } = JSON.parse(read(path));
    const stateRoot = scratch(t);
    cpSync(join(folder, path.replace(/\.json$/, '')), stateRoot, { recursive: true });
    assert.deepEqual(JSON.parse(ask(JSON.stringify({ config: { ...config, stateRoot }, op: 'status', input: {} }), now)), status);
  });
}
