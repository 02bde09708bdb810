// The subject's end of the driver protocol. One process serves one instance, unless the binding can `reset`.
//
// Frames are read synchronously, so nothing of the driver's keeps the event loop alive. An empty loop then means
// exactly what the idle barrier says, also for a subject that reads files or starts processes.
import { readSync, writeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { clock, installVirtualTime, real } from './clock.mjs';
import { saveLines } from './lines.mjs';

const [INPUT, OUTPUT] = [3, 4];
const POLL_MS = 2;
const STRAGGLER_MS = 250;
const TIMES_AHEAD = 20;
const MOST_FRAMES = 8;
const KIT = fileURLToPath(new URL('../..', import.meta.url));

/** An error that crosses the driver protocol, in either direction. */
export class Refusal extends Error {
  constructor(code, message) {
    super(message || code);
    this.code = code;
  }
}

/** The error and the place where it was thrown, on one line. */
export function describe(error) {
  if (error instanceof SyntaxError) {
    try {
      runInNewContext('throw error', { error });
    } catch {
      // Only by leaving a script does the stack gain the line where a module failed to parse.
    }
  }
  const [, file, line] = /(file:\/\/[^\s?]+?)(?:\?\S*?)?(:\d+(?::\d+)?)\)?$/m.exec(error?.stack ?? '') ?? [];
  return String(error).slice(0, 500) + (file ? ` (${fileURLToPath(file)}${line})` : '');
}

const chunk = Buffer.alloc(2 ** 16);
const callers = new Map();
let unread = Buffer.alloc(0);
let batch = [];
let binding;
let lastCall = 0;
let unanswered = 0;
let blocked = 0;
let lingering = false;
let until;

/** Calls a port. The promise rejects with a Refusal for an error. */
export function call(method, params) {
  return new Promise((resolve, reject) => {
    send(method, params, (answer) => (answer.error ? reject(refusalOf(answer)) : resolve(answer.result)));
  });
}

/** Calls a port that the subject expects to be synchronous. */
export function callSync(method, params) {
  let answer;
  send(method, params, (frame) => { answer = frame; });
  block(() => answer);
  if (answer.error) throw refusalOf(answer);
  return answer.result;
}

/** Lets virtual time pass without giving up the thread. */
export function sleepSync(ms) {
  const end = clock.now + ms;
  block(() => clock.now >= end, Number.isFinite(end) ? Math.ceil(end) : undefined);
}

/** No timer can fire meanwhile, so the kit is not told of any. */
function block(isOver, wakeAt) {
  blocked += 1;
  while (!isOver()) take(exchange(wakeAt));
  blocked -= 1;
}

/**
 * `served` is `{capabilities?, handle(method, params), reset?()}`. `handle` may be async. `reset` says whether the
 * process is fit for another instance, once the old one's timers and calls are dropped.
 */
export async function serve(served) {
  binding = served;
  installVirtualTime();
  for (let frame = read(); ; frame = exchange(clock.wakeAt)) {
    take(frame);
    await runWhatIsDue();
    // A subject that polls would otherwise cost a frame for each look.
    for (let left = TIMES_AHEAD; left && !batch.length && !lingering && clock.wakeAt <= until; left -= 1) {
      clock.moveTo(clock.wakeAt);
      await runWhatIsDue();
    }
  }
}

async function runWhatIsDue() {
  do await new Promise(setImmediate);
  while (clock.fireNext());
  await rest();
}

function send(method, params, onAnswer) {
  batch.push(JSON.stringify({ id: ++lastCall, method, params, stack: ownStack() }));
  callers.set(lastCall, onAnswer);
}

/** The subject's own lines that led here, innermost first. A library's count only if there are no others. */
function ownStack() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: 16 });
  const sites = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const places = sites
    .map((site) => [site, site.getFileName()?.replace(/^file:.*/, (url) => fileURLToPath(url))])
    .filter(([, file]) => file?.startsWith('/') && (!file.startsWith(KIT) || file.startsWith(`${KIT}mutants/`)));
  const authors = places.filter(([, file]) => !file.includes('/node_modules/'));
  return (authors.length ? authors : places)
    .slice(0, MOST_FRAMES)
    .map(([site, file]) => `${file}:${site.getLineNumber()} in ${site.getFunctionName() ?? '(anonymous)'}`);
}

function refusalOf({ error }) {
  return new Refusal(error.code, error.message);
}

function take(frame) {
  const { id, method } = frame;
  clock.moveTo(frame.now);
  until = frame.until;
  if (method === 'hello') {
    const result = { version: 1, capabilities: binding.capabilities ?? [], stopsWhileBusy: true };
    batch.push(JSON.stringify({ id, result }));
  } else if (method === 'lines') {
    saveLines();
    batch.push(JSON.stringify({ id, result: {} }));
  } else if (method === 'stop' && !(blocked || unanswered || lingering) && binding.reset?.()) {
    clock.dropTimers();
    callers.clear();
    batch.push(JSON.stringify({ id, result: {} }));
  } else if (method === 'stop') {
    saveLines();
    // The kit kills the process next. Until then nothing of the subject's may run, not even an exit handler.
    batch = [JSON.stringify({ id, result: { exiting: true } })];
    exchange();
  } else if (method) {
    handle(frame);
  } else {
    callers.get(id)?.(frame);
    callers.delete(id);
  }
}

async function handle({ id, method, params }) {
  let line;
  unanswered += 1;
  try {
    line = JSON.stringify({ id, result: (await binding.handle(method, params)) ?? null });
  } catch (thrown) {
    const [code, message] = thrown instanceof Refusal ? [thrown.code, thrown.message] : ['exception', describe(thrown)];
    line = JSON.stringify({ id, error: { code, message } });
  }
  unanswered -= 1;
  batch.push(line);
}

/** Waits for real work. A server or a child process may never end, so beside one, timers take their real time. */
async function rest() {
  const began = real.now();
  while (!(await loopEmpties())) {
    const waited = real.now() - began;
    const working = unanswered > 0 && callers.size === 0;
    const patience = working ? (clock.wakeAt ?? Infinity) - clock.now : lingering ? 0 : STRAGGLER_MS;
    if (waited >= patience && !process.getActiveResourcesInfo().some((kind) => /^(FSReq|CloseReq)/.test(kind))) {
      lingering = true;
      return;
    }
  }
  lingering = false;
}

function loopEmpties() {
  return new Promise((resolve) => {
    const end = (empty) => {
      real.clearTimeout(poll);
      process.off('beforeExit', onEmpty);
      setImmediate(resolve, empty);
    };
    const onEmpty = () => end(true);
    const poll = real.setTimeout(end, POLL_MS, false).unref();
    process.on('beforeExit', onEmpty);
  });
}

/** Ends the batch with the barrier, and waits for the next frame. */
function exchange(wakeAt) {
  let unsent = Buffer.from([...batch, JSON.stringify({ idle: true, now: clock.now, wakeAt }), ''].join('\n'));
  batch = [];
  while (unsent.length) unsent = unsent.subarray(writeSync(OUTPUT, unsent));
  return read();
}

function read() {
  while (!unread.includes('\n')) {
    const size = readSync(INPUT, chunk);
    if (!size) process.exit(0);
    unread = Buffer.concat([unread, chunk.subarray(0, size)]);
  }
  const end = unread.indexOf('\n');
  const line = unread.subarray(0, end);
  unread = unread.subarray(end + 1);
  return JSON.parse(line);
}
