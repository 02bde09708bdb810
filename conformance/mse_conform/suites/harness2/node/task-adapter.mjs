import { ChildProcess } from 'node:child_process';
import { cancel, signalFor } from './signals.mjs';
import { load } from './subject.mjs';
import { fromWire, toWire } from './wire.mjs';

const role = {
  name: 'adapter',
  methods: ['validate', 'execute', 'compare'],
  fields: ['id', 'version', 'isolated'],
  registered: ({ adapters }, job) => adapters.find((adapter) => adapter?.id === job?.adapter) ?? adapters[0],
};
let loaded;
let children = [];
let effects = [];

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (...values) {
  children.push(this);
  return spawn.apply(this, values);
};
const isRunning = (child) => child.pid && child.exitCode === null && !child.signalCode && !child.killed;

async function execute({ cancelled, ...trial }) {
  [children, effects] = [[], []];
  const receipt = await loaded.subject.execute(trial, signalFor(cancelled));
  if (children.some(isRunning)) effects.push('process');
  return receipt;
}

// A runner does not await validate or compare, so a promise goes to the kit as a promise.
export const events = {
  start: async (params, target) => ({ ...(loaded = await load(target, role, params)).declared, effects: true }),
  validate: ({ files }) => toWire(loaded.subject.validate(files)),
  execute,
  effects: () => effects,
  compare: (evidence) => toWire(loaded.subject.compare(fromWire(evidence))),
  cancel,
  unload: () => loaded.unload(),
};
