// Seeing a DSH plugin's calls to its core, whether that is a child process or an engine in the host's own.
import children from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { basename, join } from 'node:path';
import { begin, end, length, settings } from './log.mjs';

const READS = ['status', 'list', 'diagnose'];
// Later versions of the public core have these. A call to one stops the run with its name.
const BEYOND_THE_PROTOCOL = ['settlementEnqueue', 'settlementApply'];
const { spawnSync } = children;
const watched = new WeakSet();
let depth = 0;
let launches = 0;

for (const name of ['spawn', 'spawnSync', 'execFile', 'execFileSync']) {
  children[name] = new Proxy(children[name], { apply: (start, self, given) => start.apply(self, tapped(given)) });
}
syncBuiltinESMExports();

function tapped(given) {
  const [command, ...rest] = given;
  const words = Array.isArray(rest[0]) ? rest.shift() : [];
  const script = /^(python|node|bun|uv)/.test(basename(String(command))) || command === process.execPath
    || command === process.env.MSE_NODE_EXECUTABLE;
  const names = [command, ...(script ? words.slice(0, 3) : [])].map(String);
  const isCore = names.some((name) => settings.cores.includes(basename(name)) || name === process.env.MSE_LEARN_CLI);
  if (!isCore || depth || rest[0]?.shell || ['env', '--help', '--version'].includes(words.at(-1))) return given;
  launches += 1;
  return [settings.tap[0], [...settings.tap.slice(1), command, ...words], ...rest];
}

/** A frozen engine cannot be watched in place, so the bridge gets a stand-in for it. */
export function withWatchedEngine(options) {
  const own = options?.engine;
  if (Object(own) !== own || !Object.isFrozen(own)) {
    watchEngine(own);
    return options;
  }
  watched.add(own);
  const engine = { ...own };
  for (const op of settings.operations) if (typeof own[op] === 'function') engine[op] = own[op].bind(own);
  watchEngine(engine);
  return { ...options, engine };
}

export function watchEngine(engine) {
  if (Object(engine) !== engine || watched.has(engine)) return;
  watched.add(engine);
  const { startsACore, isAsync } = probe(engine);
  if (startsACore) return;
  for (const op of [...settings.operations, ...BEYOND_THE_PROTOCOL].filter((name) => typeof engine[name] === 'function')) {
    const answer = settings.stores && settings.operations.includes(op) && viaTheTap(op);
    const method = answer ? (isAsync ? async (input) => answer(input) : answer) : logged(op, engine[op].bind(engine));
    if (!Reflect.set(engine, op, method)) {
      begin('note', 'host.unfit', { message: 'mseLearning.engine is frozen, so its calls cannot be seen' });
      return;
    }
  }
}

/** An engine that starts a core for each call is seen there. One read-only call tells. */
function probe(engine) {
  const before = launches + length();
  let reply;
  try {
    reply = engine[READS.find((op) => typeof engine[op] === 'function')]({});
    reply?.catch?.(() => {});
  } catch {
    // Only the way that it took matters.
  }
  return { startsACore: launches + length() > before, isAsync: reply instanceof Promise };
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
