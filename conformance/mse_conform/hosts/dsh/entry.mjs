// What a plugin's entry gives its bridge and its views: the engine, the reviewer and the services.
import { call, callSync } from '../../child/node/conversation.mjs';

// Later versions of the public core have these. Calling one stops the run with its name.
const BEYOND_THE_PROTOCOL = ['settlementEnqueue', 'settlementApply', 'settlementStatus'];

/** Synchronous methods that throw what the core refuses. */
export function engineOf(operations) {
  const method = (op) => (input) => {
    const reply = callSync(`core.${op}`, Object(input) === input && !Array.isArray(input) ? input : {});
    if (reply?.ok === true) return reply;
    const code = reply?.code ?? 'runtime_unavailable';
    throw Object.assign(new Error(code), { code });
  };
  return Object.fromEntries([...operations, ...BEYOND_THE_PROTOCOL].map((op) => [op, method(op)]));
}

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

/** A context with the two services that `MseDetails` reads. `directory()` gives the host's sessions. */
export function contextOf({ engine, bridge, environmentId }, directory) {
  const forwarded = ['verifyArtifact', 'recallStatus', 'lastRecall', 'settlementStatus', 'diagnose']
    .filter((name) => typeof bridge[name] === 'function')
    .map((name) => [name, bridge[name].bind(bridge)]);
  const services = {
    mseLearning: { engine, bridge, environmentId, capabilities: bridge.capabilities, ...Object.fromEntries(forwarded) },
    sessionQuery: { listSessions: async () => directory().map((header) => ({ header, live: true, persisted: true })) },
  };
  return { ...services, get: (name) => services[name], logger: console, on() {}, effect() {} };
}
