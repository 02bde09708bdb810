// Regression tests that need Node 20 and a folder of fixtures: no Python, no kit and no package.
// Copy this file beside your bridge. FIXTURES and BRIDGE name other places.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

const folder = process.env.FIXTURES ?? 'fixtures';
const { Bridge } = await import(pathToFileURL(process.env.BRIDGE ?? 'bridge.mjs'));
const read = (path) => JSON.parse(readFileSync(join(folder, path), 'utf8'));
const list = (path) => (existsSync(join(folder, path)) ? readdirSync(join(folder, path)).map((name) => `${path}/${name}`) : []);

const METHODS = {
  'turn.start': 'startTurn',
  'request.start': 'startRequest',
  'request.end': 'endRequest',
  'turn.end': 'endTurn',
  'session.end': 'endSession',
};
// A conversation shows one right way. These are the ones in which this bridge should do just as the reference did.
const generated = read('manifest.json').files.map(({ path }) => path);
const conversations = [
  ...generated.filter((path) => /^conversations\/adapter\/(adoption|origin)\./.test(path)),
  ...list('added').filter((path) => path.endsWith('.conversation.json')),
];
assert.ok(conversations.length, `${folder} has no adapter conversations`);

for (const path of conversations) {
  test(path, async () => {
    const { exchanges } = read(path);
    const recorded = exchanges.filter(({ method }) => /^core\.(prepare|accept|cancel|complete)$/.test(method));
    const made = [];
    const bridge = new Bridge(async (op, input) => {
      made.push([`core.${op}`, JSON.parse(JSON.stringify(input))]);
      return recorded[made.length - 1]?.result;
    });
    for (const { method, params, result } of exchanges.filter(({ method }) => method in METHODS)) {
      const answer = await bridge[METHODS[method]](params);
      assert.equal(answer?.context ?? null, result?.context ?? null, `the context of ${method}`);
    }
    assert.deepEqual(made, recorded.map(({ method, params }) => [method, params]));
  });
}

test('hash vectors', () => {
  for (const { form, value, sha256 } of read('vectors/mse.json').vectors) {
    const text = form === 'json' ? JSON.stringify(value) : value;
    assert.equal(createHash('sha256').update(text).digest('hex'), sha256, text);
  }
});
