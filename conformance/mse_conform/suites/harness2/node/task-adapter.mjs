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

// A runner does not await validate or compare, so a promise goes to the kit as a promise.
export const events = {
  start: async (params, target) => (loaded = await load(target, role, params)).declared,
  validate: ({ files }) => toWire(loaded.subject.validate(files)),
  execute: ({ cancelled, ...trial }) => loaded.subject.execute(trial, signalFor(cancelled)),
  compare: (evidence) => toWire(loaded.subject.compare(fromWire(evidence))),
  cancel,
  unload: () => loaded.unload(),
};
