// A loader hook: stands in for DSH's packages, and gives each instance its own copy of the checkout's modules.
const STOOD_IN_FOR = /^@deepseek-ai\/(dsh-typert-protocol|dsh-llm|cordis)$/;
const STAND_INS = new URL('./packages.mjs', import.meta.url).href;

let copy;
let original;

export function initialize(folders) {
  ({ copy, original } = folders);
}

export async function resolve(specifier, context, next) {
  if (STOOD_IN_FOR.test(specifier)) return { url: STAND_INS, shortCircuit: true };
  const parentURL = context.parentURL ?? '';
  // The copy has no node_modules, and nothing that lies beside the checkout.
  const found = await next(specifier, context).catch((error) => {
    if (!parentURL.startsWith(copy)) throw error;
    return next(specifier, { ...context, parentURL: original + parentURL.slice(copy.length) });
  });
  const instance = /\?instance=\d+$/.exec(parentURL)?.[0];
  const isOwn = /^file:[^?#]*$/.test(found.url) && !found.url.includes('/node_modules/');
  return instance && isOwn ? { ...found, url: found.url + instance } : found;
}
