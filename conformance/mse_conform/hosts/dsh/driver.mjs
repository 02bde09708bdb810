// `driver.mjs COPY ORIGINAL FACTS`: serves an unedited checkout in the adapter role.
import { createRequire } from 'node:module';
import { Refusal, call, serve, sleepSync } from '../../child/node/conversation.mjs';
import { Checkout } from './checkout.mjs';
import { Host } from './host.mjs';
import { Plugin } from './plugin.mjs';

const INSTANCES_PER_PROCESS = 200; // Node never frees a module.
const LEGACY = 'missherEvolutionCore';
const METHODS = {
  checks: 'verification',
  artifacts: 'verifyArtifact',
  pause: 'setEnabled',
  close: 'closeSession',
  dispose: 'dispose',
  settlementStatus: 'settlementStatus',
  recallStatus: 'recallStatus',
};

const [copy, original, given] = process.argv.slice(2);
const facts = JSON.parse(given);
const checkout = new Checkout(copy, original, facts);
const { cache } = createRequire(import.meta.url);
let plugin;
let pristine;
/** What the machine or the scripted host turned out to lack. The plugin may have swallowed the error. */
let advice;

/** What a bridge can leave behind outside its ES modules. */
const leftovers = () => Reflect.ownKeys(globalThis).length + Object.keys(cache).filter((file) => file.startsWith(copy)).length;

const told = {
  /** `cause` names a row of `refusals` in the profile. */
  fail(cause, what, error) {
    advice ??= checkout.adviceFor(error);
    if (!advice) call('host.rejected', { cause, message: error === undefined ? what : `${what} ${checkout.describe(error)}` });
  },
  complain: (message) => call('host.complains', { message }),
  lack(what) {
    advice ??= `the plugin uses ${what}, which the scripted host lacks; judge it with --live`;
    throw new Refusal('cannot_judge', advice);
  },
};

async function start({ home, environmentId, legacy }) {
  pristine ??= leftovers();
  process.chdir(home);
  process.env.DSH_HOME = home;
  checkout.instances += 1;
  plugin = new Plugin(checkout, new Host(told, home), facts, environmentId);
  await setLegacy(legacy);
  await plugin.load();
  return { hooks: [...plugin.registry.hooks.keys()].filter((name) => plugin.registry.listeners(name).length) };
}

async function setLegacy(isPresent) {
  if (Boolean(isPresent) === Boolean(plugin.removeLegacy)) return;
  await plugin.removeLegacy?.();
  plugin.removeLegacy = isPresent ? plugin.host.services.provide(LEGACY) : undefined;
  await plugin.registry.settled();
  // The operator's pause and the entry's share the bridge's one switch. The operator sees to it that both hold.
  if (!isPresent && plugin.isPaused !== undefined) await plugin.bridge.setEnabled(!plugin.isPaused);
}

async function setPaused(isPaused) {
  plugin.isPaused = isPaused;
  if (isPaused || !plugin.removeLegacy) await plugin.bridge.setEnabled(!isPaused);
}

function capabilities({ bridge, view, details, seen, unloaded, registry }) {
  const methods = Object.fromEntries(Object.entries(METHODS).map(([name, method]) => [name, typeof bridge[method] === 'function']));
  const wanted = [...registry.missed, ...[...registry.fibers].flatMap(({ inject }) => inject)];
  const found = {
    ...methods,
    commands: view,
    details,
    close: methods.close || (seen.entry && registry.listeners('session/disposed').length),
    environment: seen.takesEnvironment || seen.configuresEnvironment,
    reflection: seen.review || seen.takesReview,
    legacy: seen.entry && (methods.pause || wanted.includes(LEGACY)),
  };
  return { found: Object.keys(found).filter((name) => found[name]), unloaded, entry: seen.entry, reviewer: seen.review };
}

const idsOf = ({ sessionId, turnId }) => ({ sessionId, turnId: (facts.textTurnIds ? String : Number)(turnId) });

const events = {
  start: (params) => start(params),
  capabilities: () => capabilities(plugin),
  'turn.start': (params, { host }) => host.startTurn(params),
  'turn.step': (params, { host }) => host.laterStep(params),
  'request.start': (params, { host }) => host.startRequest(params),
  'request.end': (params, { host }) => host.endRequest(params),
  'tool.result': (params, { host }) => host.runTool(params),
  'turn.end': (params, { host }) => host.endTurn(params),
  'session.end': (params, { host, bridge }) => host.endSession(params, params.reason === 'closed' && bridge.closeSession?.bind(bridge)),
  check: ({ host: _, ...params }, { bridge }) => bridge.verification?.({ ...params, ...idsOf(params) }),
  artifact: ({ host: _, ...params }, { bridge }) => bridge.verifyArtifact({ ...params, ...idsOf(params) }),
  pause: () => setPaused(true),
  resume: () => setPaused(false),
  legacy: ({ present }) => setLegacy(present),
  dispose: (_, { fiber }) => fiber.dispose(),
  exit: (_, { fiber }) => fiber.dispose(),
  'status.settlements': (_, { bridge }) => bridge.settlementStatus(),
  'status.recall': ({ sessionId, projectKey }, { bridge }) => bridge.recallStatus(sessionId, projectKey),
  view: ({ input, ...scope }, { view }) => view(input, scope),
  details({ method, params, directory }, { host, details }) {
    host.services.directory = directory;
    return details[method](params);
  },
};

// With a synchronous engine, this is how a bridge waits between two attempts.
Atomics.wait = (array, index, value, ms = Infinity) => {
  if (Atomics.load(array, index) !== value) return 'not-equal';
  sleepSync(ms);
  return 'timed-out';
};

process.on('uncaughtException', (error) => told.fail('uncaught', 'DSH would exit, since nothing caught', error));

serve({
  async handle(method, params) {
    await null; // The event may have come while a timer waits for the engine, which nothing can interrupt.
    try {
      const result = await events[method](params, plugin);
      if (advice) throw new Refusal('cannot_judge', advice);
      // An error in its place would hide the context or stop the start, so it waits for the next event.
      if (plugin.host.logged.length && !result?.context && method !== 'start') throw plugin.host.logged.splice(0)[0];
      return result;
    } catch (error) {
      advice ??= checkout.adviceFor(error);
      if (advice) throw new Refusal('cannot_judge', advice);
      throw error instanceof Refusal && method === 'start' ? error : new Refusal('exception', checkout.describe(error));
    }
  },
  reset: () => !advice && checkout.instances < INSTANCES_PER_PROCESS && leftovers() === pristine,
});
