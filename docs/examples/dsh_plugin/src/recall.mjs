// The first half of a turn: asking for context, and proving that the model got it.
import { setTimeout as sleep } from 'node:timers/promises';
import { CONTEXT_BYTES, PROMPT_UNITS, REVIEW_OPENINGS, TRANSIENT, ask } from './core.mjs';

const PREPARE_WAITS_MS = [50, 150];
const SUCCESSES = ['stop', 'tool-calls', 'max-tokens'];
const ROWS = 8;
const SESSIONS = 64;

export const textOf = ({ content }) => content.filter(({ type }) => type === 'text').map(({ text }) => text).join('\n');

export class Recall {
  enabled = true;
  disposed = false;
  /** By session id. A DSH session runs one turn at a time. */
  turns = new Map();
  journal = new Map();

  constructor({ engine, createMessage, environmentId, maxContextBytes = CONTEXT_BYTES }) {
    Object.assign(this, { engine, createMessage, environmentId, maxContextBytes });
  }

  isEnabled() {
    return this.enabled && !this.disposed;
  }

  async preStep(payload, next) {
    const decision = await next();
    if (decision.kind !== 'enter' || payload.step !== 1 || !this.isEnabled()) return decision;
    const message = await this.begin(payload);
    return message ? { ...decision, messages: [...decision.messages, message] } : decision;
  }

  async *stream(options, next) {
    const turn = this.turns.get(options.sessionId);
    const carried = turn?.message && this.carries(options.messages, turn.message);
    for await (const chunk of next()) {
      if (carried && this.isSuccess(chunk, options) && this.turns.get(options.sessionId) === turn) {
        turn.proven = true;
        this.accept(turn);
      }
      yield chunk;
    }
  }

  ask(op, input) {
    return ask(this.engine, op, input);
  }

  find(sessionId, turnId) {
    const turn = this.turns.get(sessionId);
    return turn?.identity.turnId === String(turnId) ? turn : undefined;
  }

  /** Resolves to the message that holds the context, if there is one. */
  async begin({ agent, turn: number, messages }) {
    const { id: sessionId, header } = agent.session;
    if (this.find(sessionId, number)) return undefined;
    const typed = this.typed(messages);
    const prompt = typed.map(textOf).join('\n');
    const skipped = typed.length ? this.whySkipped(header, prompt) : 'no_user_message';
    if (skipped) this.note(sessionId, number, { reason: 'internal_task', skipped });
    if (skipped || !prompt.trim() || prompt.length > PROMPT_UNITS) return undefined;

    const identity = { sessionId, turnId: String(number), projectKey: this.projectOf(header) };
    const turn = { identity, prompt, route: agent.options, lessons: [], checks: new Map(), tools: 0 };
    const reply = await this.prepare({ ...identity, environmentId: this.environmentId, origin: 'user', prompt });
    turn.row = this.note(sessionId, number, reply.ok ? { reason: reply.reason } : { reason: 'store_failure', code: reply.code });
    if (!reply.ok) return undefined;
    this.turns.set(sessionId, turn);
    if (reply.receipt) this.takeOffer(turn, reply);
    return turn.message;
  }

  typed(messages) {
    return messages.filter(({ role, source }) => role === 'user' && source.kind === 'user' && source.form !== 'internal-review');
  }

  whySkipped(header, prompt) {
    if (header.origin === 'subagent' || header.delegationDepth > 0) return 'subagent';
    return REVIEW_OPENINGS.some((opening) => prompt.trimStart().startsWith(opening)) ? 'internal_review_text' : null;
  }

  projectOf(header) {
    return header.cwd;
  }

  async prepare(input) {
    let reply = this.ask('prepare', input);
    for (const wait of PREPARE_WAITS_MS) {
      if (!TRANSIENT.has(reply.code)) break;
      await sleep(wait);
      if (this.isEnabled()) reply = this.ask('prepare', input);
    }
    return reply;
  }

  takeOffer(turn, { receipt, receiptExpiresAt, context, bytes, lessons, lessonVersions }) {
    turn.expiresAt = receiptExpiresAt;
    if (!context || Buffer.byteLength(context) > this.maxContextBytes || !lessons.length) {
      this.ask('cancel', { receipt });
      return;
    }
    Object.assign(turn, { receipt, lessons: lessonVersions, message: this.createMessage(context) });
    Object.assign(turn.row, { bytes, lessons });
  }

  /** The id tells this turn's message from an earlier one with the same text. */
  carries(messages, ours) {
    return messages.some((message) => message.id === ours.id && textOf(message) === textOf(ours));
  }

  isSuccess(chunk, { signal }) {
    return chunk.type === 'finish' && SUCCESSES.includes(chunk.reason.kind) && !signal?.aborted;
  }

  accept(turn) {
    if (!turn.proven || turn.adopted !== undefined) return;
    const reply = this.ask('accept', { receipt: turn.receipt, lessonIds: turn.lessons.map(({ id }) => id) });
    if (!TRANSIENT.has(reply.code)) turn.adopted = turn.row.adopted = reply.ok;
  }

  note(sessionId, turn, fields) {
    const row = { turn: String(turn), at: Date.now(), bytes: 0, lessons: [], ...fields };
    const rows = [...(this.journal.get(sessionId) ?? []), row].slice(-ROWS);
    this.journal.delete(sessionId);
    this.journal.set(sessionId, rows);
    if (this.journal.size > SESSIONS) this.journal.delete(this.journal.keys().next().value);
    return row;
  }
}
