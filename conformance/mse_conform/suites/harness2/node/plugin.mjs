// As much of a host as a plugin needs to register an adapter or a source.
import { call } from '../../../child/node/conversation.mjs';

const ask = () => call('model.generate', {});

/** Any method of `ctx.llm` counts as one model request. Its answer can be awaited or iterated. */
export const llm = new Proxy({}, {
  get: (_, method) => method === 'then' ? undefined : () => {
    const reply = ask();
    reply[Symbol.asyncIterator] = async function* () {
      await reply;
      yield { type: 'finish', reason: { kind: 'stop' } };
    };
    return reply;
  },
});

export async function applyPlugin(plugin, config) {
  const registered = { registerAdapter: new Set(), registerSource: new Set() };
  const cleanups = [];
  const registrar = (entries) => (entry) => {
    entries.add(entry);
    return () => void entries.delete(entry);
  };
  const logger = Object.assign(() => console, console);
  const injected = [plugin.inject ?? []].flatMap((inject) => (Array.isArray(inject) ? inject : namesIn(inject)));
  const ctx = {
    harness2: Object.fromEntries(Object.entries(registered).map(([method, entries]) => [method, registrar(entries)])),
    llm,
    logger,
    get: (service) => ctx[service],
    effect: (start) => keep(start()),
    on: (event, listener) => (event === 'dispose' ? keep(listener) : () => {}),
    inject: (services, start) => {
      injected.push(...services);
      return keep(start(ctx));
    },
  };
  function keep(cleanup) {
    cleanups.push(cleanup);
    return cleanup;
  }
  keep(await plugin.apply(ctx, config ?? {}));
  await Promise.all(cleanups);

  return {
    adapters: [...registered.registerAdapter],
    sources: [...registered.registerSource],
    async unload(entry) {
      for (const cleanup of (await Promise.all(cleanups)).reverse()) if (typeof cleanup === 'function') await cleanup();
      const disposed = !Object.values(registered).some((entries) => entries.has(entry));
      return { injects: injected.includes('harness2'), disposed };
    },
  };
}

function namesIn(inject) {
  return [...Object.keys(inject), ...(inject.required ?? [])];
}
