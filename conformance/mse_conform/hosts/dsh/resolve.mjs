// Loader hooks: they stand in for DSH's packages, give each instance its own copy of the checkout's modules, and put
// a door before the bridge's factory, through which the kit hands it an engine.
const STOOD_IN_FOR = /^@deepseek-ai\/(dsh-typert-protocol|dsh-llm|cordis)$/;
const SCHEMAS = '@deepseek-ai/schemastery';
const DOOR = '&door';

const ours = (file) => new URL(file, import.meta.url).href;
let copy;
let original;
let bridge;

export function initialize(places) {
  ({ copy, original, bridge } = places);
}

export async function resolve(specifier, context, next) {
  if (STOOD_IN_FOR.test(specifier)) return { url: ours('packages.mjs'), shortCircuit: true };
  const parentURL = context.parentURL ?? '';
  // What lies beside the checkout's repository is not beside the copy.
  const found = await next(specifier, context).catch((error) => {
    if (!parentURL.startsWith(copy)) throw error;
    return next(specifier, { ...context, parentURL: original + parentURL.slice(copy.length) });
  }).catch((error) => {
    if (specifier !== SCHEMAS) throw error;
    return { url: `${ours('schemas.mjs')}#`, shortCircuit: true };
  });
  const instance = /\?instance=\d+$/.exec(parentURL)?.[0];
  const isOwn = /^file:[^?#]*$/.test(found.url) && !found.url.includes('/node_modules/');
  return instance && isOwn ? { ...found, url: found.url + instance + (found.url === copy + bridge ? DOOR : '') } : found;
}

export function load(url, context, next) {
  if (!url.endsWith(DOOR)) return next(url, context);
  const own = JSON.stringify(url.slice(0, -DOOR.length));
  const source = `import * as own from ${own}; import { door } from ${JSON.stringify(ours('checkout.mjs'))};
    export * from ${own};
    export function createHarnessBridge(...values) { return door.enter(...values); }
    export default own.default === own.createHarnessBridge ? createHarnessBridge : own.default;`;
  return { format: 'module', source, shortCircuit: true };
}
