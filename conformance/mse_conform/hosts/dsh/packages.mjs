// What a bridge and its views use of DSH's packages. The real ones work only inside the host.
import { randomUUID } from 'node:crypto';
import { frozen } from './session.mjs';

const VIEWS = ['overview', 'sessions', 'lessons', 'lesson', 'recall', 'diagnose'];
const marks = new WeakMap();

/** Plugins import it as a type. */
export class Context {}

export class Service {
  static init = Symbol.for('cordis.init');

  constructor(ctx, name) {
    this.ctx = ctx;
    this.name = name ?? this.constructor.provide;
    ctx.provide(this.name, this);
  }
}

export class TypertRemoteService extends Service {}

/** A method decorator, with or without options. */
export function Remote(_, context) {
  if (!context) return Remote;
  context.addInitializer?.(function mark() {
    const prototype = Object.getPrototypeOf(this);
    marks.set(prototype, new Set(marks.get(prototype)).add(context.name));
  });
  return undefined;
}

/** However a checkout applies `Remote`, its views are judged: with no marks, these are the ones that it has. */
export function remoteMethods(service) {
  const holder = service.prototype ?? service;
  const names = marks.get(Object.getPrototypeOf(service)) ?? VIEWS.filter((name) => typeof holder[name] === 'function');
  return [...names].map((method) => ({ method, invocation: { kind: 'direct' } }));
}

export const createMessage = (input) => frozen({ ...structuredClone(input), id: randomUUID() });
export const createUserMessage = (input) => createMessage({ ...input, role: 'user' });
