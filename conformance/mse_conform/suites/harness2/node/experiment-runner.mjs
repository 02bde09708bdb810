// Serves a JavaScript runner, with the createMonitor, createLab and artifactHash that its module exports.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Refusal, call, callSync, describe } from '../../../child/node/conversation.mjs';
import { cancel, signalFor, spare } from './signals.mjs';
import { findExport, instantiate, loading } from './subject.mjs';
import { fromWire, toWire } from './wire.mjs';

const WRITERS = ['writeFile', 'appendFile', 'rename', 'unlink', 'rm', 'open'];
const disposers = new Map();
let start, module, makeRunner, runner, monitor, lab, lastAnswer;
let reportsWrites = false;
let takesConfig = false;

for (const [owner, suffix] of [[fs, ''], [fs, 'Sync'], [fs.promises, '']]) {
  for (const writer of WRITERS) {
    const original = owner[writer + suffix];
    owner[writer + suffix] = function (path, ...rest) {
      const writes = writer !== 'open' || /[wa+]/.test(typeof rest[0] === 'string' ? rest[0] : '');
      if (reportsWrites && writes && String(path).startsWith(start.directory)) callSync('disk.write', {});
      return original.call(this, path, ...rest);
    };
  }
}
syncBuiltinESMExports();

async function remote(method, params, signal) {
  const tell = () => void call('port.cancelled', { method });
  signal?.addEventListener('abort', tell);
  try {
    const answer = call(method, toWire(params));
    if (signal?.aborted) tell();
    return fromWire(await answer);
  } finally {
    signal?.removeEventListener('abort', tell);
  }
}

const remoteSync = (method, params) => fromWire(callSync(method, toWire(params)));

// Reflect.set does nothing to a frozen argument, which is as good as a copy.
function scribble(value) {
  for (const [key, item] of Object.entries(value)) {
    if (item && typeof item === 'object') scribble(item);
    else Reflect.set(value, key, typeof item === 'string' ? 'mse-scribble' : -777);
  }
}

function scribbling(argument, answer) {
  if (start.scribble) scribble([argument, lastAnswer]);
  return (lastAnswer = answer);
}

const ports = () => ({
  model: { ...start.model, generate: (request, signal) => remote('model.generate', request, signal) },
  adapter: {
    ...start.adapter,
    validate: (files) => void scribbling(files, remoteSync('adapter.validate', { files })),
    execute: async (trial, signal) => scribbling(trial, await remote('adapter.execute', trial, signal)),
    compare: (evidence) => scribbling(evidence, remoteSync('adapter.compare', evidence)),
  },
  memory: start.memory ? {
    recall: (query, signal) => remote('memory.recall', query, signal),
    remember: (record, signal) => remote('memory.remember', record, signal),
  } : undefined,
});

// The property is hidden from a spread, so that only a subject which names it is noticed.
const onRequest = (object, name, get) => Object.defineProperty(object, name, { get });

function options(more) {
  const offered = { directory: start.directory, ...(module.worker && { worker: module.worker }), ...start.sample?.config, ...more };
  return offered.worker ? offered : onRequest(offered, 'worker', () => void callSync('host.lacks', { name: 'worker' }));
}

async function reporting({ cancelled, reportWrites }, run) {
  reportsWrites = reportWrites;
  const signal = signalFor(cancelled);
  try {
    return await run(signal);
  } finally {
    spare(signal);
    reportsWrites = false;
  }
}

const handlers = {
  async start(params, target) {
    const exported = await findExport(target, ['run'], 'ExperimentRunner');
    if (typeof exported.found !== 'function') throw new Refusal('no_such_subject', 'a runner is a class or a factory');
    [start, module] = [params, exported.module];
    makeRunner = () => loading('making the runner', () => instantiate(exported.found, options(ports())));
    runner = await makeRunner();
    return { monitor: 'createMonitor' in module, lab: 'createLab' in module, hash: 'artifactHash' in module };
  },
  async run({ job, twin, ...params }) {
    const [chosen, baseline] = [twin ? await makeRunner() : runner, JSON.stringify(job.baseline)];
    try {
      return await reporting(params, (signal) => chosen.run(job, signal));
    } finally {
      if (JSON.stringify(job.baseline) !== baseline) await call('host.changed', { baseline: toWire(job.baseline) });
    }
  },
  cancel,
  snapshot({ sessionId, jobs }) {
    const key = JSON.stringify(jobs);
    if (monitor?.key !== key) monitor = { key, made: module.createMonitor({ runner, jobs, enabled: true }) };
    return monitor.made.snapshot(sessionId);
  },
  hash: ({ json }) => module.artifactHash(JSON.parse(json)),
  async 'lab.open'(params) {
    // The public lab takes its settings as `config`, and its `run` takes the job before the session.
    const config = { ...options(params) };
    takesConfig = false;
    lab = await module.createLab(onRequest({ ...config, model: ports().model }, 'config', () => (takesConfig = true) && config));
  },
  'lab.register'({ kind, id, isolated }) {
    const { adapter, memory } = ports();
    const snapshot = (sessionId) => remoteSync('source.snapshot', { id, sessionId });
    const disposer = kind === 'source' ? lab.registerSource({ id, snapshot }) : lab.registerAdapter({ ...adapter, id, isolated, memory });
    disposers.set(`${kind} ${id}`, disposer);
    return { disposer: typeof disposer === 'function' };
  },
  'lab.dispose': async ({ kind, id }) => void (await disposers.get(`${kind} ${id}`)()),
  'lab.run'({ sessionId, jobId, ...params }) {
    const names = takesConfig ? [jobId, sessionId] : [sessionId, jobId];
    return reporting(params, (signal) => lab.run(...names, signal));
  },
  'lab.snapshot': ({ sessionId }) => lab.snapshot(sessionId),
  'lab.close': async () => void (await lab.close()),
};

const withCodes = (handler) => async (...values) => {
  try {
    return await handler(...values);
  } catch (error) {
    throw typeof error?.code === 'string' && !(error instanceof Refusal) ? new Refusal(error.code, describe(error)) : error;
  }
};

export const events = Object.fromEntries(Object.entries(handlers).map(([name, handler]) => [name, withCodes(handler)]));
