// Puts the bridge in front of the kit: JSON Lines on standard input and output, and the kit's clock for the real one.
// The bridge must do no I/O of its own here, since the kit is told that it is idle once its promises have settled.
import { createInterface } from 'node:readline';

// Each capability brings more events and more requirements. `mse-conform explain ID` names the ones that ID needs.
const CAPABILITIES = ['clock', 'timeouts', 'project', 'projects'];
const METHODS = {
  'turn.start': 'startTurn',
  'request.start': 'startRequest',
  'request.end': 'endRequest',
  'turn.end': 'endTurn',
  'session.end': 'endSession',
};

const timers = new Set();
const callers = new Map();
let now = 0;
let lastCall = 0;
let bridge;

Date.now = () => now;
globalThis.clearTimeout = (timer) => timers.delete(timer);
globalThis.setTimeout = (callback, ms = 0, ...values) => {
  const timer = { due: now + ms, run: () => callback(...values), ref: () => timer, unref: () => timer };
  timers.add(timer);
  return timer;
};
console.log = console.info = console.debug = console.error;

const send = (frame) => process.stdout.write(`${JSON.stringify(frame)}\n`);
const nextTimer = () => [...timers].sort((a, b) => a.due - b.due)[0];
// The bridge's own lines, so that a finding can name the one that made a call.
const stack = () => [...new Error().stack.matchAll(/file:\/\/(\S+?:\d+):\d+/g)]
  .map(([, place]) => decodeURI(place)).filter((place) => !place.includes('/driver.mjs:'));
const core = (op, params) => new Promise((resolve, reject) => {
  send({ id: ++lastCall, method: `core.${op}`, params, stack: stack() });
  callers.set(lastCall, ({ result, error }) => (error ? reject(new Error(error.code)) : resolve(result)));
});

const { Bridge } = await import('./bridge.mjs');

async function handle(method, params) {
  if (method === 'hello') return { version: 1, role: 'adapter', capabilities: CAPABILITIES, stopsWhileBusy: true };
  if (method === 'start' || method === 'stop') {
    timers.clear();
    callers.clear();
    bridge = method === 'start' ? new Bridge(core) : undefined;
    return {};
  }
  return METHODS[method] && bridge[METHODS[method]](params);
}

for await (const line of createInterface({ input: process.stdin })) {
  const frame = JSON.parse(line);
  const { id } = frame;
  now = frame.now;
  if (frame.method) {
    handle(frame.method, frame.params).then(
      (result) => send({ id, result: result ?? null }),
      (error) => send({ id, error: { code: 'exception', message: String(error) } }),
    );
  } else {
    callers.get(id)?.(frame);
    callers.delete(id);
  }
  await new Promise(setImmediate);
  for (let timer; (timer = nextTimer())?.due <= now; await new Promise(setImmediate)) {
    timers.delete(timer);
    timer.run();
  }
  send({ idle: true, wakeAt: nextTimer()?.due });
}
