// Gets frozen outcomes to an engine that may be busy.
import { TRANSIENT } from './core.mjs';

const WAITS_MS = [250, 1000, 3000];
const AGE_MS = 300_000;
const CAPACITY = 64;

export class SettlementQueue {
  entries = new Set();

  /** `owner` has `isEnabled()` and `ask(op, input)`. */
  constructor(owner) {
    this.owner = owner;
  }

  /** `row` is the turn's line in the status. */
  submit(payload, row, expiresAt = Infinity) {
    if (this.entries.size >= CAPACITY) this.finish([...this.entries][0], 'capacity');
    const entry = { payload, row, attempts: 0, deadline: Math.min(expiresAt, Date.now() + AGE_MS) };
    row.outcome = 'pending';
    this.entries.add(entry);
    this.write(entry);
  }

  /** While the owner is paused, the entry is kept and no attempt is used up. */
  retry(entry) {
    clearTimeout(entry.timer);
    if (Date.now() >= entry.deadline) this.finish(entry, 'expired');
    else if (this.owner.isEnabled()) this.write(entry);
  }

  resume() {
    for (const entry of this.entries) this.schedule(entry, 0);
  }

  /** Each of the session's entries gets one last attempt. */
  close(sessionId) {
    for (const entry of [...this.entries].filter(({ payload }) => payload.sessionId === sessionId)) {
      this.retry(entry);
      if (this.entries.has(entry)) this.finish(entry, 'stopped');
    }
  }

  stop() {
    for (const entry of this.entries) this.finish(entry, 'stopped');
  }

  write(entry) {
    const { payload, row } = entry;
    const reply = this.owner.ask('complete', payload);
    Object.assign(row, { settleAttempts: ++entry.attempts, settleError: reply.code ?? null });
    if (reply.ok) {
      Object.assign(row, { outcome: payload.outcome, attributed: reply.attributed });
      this.finish(entry, reply.duplicate ? 'duplicate' : 'settled');
    } else if (!TRANSIENT.has(reply.code)) {
      this.finish(entry, 'failed');
    } else if (entry.attempts > WAITS_MS.length) {
      this.finish(entry, 'exhausted');
    } else {
      row.settleState = 'retrying';
      this.schedule(entry, WAITS_MS[entry.attempts - 1]);
    }
  }

  schedule(entry, ms) {
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => this.retry(entry), ms).unref();
  }

  finish(entry, state) {
    clearTimeout(entry.timer);
    entry.row.settleState = state;
    this.entries.delete(entry);
  }
}
