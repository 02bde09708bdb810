// An MSE bridge for DeepSeek Harness. It imports nothing of the host: adapters/dsh/index.mjs wires it to the hooks.
import { DRY_RUN_UNITS, clip } from '../src/core.mjs';
import { Evidence } from '../src/evidence.mjs';
import { textOf } from '../src/recall.mjs';
import { SettlementQueue } from '../src/settlement.mjs';

const TASK_UNITS = 800;
const RESULT_UNITS = 1200;

export const createHarnessBridge = (options) => new Bridge(options);

export class Bridge extends Evidence {
  queue = new SettlementQueue(this);
  reviews = new Set();

  constructor(options) {
    super(options);
    this.review = options.review;
  }

  sessionEvent(session, { type, data }) {
    const turn = this.find(session.id, data?.turn);
    if (turn && type === 'assistant/message') turn.response = textOf(data.message) || turn.response;
    if (turn && type === 'turn/end') {
      this.settle(turn, data.reason.kind);
      if (this.deservesReview(turn, data.reason.kind)) this.reflect(turn);
    }
  }

  closeSession(sessionId) {
    this.windDown((id) => id === sessionId);
    this.queue.close(sessionId);
  }

  setEnabled(enabled) {
    if (!enabled) this.windDown(() => true);
    this.enabled = enabled;
    if (enabled) this.queue.resume();
  }

  dispose() {
    this.windDown(() => true);
    this.disposed = true;
    this.queue.stop();
  }

  settlementStatus() {
    return [...this.queue.entries].map(({ payload: { sessionId, turnId }, row, attempts, deadline }) => (
      { sessionId, turnId, state: 'pending', attempts, lastError: row.settleError, deadline }
    ));
  }

  recallStatus(sessionId, projectKey) {
    const recent = structuredClone(this.journal.get(sessionId) ?? []);
    const report = this.diagnose({ sessionId, projectKey });
    const library = report.ok ? { library: report } : { library: null, libraryError: report.code };
    return { ok: true, sessionId, enabled: this.isEnabled(), last: recent.at(-1) ?? null, recent, ...library };
  }

  diagnose({ sessionId, projectKey, prompt }) {
    const task = prompt === undefined ? {} : { prompt: clip(prompt, DRY_RUN_UNITS) };
    return this.ask('diagnose', { sessionId, projectKey, environmentId: this.environmentId, ...task });
  }

  /** Cancels the open turns and the reviews of the sessions whose id is `wanted`. */
  windDown(wanted) {
    for (const [id, turn] of this.turns) if (wanted(id)) this.settle(turn, 'aborted');
    for (const { sessionId, controller } of this.reviews) if (wanted(sessionId)) controller.abort();
  }

  settle(turn, ending) {
    this.turns.delete(turn.identity.sessionId);
    this.accept(turn); // One that met a busy engine gets a last chance.
    this.queue.submit(this.payloadOf(turn, ending), turn.row, turn.expiresAt);
  }

  deservesReview(turn, ending) {
    return this.review && ending === 'completed' && turn.response && (turn.checks.size || turn.troubled || turn.tools > 1);
  }

  async reflect(turn) {
    const outcome = this.outcomeOf(turn, 'completed');
    const input = {
      ...turn.identity,
      environmentId: this.environmentId,
      outcome: outcome !== 'unknown' ? outcome : turn.troubled ? 'failed' : 'supported',
      taskSummary: clip(turn.prompt, TASK_UNITS),
      resultSummary: clip(turn.response, RESULT_UNITS),
    };
    const job = { sessionId: input.sessionId, controller: new AbortController() };
    this.reviews.add(job);
    try {
      await this.review(input, turn.route, job.controller.signal);
    } catch {
      // A review that fails teaches nothing, and the turn is already settled.
    } finally {
      this.reviews.delete(job);
    }
  }
}
