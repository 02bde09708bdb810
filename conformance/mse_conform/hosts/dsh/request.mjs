// One request to the model, as it passes through the bridge's `stream`.

export class Request {
  #finish;
  #sent = [];

  /** `fail(message)` is told of anything that would break the user's turn. */
  constructor(bridge, options, fail) {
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
    this.done = this.#consume(() => bridge.stream(options, model), fail);
    /** Resolves when the bridge has let the request go to the model. */
    this.left = Promise.race([left, this.done]);
  }

  /** `kind` is the finish reason's. Resolves when the host has read the whole stream. */
  end(kind, text) {
    const said = text ? [{ type: 'text-delta', index: 0, text }, { type: 'block-end', index: 0, block: { type: 'text', text } }] : [];
    const failure = ['error', 'aborted'].includes(kind) ? { failure: { code: kind.toUpperCase(), message: kind } } : {};
    this.#finish([...said, { type: 'finish', reason: { kind, ...failure } }].map(Object.freeze));
    return this.done;
  }

  async #consume(open, fail) {
    const received = [];
    try {
      for await (const chunk of await open()) received.push(chunk);
    } catch (error) {
      fail('stream threw', error);
      return;
    }
    const whole = received.at(-1)?.type === 'finish' && JSON.stringify(received) === JSON.stringify(this.#sent);
    if (!whole) fail("stream did not pass on the model's chunks as they came");
  }
}
