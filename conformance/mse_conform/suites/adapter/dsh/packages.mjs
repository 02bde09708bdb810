// What a bridge and its views use of DSH's packages. The real ones work only inside the host.
import { randomUUID } from 'node:crypto';
import { frozen } from './session.mjs';

const marks = new WeakMap();

export class Service {
  constructor(ctx, name) {
    this.ctx = ctx;
    this.name = name;
  }
}

export class TypertRemoteService extends Service {}

/** A method decorator, with or without options. */
export function Remote(_, context) {
  if (!context) return Remote;
  context.addInitializer(function mark() {
    const prototype = Object.getPrototypeOf(this);
    marks.set(prototype, new Set(marks.get(prototype)).add(context.name));
  });
  return undefined;
}

export function remoteMethods(service) {
  const names = marks.get(Object.getPrototypeOf(service)) ?? [];
  return [...names].map((method) => ({ method, invocation: { kind: 'direct' } }));
}

export const createMessage = (input) => frozen({ ...structuredClone(input), id: randomUUID() });
export const createUserMessage = (input) => createMessage({ ...input, role: 'user' });
