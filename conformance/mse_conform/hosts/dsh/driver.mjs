// `driver.mjs COPY ORIGINAL FACTS`: serves a checkout's unedited createHarnessBridge in the adapter role.
import { createRequire } from 'node:module';
import { Refusal, call, serve, sleepSync } from '../../child/node/conversation.mjs';
import { Checkout } from './checkout.mjs';
import { contextOf, engineOf, reviewerOf } from './entry.mjs';
import { Host } from './host.mjs';

const INSTANCES_PER_PROCESS = 200; // Node never frees a module.
const METHODS = {
  checks: 'verification',
  artifacts: 'verifyArtifact',
  pause: 'setEnabled',
  close: 'closeSession',
  dispose: 'dispose',
  settlementStatus: 'settlementStatus',
  recallStatus: 'recallStatus',
};

const [copy, original, facts] = process.argv.slice(2);
const { operations, reflectionDeadlineMs, textTurnIds } = JSON.parse(facts);
const checkout = new Checkout(copy, original);
const { cache } = createRequire(import.meta.url);
let instance;
let pristine;

/** What a bridge can leave behind outside its ES modules. */
const leftovers = () => Reflect.ownKeys(globalThis).length + Object.keys(cache).filter((file) => file.startsWith(copy)).length;

function fail(what, error) {
  call('host.rejected', { message: error === undefined ? what : `${what} ${checkout.describe(error)}` });
}

async function start({ home, environmentId }) {
  pristine ??= leftovers();
  process.chdir(home);
  const host = new Host(fail, (message) => call('host.complains', { message }), textTurnIds ? String : Number);
  const engine = engineOf(operations);
  instance = { host, engine, environmentId };
  instance.bridge = await checkout.load({
    engine,
    createMessage: host.createMessage,
    review: reviewerOf(engine, environmentId, reflectionDeadlineMs),
    warn: () => {},
    get environmentId() {
      instance.readsEnvironment = true;
      return environmentId;
    },
  });
  host.bridge = instance.bridge;
  Object.assign(instance, await checkout.loadViews(contextOf(instance, () => instance.directory ?? [])));
}

function capabilities({ bridge, handleMseCommand, details, readsEnvironment, unloaded }) {
  const methods = Object.entries(METHODS).map(([name, method]) => [name, typeof bridge[method] === 'function']);
  const others = Object.entries({ commands: handleMseCommand, details, environment: readsEnvironment });
  return { found: [...methods, ...others].filter(([, has]) => has).map(([name]) => name), unloaded };
}

const events = {
  start: (params) => start(params),
  capabilities: () => capabilities(instance),
  'turn.start': (params, { host }) => host.startTurn(params),
  'turn.step': (params, { host }) => host.laterStep(params),
  'request.start': (params, { host }) => host.startRequest(params),
  'request.end': (params, { host }) => host.endRequest(params),
  'tool.result': (params, { host }) => host.runTool(params),
  'turn.end': (params, { host }) => host.endTurn(params),
  'session.end': (params, { host }) => host.endSession(params),
  check: (params, { host, bridge }) => bridge.verification?.({ ...params, ...host.idsOf(params) }),
  artifact: (params, { host, bridge }) => bridge.verifyArtifact({ ...params, ...host.idsOf(params) }),
  pause: async (_, { bridge }) => { await bridge.setEnabled(false); },
  resume: async (_, { bridge }) => { await bridge.setEnabled(true); },
  dispose: async (_, { bridge }) => { await bridge.dispose(); },
  exit: async (_, { bridge }) => { await bridge.dispose?.(); },
  'status.settlements': (_, { bridge }) => bridge.settlementStatus(),
  'status.recall': ({ sessionId, projectKey }, { bridge }) => bridge.recallStatus(sessionId, projectKey),
  view: ({ input, ...scope }, { bridge, handleMseCommand }) => handleMseCommand(bridge, input, scope),
  details({ method, params, directory }, { details }) {
    instance.directory = directory;
    return details[method](params);
  },
};

// With a synchronous engine, this is how a bridge waits between two attempts.
Atomics.wait = (array, index, value, ms = Infinity) => {
  if (Atomics.load(array, index) !== value) return 'not-equal';
  sleepSync(ms);
  return 'timed-out';
};

process.on('uncaughtException', (error) => fail('DSH would exit, since nothing caught', error));

serve({
  async handle(method, params) {
    await null; // The event may have come while a timer waits for the engine, which nothing can interrupt.
    try {
      const result = await events[method](params, instance);
      // An error in its place would hide the context, so it waits for the next event.
      if (instance.host.logged.length && !result?.context) throw instance.host.logged.splice(0)[0];
      return result;
    } catch (error) {
      throw error instanceof Refusal && method === 'start' ? error : new Refusal('exception', checkout.describe(error));
    }
  },
  reset: () => checkout.instances < INSTANCES_PER_PROCESS && leftovers() === pristine,
});
