// The plugin entry of a live run, for a checkout that has a bridge and no entry of its own.
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { viaTheTap } from './engine.mjs';
import { settings } from './log.mjs';
import { wire } from './wire.mjs';

const { createHarnessBridge } = await import(pathToFileURL(settings.bridge));

export const name = 'mse-learning';

export function apply(ctx) {
  const source = { kind: `plugin:${name}`, plugin: name };
  const bridge = createHarnessBridge({
    engine: Object.fromEntries(settings.operations.map((op) => [op, viaTheTap(op)])),
    createMessage: (text) => ({ id: randomUUID(), role: 'user', source, content: [{ type: 'text', text }] }),
  });
  wire(ctx, bridge);
}
