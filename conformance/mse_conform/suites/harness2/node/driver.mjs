// `driver.mjs ROLE FILE [EXPORT]`: serves an unedited ES module in one of the Harness² roles.
import { register } from 'node:module';
import { Refusal, serve } from '../../../child/node/conversation.mjs';
import { toWire } from './wire.mjs';

const [role, file, name] = process.argv.slice(2);
const { events } = await import(`./${role}.mjs`);
register('./resolve.mjs', import.meta.url);

serve({
  async handle(method, params) {
    if (!Object.hasOwn(events, method)) throw new Refusal('unknown_method', method);
    return toWire(await events[method](params, { file, name }));
  },
});
