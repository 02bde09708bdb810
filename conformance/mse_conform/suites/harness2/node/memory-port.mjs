import { cancel, signalFor } from './signals.mjs';
import { load } from './subject.mjs';

const role = {
  name: 'adapter with a `memory`',
  methods: ['recall', 'remember'],
  fields: [],
  registered: ({ adapters }) => adapters.find((adapter) => adapter?.memory)?.memory,
  inside: (subject) => (subject?.recall ? subject : subject?.memory),
};
const putOff = [];
let loaded;

export const events = {
  async start(params, target) {
    loaded = await load(target, role, params);
    return { ...loaded.declared, stored: [loaded.subject, loaded.module].some(showsItsStore) };
  },
  recall: ({ cancelled, ...query }) => loaded.subject.recall(query, signalFor(cancelled)),
  async remember({ cancelled, withNext, ...record }) {
    // File writes end before the next frame is read, so two calls overlap only if they start in the same turn.
    if (withNext) await new Promise((resume) => putOff.push(resume));
    else for (const resume of putOff.splice(0)) resume();
    await loaded.subject.remember(record, signalFor(cancelled));
  },
  stored: () => [loaded.subject, loaded.module].find(showsItsStore).stored(),
  cancel,
};

function showsItsStore(owner) {
  return typeof owner?.stored === 'function';
}
