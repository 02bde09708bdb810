// Seeing the calls of a DSH plugin whose engine lives in the host's own process.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { begin, end, length, settings } from './log.mjs';

const READS = ['status', 'list', 'diagnose'];
const watched = new WeakSet();
let depth = 0;

export function watchEngine(engine) {
  if (Object(engine) !== engine || watched.has(engine)) return;
  watched.add(engine);
  if (reachesTheTap(engine)) return;
  for (const op of settings.operations.filter((name) => typeof engine[name] === 'function')) {
    const method = settings.stores ? viaTheTap(op) : logged(op, engine[op].bind(engine));
    if (!Reflect.set(engine, op, method)) {
      begin('note', 'host.unfit', { message: 'mseLearning.engine is frozen, so its calls cannot be seen' });
      return;
    }
  }
}

/** An engine that starts a core for each call is seen there. One read-only call tells. */
function reachesTheTap(engine) {
  const before = length();
  try {
    engine[READS.find((op) => typeof engine[op] === 'function')]({})?.catch?.(() => {});
  } catch {
    // Only the way that it took matters.
  }
  return length() > before;
}

/** In a live run the reference core answers. */
export const viaTheTap = (op) => (input) => {
  const config = { adapterId: 'dsh', stateRoot: join(process.env.DSH_HOME, 'mse-learning') };
  const [command, ...words] = settings.tap;
  const reply = JSON.parse(spawnSync(command, words, { input: JSON.stringify({ config, op, input }) }).stdout);
  if (!reply.ok) throw Object.assign(new Error(reply.code), { code: reply.code });
  return reply;
};

/** In a recording the plugin's own engine does. What it asks of itself is not the adapter's doing. */
const logged = (op, method) => (input, ...more) => {
  if (depth) return method(input, ...more);
  const id = begin('call', `core.${op}`, Object(input) === input && !Array.isArray(input) ? input : {});
  const replied = (result) => end(id, { result });
  const refused = (error) => replied({ ok: false, code: String(error?.code ?? 'runtime_unavailable') });
  depth += 1;
  try {
    const reply = method(input, ...more);
    if (reply instanceof Promise) reply.then(replied, refused);
    else replied(reply);
    return reply;
  } catch (error) {
    refused(error);
    throw error;
  } finally {
    depth -= 1;
  }
};
