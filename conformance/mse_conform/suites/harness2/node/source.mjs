import children from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from 'node:net';
import { load } from './subject.mjs';

const role = {
  name: 'source',
  methods: ['snapshot'],
  fields: ['id'],
  registered: ({ sources }, sample) => sources.find((source) => source?.id === sample?.id) ?? sources[0],
};
let loaded;
let engine;
const effects = [];

function watch(owner, method, effect) {
  const original = owner[method];
  owner[method] = function (...values) {
    effects.push(effect);
    return original.apply(this, values);
  };
}

// The engine that the kit plays, for a source that is made by a factory.
const monitor = { snapshot: () => engine, run() {} };
watch(monitor, 'snapshot', 'engine.snapshot');
watch(monitor, 'run', 'engine.run');
watch(Socket.prototype, 'connect', 'connection');
watch(children.ChildProcess.prototype, 'spawn', 'process');
for (const method of ['spawnSync', 'execSync', 'execFileSync']) watch(children, method, 'process');
syncBuiltinESMExports();

export const events = {
  async start(params, target) {
    engine = { ...params.engine, jobs: params.jobs };
    loaded = await load(target, role, params, { sessionId: params.sessionId, monitor });
    return loaded.declared;
  },
  engine(params) { engine = { ...engine, jobs: params.jobs }; },
  snapshot: ({ sessionId }) => loaded.subject.snapshot(sessionId ?? undefined),
  effects: () => effects.splice(0),
  unload: () => loaded.unload(),
};
