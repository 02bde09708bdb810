// Node's clocks and timers, on a time that only the kit moves.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import promises from 'node:timers/promises';
import { promisify } from 'node:util';

const UPTIME_MS = 1_000_000;
const LONGEST_DELAY = 2 ** 31 - 1;

export const real = { setTimeout, clearTimeout, now: performance.now.bind(performance) };

const waiting = new Map();
let now = Date.now();
let boot;
let lastId = 0;

class Timeout {
  #id = ++lastId;
  #referenced = true;

  constructor(callback, delay, repeats) {
    Object.assign(this, { callback, repeats, delay: delay >= 1 && delay <= LONGEST_DELAY ? Math.trunc(delay) : 1 });
    this.refresh();
  }

  refresh() {
    this.due = now + this.delay;
    this.close();
    waiting.set(this.#id, this);
    return this;
  }

  close() { waiting.delete(this.#id); return this; }
  ref() { this.#referenced = true; return this; }
  unref() { this.#referenced = false; return this; }
  hasRef() { return this.#referenced; }
  [Symbol.toPrimitive]() { return this.#id; }
}

function earliest() {
  let first;
  for (const timer of waiting.values()) if (!first || timer.due < first.due) first = timer;
  return first;
}

export const clock = {
  get now() { return now; },
  get wakeAt() { return earliest()?.due; },

  moveTo(time) {
    boot ??= time - UPTIME_MS;
    now = time;
  },

  /** Runs the earliest timer if it is due, and says whether there was one. */
  fireNext() {
    const timer = earliest();
    if (!timer || timer.due > now) return false;
    if (timer.repeats) timer.refresh();
    else timer.close();
    try {
      timer.callback();
    } catch (error) {
      process.nextTick(() => { throw error; }); // Uncaught, as a real timer's would be.
    }
    return true;
  },

  dropTimers() { waiting.clear(); },
};

function sleep(delay, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    const abort = () => {
      timer.close();
      const error = new Error('The operation was aborted', { cause: signal.reason });
      reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
    };
    const timer = new Timeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    }, delay, false);
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

function installTimers() {
  const clear = (timer) => waiting.get(Number(timer))?.close();
  const replacements = {
    setTimeout: (callback, delay, ...values) => new Timeout(() => callback(...values), delay, false),
    setInterval: (callback, delay, ...values) => new Timeout(() => callback(...values), delay, true),
    clearTimeout: clear,
    clearInterval: clear,
  };
  replacements.setTimeout[promisify.custom] = sleep;
  Object.assign(globalThis, replacements);
  Object.assign(timers, replacements);
  promises.setTimeout = sleep;
  promises.scheduler.wait = (delay, options) => sleep(delay, undefined, options);
  promises.setInterval = async function* (delay, value, options) {
    for (;;) yield await sleep(delay, value, options);
  };
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    new Timeout(() => controller.abort(reason), delay, false);
    return controller.signal;
  };
  syncBuiltinESMExports();
}

function installClocks() {
  Date.now = () => now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, values, kind) => Reflect.construct(target, values.length ? values : [now], kind),
    apply: (target) => new target(now).toString(),
  });
  performance.now = () => now - boot;
  const nanoseconds = () => BigInt(now - boot) * 1_000_000n;
  process.hrtime = ([seconds, rest] = [0, 0]) => {
    const since = nanoseconds() - BigInt(seconds) * 1_000_000_000n - BigInt(rest);
    return [Number(since / 1_000_000_000n), Number(since % 1_000_000_000n)];
  };
  process.hrtime.bigint = nanoseconds;
}

export function installVirtualTime() {
  installTimers();
  installClocks();
}
