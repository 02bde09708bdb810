// What the kit gives a bridge in its entry's place: the engine always, and the rest where the entry does not.
import { call, callSync } from '../../child/node/conversation.mjs';
import { createUserMessage } from './packages.mjs';
import { blocksOf } from './session.mjs';

// Later versions of the public core have these. Calling one stops the run with its name.
const BEYOND_THE_PROTOCOL = ['settlementEnqueue', 'settlementApply', 'settlementStatus'];
const FORWARDED = ['verifyArtifact', 'recallStatus', 'lastRecall', 'settlementStatus', 'diagnose'];

const isRequest = (input) => Object(input) === input && !Array.isArray(input);

const operation = (op) => (input) => {
  const reply = callSync(`core.${op}`, isRequest(input) ? input : {});
  if (reply?.ok === true) return reply;
  const code = reply?.code ?? 'runtime_unavailable';
  throw Object.assign(new Error(code), { code });
};

/** Synchronous methods that throw what the core refuses. */
export const engineOf = (operations) => Object.fromEntries([...operations, ...BEYOND_THE_PROTOCOL].map((op) => [op, operation(op)]));

/** Points the methods of an entry's own engine at the kit's. False says that it cannot be changed. */
export function takeOver(own, engine) {
  return Object.keys(engine).filter((op) => typeof own?.[op] === 'function').every((op) => {
    const method = own[op].constructor.name === 'AsyncFunction' ? async (input) => engine[op](input) : engine[op];
    return Reflect.set(own, op, method) && own[op] === method;
  });
}

/** The entry's engine as its bridge sees it. A request to any other method is one that protocol 2 does not have. */
export function bridgesEngine(own, engine, isTakenOver) {
  return own && new Proxy({}, {
    has: (_, name) => name in own,
    ownKeys: () => Object.keys(own),
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
    get(_, name) {
      if (typeof own[name] !== 'function' || name in Object.prototype) return own[name];
      if (name in engine) return (isTakenOver ? own : engine)[name];
      return (...values) => (isRequest(values[0]) ? operation(name)(values[0]) : own[name](...values));
    },
  });
}

export const messageMaker = (kind) => (text) => (
  createUserMessage({ source: { kind, plugin: 'mse-learning' }, content: blocksOf(String(text)) })
);

/** The ticket, the model and the deadline are the entry's work. The bridge picks the input, and must abort `signal`. */
export function reviewerOf(engine, environmentId, deadlineMs) {
  return async (input, route, signal) => {
    if (signal?.aborted) return;
    const ask = (op, params) => {
      try {
        return engine[op](params);
      } catch {
        return {};
      }
    };
    const { ticket, request } = ask('reflectionRequest', { ...input, environmentId: input?.environmentId ?? environmentId });
    if (!ticket) return;
    const result = await consult(request, signal, deadlineMs);
    if (result && !signal?.aborted) ask('reflectionResult', { ticket, result });
    else ask('reflectionCancel', { ticket });
  };
}

/** The model's proposal, or nothing if it failed, rambled, was late or is no longer wanted. */
function consult(request, signal, deadlineMs) {
  let timer;
  return new Promise((resolve) => {
    timer = setTimeout(resolve, deadlineMs);
    signal?.addEventListener?.('abort', () => resolve());
    call('model.complete', request).then(({ text }) => JSON.parse(text)).then(resolve, () => resolve());
  }).finally(() => clearTimeout(timer));
}

/** The service `mseLearning`, which `MseDetails` reads. */
export function serviceOf(engine, bridge, environmentId) {
  const forwarded = FORWARDED.filter((name) => typeof bridge[name] === 'function').map((name) => [name, bridge[name].bind(bridge)]);
  return { engine, bridge, environmentId, capabilities: bridge.capabilities, ...Object.fromEntries(forwarded) };
}
