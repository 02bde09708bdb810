// Finding the subject in a module: an object, a class, a factory, or what a plugin registers.
import { pathToFileURL } from 'node:url';
import { Refusal, describe } from '../../../child/node/conversation.mjs';
import { applyPlugin, llm } from './plugin.mjs';

const isClass = (value) => typeof value === 'function' && /^class\b/.test(Function.prototype.toString.call(value));
const isPlugin = (value) => typeof value === 'object' && typeof value?.apply === 'function';

export function instantiate(found, ...given) {
  if (typeof found !== 'function') return found;
  return isClass(found) ? new found(...given) : found(...given);
}

export async function loading(what, work) {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('load_failed', `${what} threw ${describe(error)}`);
  }
}

/** The module, and the export that is named, or else the only one that can be meant. */
export async function findExport({ file, name }, methods, usual = 'default') {
  const module = await loading(`importing ${file}`, () => import(pathToFileURL(file)));
  const serves = (value) => methods.some((method) => (isClass(value) ? value.prototype : value)?.[method]);
  if (name ? name === 'apply' : isPlugin(module)) return { module, found: module };
  const all = Object.keys(module).filter((key) => key !== 'sample' && key !== 'stored');
  const choices = [
    all.filter((key) => key === (name ?? usual)),
    name ? [] : all.filter((key) => key === 'default'),
    name ? [] : all.filter((key) => serves(module[key]) || serves(module[key]?.memory)),
    name ? [] : all.filter((key) => typeof module[key] === 'function'),
  ].find((keys) => keys.length);
  if (choices?.length === 1) return { module, found: module[choices[0]] };
  if (!name && methods.some((method) => all.includes(method))) return { module, found: module };
  const advice = all.length ? `name one as FILE:EXPORT: ${all.join(', ')}` : 'it exports nothing';
  throw new Refusal('no_such_subject', `${file} has no ${name ? `export ${name}` : 'one export to judge'}; ${advice}`);
}

/**
 * `role` is `{methods, fields, registered(plugin, sample)}`. A class or factory gets one object of options.
 * Returns the subject, its module, the answer to `start`, and `unload` if a plugin registered it.
 */
export async function load(target, role, start, options = {}) {
  const { module, found } = await findExport(target, role.methods);
  const exported = await loading('reading `sample`', () => instantiate(module.sample));
  const sample = start.sample ?? exported;
  const config = (sample?.conformance ?? sample)?.config;
  let subject;
  let plugin;
  const inject = found?.inject ?? (found === module.default && !module.apply && module.inject);
  if (isPlugin(found) || (typeof found === 'function' && inject)) {
    // A host also takes a function or a class for a plugin. Only its `inject` tells it from a factory.
    const whole = isPlugin(found) ? found : { inject, apply: (...given) => instantiate(found, ...given) };
    plugin = await loading('apply', () => applyPlugin(whole, config));
    subject = role.registered(plugin, sample);
    if (!subject) throw new Refusal('load_failed', `apply(ctx) registered no ${role.name}`);
  } else {
    const offered = { directory: start.home, llm, ...options, ...config };
    const making = `making the subject from the one argument {${Object.keys(offered).join(', ')}}`;
    subject = await loading(making, () => instantiate(found, offered));
    subject = role.inside?.(subject) ?? subject;
  }
  const declared = {
    ...Object.fromEntries(role.fields.map((field) => [field, subject?.[field]])),
    methods: role.methods.filter((method) => typeof subject?.[method] === 'function'),
    sample: exported,
    plugin: Boolean(plugin),
  };
  return { subject, module, declared, unload: () => plugin.unload(subject) };
}
