// The least that an MSE adapter must do. Call its methods from your host's hooks, and await each.
const CONTEXT_BYTES = 768;
const PROMPT_UNITS = 32768;
const CORE_TIMEOUT_MS = 2000;
const PREPARE_WAITS_MS = [50, 150];
const COMPLETE_WAITS_MS = [250, 1000, 3000];
const TRANSIENT = new Set([
  'lock_busy', 'state_unavailable', 'session_state_unavailable', 'state_busy', 'runtime_unavailable',
  'timeout', 'transport_error', 'ETIMEDOUT', 'EAGAIN', 'EBUSY',
]);
const REVIEW_OPENINGS = [
  '[[mse-internal-review]]',
  'Review the conversation above and update the skill library',
  'Review the conversation above and consider saving to memory',
];
const UNAVAILABLE = { ok: false, code: 'runtime_unavailable' };

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const keyOf = ({ sessionId, turnId }) => JSON.stringify([sessionId, turnId]);

export class Bridge {
  #core;
  #turns = new Map();
  #unsettled = new Set();

  /** `core(op, input)` resolves to the core's reply. */
  constructor(core) {
    this.#core = core;
  }

  /** Resolves to `{context}`, the text to add after the user's prompt, or to null. */
  async startTurn({ sessionId, turnId, prompt, origin, projectKey }) {
    if (origin !== 'user' || REVIEW_OPENINGS.some((opening) => prompt.trimStart().startsWith(opening))) return null;
    if (!prompt.trim() || prompt.length > PROMPT_UNITS) return null;
    const identity = { sessionId, turnId, projectKey };
    const reply = await this.#prepare({ ...identity, origin: 'user', prompt });
    if (!reply.ok) return null;
    const turn = { identity, deadline: reply.receiptExpiresAt ?? Infinity, carrying: new Set() };
    this.#turns.set(keyOf(identity), turn);
    const { receipt, context, lessons } = reply;
    if (!receipt) return null;
    if (typeof context !== 'string' || !context || Buffer.byteLength(context) > CONTEXT_BYTES || !lessons?.length) {
      await this.#ask('cancel', { receipt });
      return null;
    }
    turn.offer = { receipt, context, lessons };
    return { context };
  }

  /** `messages` are as the model gets them. This turn's begin at the last one that the user wrote. */
  async startRequest({ requestId, messages, ...identity }) {
    const turn = this.#turns.get(keyOf(identity));
    if (!turn?.offer) return;
    const own = messages.slice(Math.max(0, messages.findLastIndex(({ source }) => source === 'user')));
    turn.carrying.delete(requestId);
    if (own.some(({ role, content }) => role === 'user' && content.includes(turn.offer.context))) {
      turn.carrying.add(requestId);
    }
  }

  async endRequest({ requestId, ok, final, ...identity }) {
    const turn = this.#turns.get(keyOf(identity));
    if (!turn) return;
    if (ok && turn.carrying.has(requestId)) {
      turn.proven = true;
      await this.#accept(turn);
    }
    if (final) await this.endTurn({ ...identity, status: 'failed' });
  }

  async endTurn({ status, ...identity }) {
    const turn = this.#turns.get(keyOf(identity));
    if (!this.#turns.delete(keyOf(identity))) return;
    await this.#accept(turn);
    // A turn that merely ended proves nothing: only a trusted check may say verified or failed.
    turn.outcome = status === 'interrupted' ? 'cancelled' : 'unknown';
    this.#unsettled.add(turn);
    await this.#complete(turn, COMPLETE_WAITS_MS);
  }

  async endSession({ sessionId, reason }) {
    for (const { identity } of [...this.#turns.values()]) {
      if (identity.sessionId === sessionId) await this.endTurn({ ...identity, status: 'interrupted' });
    }
    for (const turn of [...this.#unsettled].filter(({ identity }) => identity.sessionId === sessionId)) {
      if (reason === 'shutdown') await this.#retry(turn, []);
      this.#unsettled.delete(turn);
    }
  }

  async #prepare(request) {
    for (const wait of PREPARE_WAITS_MS) {
      const reply = await this.#ask('prepare', request);
      if (!TRANSIENT.has(reply.code)) return reply;
      await sleep(wait);
    }
    return this.#ask('prepare', request);
  }

  async #accept(turn) {
    if (!turn.proven || turn.accepted) return;
    const reply = await this.#ask('accept', { receipt: turn.offer.receipt, lessonIds: turn.offer.lessons });
    turn.accepted = !TRANSIENT.has(reply.code);
  }

  async #complete(turn, [wait, ...laterWaits]) {
    const reply = await this.#ask('complete', { ...turn.identity, outcome: turn.outcome });
    if (TRANSIENT.has(reply.code) && wait) setTimeout(() => this.#retry(turn, laterWaits), wait);
    else this.#unsettled.delete(turn);
  }

  async #retry(turn, waits) {
    if (Date.now() >= turn.deadline) this.#unsettled.delete(turn);
    if (this.#unsettled.has(turn)) await this.#complete(turn, waits);
  }

  /** Nothing that the core does may break the host's turn. */
  async #ask(op, input) {
    let timer;
    const timeout = new Promise((resolve) => { timer = setTimeout(resolve, CORE_TIMEOUT_MS); });
    try {
      const reply = await Promise.race([this.#core(op, input), timeout]);
      return typeof reply?.ok === 'boolean' ? reply : UNAVAILABLE;
    } catch {
      return UNAVAILABLE;
    } finally {
      clearTimeout(timer);
    }
  }
}
