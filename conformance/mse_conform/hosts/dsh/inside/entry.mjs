// The plugin entry of a live run, for a checkout that has a bridge and no entry of its own.
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { viaTheTap } from './engine.mjs';
import { settings } from './log.mjs';

const { createHarnessBridge } = await import(pathToFileURL(settings.bridge));

export const name = 'mse-learning';

export function apply(ctx) {
  const source = { kind: `plugin:${name}`, plugin: name };
  const bridge = createHarnessBridge({
    engine: Object.fromEntries(settings.operations.map((op) => [op, viaTheTap(op)])),
    createMessage: (text) => ({ id: randomUUID(), role: 'user', source, content: [{ type: 'text', text }] }),
  });
  ctx.on('agent/pre-step', (payload, next) => bridge.preStep(payload, next));
  ctx.on('llm/stream', (options, next) => bridge.stream(options, next));
  ctx.on('session/event', (session, event) => bridge.sessionEvent(session, event));
  ctx.on('tools/result', (execution, result) => bridge.toolExecution?.(execution, result));
  ctx.on('agent/error', ({ agent, turn }) => bridge.toolResult?.({ sessionId: agent.session.id, turnId: turn, failed: true }));
  ctx.on('session/disposed', (session) => bridge.closeSession?.(session.id));
  ctx.effect(() => () => bridge.dispose?.());
}
