// DSH's own services, as far as a learning plugin uses them.
import { join } from 'node:path';
import { call } from '../../child/node/conversation.mjs';
import { Fiber } from './context.mjs';
import { finishOf, textChunks } from './request.mjs';
import { textOf } from './session.mjs';

const isText = (value) => typeof value === 'string' && value.trim() !== '';
const COMMAND_RULES = {
  'a name in lower case, with no slash': ({ name }) => /^[a-z][a-z0-9_-]*$/.test(name),
  'a description': ({ description }) => isText(description),
  'a handler': ({ handler }) => typeof handler === 'function',
  'a hint for its input': ({ input }) => input === undefined || isText(input?.hint),
};
const REGISTERS = /^(register\w*|section|context)$/;

export class Services {
  commands = new Map();
  /** The headers of the sessions that the host lists. */
  directory = [];

  /** `agents` are the host's, by session id. */
  constructor(registry, home, agents) {
    this.registry = registry;
    registry.root.ctx.provide('dshHomePath', (...parts) => join(home, ...parts));
    // What the root provides needs no inject, so the others come from a plugin.
    this.provider = Object.assign(new Fiber(registry), { state: 'active' });
    const sessions = () => [...agents.values()].map(({ session }) => session);
    Object.entries({
      agents: { get: (id) => agents.get(id), list: () => [...agents.values()] },
      sessions: { get: (id) => agents.get(id)?.session, list: sessions },
      sessionQuery: { listSessions: async () => this.directory.map((header) => ({ header, live: true, persisted: true })) },
      llm: { stream: (options) => registry.waterfall('llm/stream', options, () => auxiliaryModel(options)) },
      commands: { register: (command) => this.#register(command) },
      tools: {},
      timer: {},
    }).forEach(([name, members]) => this.provide(name, members));
  }

  /** Whatever is registered with a service is taken and never used. Any other call needs the real host. */
  provide(name, members = {}) {
    const other = (member) => () => (REGISTERS.test(member) ? () => {} : this.registry.lack(`ctx.${name}.${member}`));
    const get = (_, member) => (member in members || typeof member === 'symbol' || member === 'then' ? members[member] : other(member));
    return this.provider.ctx.provide(name, new Proxy(members, { get }));
  }

  #register(command) {
    const lacking = Object.keys(COMMAND_RULES).find((rule) => !COMMAND_RULES[rule](command));
    if (lacking) throw new TypeError(`a command needs ${lacking}`);
    if (this.commands.has(command.name)) throw new Error(`the command ${command.name} is registered already`);
    this.commands.set(command.name, command);
    return () => this.commands.delete(command.name);
  }
}

/** A failure and an abort both end the stream with a chunk, and do not throw. */
async function* auxiliaryModel({ system, messages, maxTokens, signal }) {
  yield* await new Promise((resolve) => {
    const abort = () => resolve([finishOf('aborted')]);
    if (signal?.aborted) return abort();
    signal?.addEventListener('abort', abort);
    return call('model.complete', { system, text: messages.map(textOf).join('\n\n'), maxTokens }).then(
      ({ text }) => resolve([{ type: 'block-start', index: 0, blockType: 'text' }, ...textChunks(text), finishOf('stop')]),
      () => resolve([finishOf('error')]),
    );
  });
}
