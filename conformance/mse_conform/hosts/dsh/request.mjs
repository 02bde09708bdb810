// One request to the model, as it passes through the plugin's `llm/stream`.

export const textChunks = (text) => [{ type: 'text-delta', index: 0, text }, { type: 'block-end', index: 0, block: { type: 'text', text } }];

export function finishOf(kind, code = kind === 'error' ? 'SERVER' : 'ABORTED') {
  return { type: 'finish', reason: { kind, ...(['error', 'aborted'].includes(kind) && { failure: { code, message: kind } }) } };
}

export class Request {
  #finish;
  #sent = [];

  /** `fail` is told of anything that would break the user's turn. */
  constructor(registry, options, fail) {
    const ending = new Promise((resolve) => { this.#finish = resolve; });
    const sent = this.#sent;
    let leave;
    const left = new Promise((resolve) => { leave = resolve; });
    async function* model() {
      leave();
      const first = Object.freeze({ type: 'block-start', index: 0, blockType: 'text' });
      sent.push(first);
      yield first;
      for (const chunk of await ending) {
        sent.push(chunk);
        yield chunk;
      }
    }
    this.done = this.#consume(() => registry.waterfall('llm/stream', options, model), fail);
    /** Resolves when the plugin has let the request go to the model. */
    this.left = Promise.race([left, this.done]);
  }

  /** `chunks` end with a finish. Resolves when the host has read the whole stream. */
  end(chunks) {
    this.#finish(chunks.map(Object.freeze));
    return this.done;
  }

  async #consume(open, fail) {
    const received = [];
    try {
      for await (const chunk of open()) received.push(chunk); // DSH does not await a promise of a stream.
    } catch (error) {
      fail('stream', 'stream threw', error);
      return;
    }
    const whole = received.at(-1)?.type === 'finish' && JSON.stringify(received) === JSON.stringify(this.#sent);
    if (!whole) fail('stream', "stream did not pass on the model's chunks as they came");
  }
}
