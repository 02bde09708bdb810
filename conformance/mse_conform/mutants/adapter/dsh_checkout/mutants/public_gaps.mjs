// Where the public DSH bridge departs from the protocol documents. Each gap is a mixin, so that they also combine.
import { Bridge, MseDetails, SettlementQueue } from './example.mjs';

const noCancel = (Base) => class extends Base {
  ask(op, input) { return op === 'cancel' ? { ok: true } : super.ask(op, input); }
};

const noRow = (Base) => class extends Base {
  begin(payload) { return this.typed(payload.messages).length ? super.begin(payload) : undefined; }
};

const hidingRow = (Base) => class extends Base {
  preStep(payload, next) {
    const turn = this.find(payload.agent.session.id, payload.turn);
    if (turn && payload.step > 1 && this.typed(payload.messages).length) {
      turn.row = this.note(turn.identity.sessionId, payload.turn, { reason: 'internal_task', skipped: 'later_step' });
    }
    return super.preStep(payload, next);
  }
};

const capCancelled = (Base) => class extends Base {
  outcomeOf(turn, ending) { return super.outcomeOf(turn, ending === 'max-tokens' ? 'aborted' : ending); }
};

const failureReviewed = (Base) => class extends Base {
  deservesReview(turn, ending) { return super.deservesReview(turn, ending === 'error' ? 'completed' : ending); }
};

const passOutlivesError = (Base) => class extends Base {
  outcomeOf(turn, ending) { return super.outcomeOf(turn, ending === 'error' ? 'completed' : ending); }
};

const callLookedUp = (depth) => (Base) => class extends Base {
  toolExecution(execution, result) {
    const { session } = execution.agent;
    for (let seq = session.seq - 1; seq >= Math.max(0, session.seq - depth); seq -= 1) {
      const { type, data } = session.eventAt(seq);
      if (type === 'tool/call' && data.callId === execution.rootCallId) return super.toolExecution(execution, result);
    }
    return undefined;
  }
};

const onePrepare = (Base) => class extends Base {
  prepare(input) { return this.ask('prepare', input); }
};

const acceptRepeated = (Base) => class extends Base {
  accept(turn) {
    turn.adopted ||= undefined;
    super.accept(turn);
  }
};

const noLastAttempt = (Base) => class extends Base {
  queue = new (class extends SettlementQueue {
    close(sessionId) {
      for (const entry of this.entries) if (entry.payload.sessionId === sessionId) this.finish(entry, 'stopped');
    }
  })(this);
};

/** No limit on the offer, and a long prompt is cut. */
const trusting = (Base) => class extends Base {
  maxContextBytes = Infinity;

  begin(payload) {
    const cutPart = (part) => (part.type === 'text' ? { ...part, text: part.text.slice(0, 32768) } : part);
    const cut = (message) => ({ ...message, content: message.content.map(cutPart) });
    return super.begin({ ...payload, messages: payload.messages.map(cut) });
  }
};

class ShortDirectory extends MseDetails {
  async headers() { return (await super.headers()).sort((a, b) => b.createdAt - a.createdAt).slice(0, 64); }
}

export const neverCancels = noCancel(Bridge);
export const noRowForANotice = noRow(Bridge);
export const laterStepHidesTheRecall = hidingRow(Bridge);
export const capIsCancelled = capCancelled(Bridge);
export const reviewsAProviderFailure = failureReviewed(Bridge);
export const looksUpTheToolCall = callLookedUp(1000)(Bridge);
export const neverFindsTheToolCall = callLookedUp(0)(Bridge);
export const neverRetriesPrepare = onePrepare(Bridge);
export const repeatsARefusedAccept = acceptRepeated(Bridge);
export const losesARetryAtExit = noLastAttempt(Bridge);
export const knows64Sessions = { MseDetails: ShortDirectory };

export class passOutlivesAProviderFailure extends passOutlivesError(Bridge) {
  toolResult(result) { if ('readOnly' in result) super.toolResult(result); }
}

export class listsAThirteenthReason extends Bridge {
  recallStatus(...values) { return { ...super.recallStatus(...values), reasons: ['recalled', 'conflict_unresolved'] }; }
}

const ALL = [
  noCancel, noRow, hidingRow, capCancelled, failureReviewed, passOutlivesError, callLookedUp(1000),
  onePrepare, acceptRepeated, noLastAttempt, trusting,
];
export const everyPublicGap = { Bridge: ALL.reduce((Base, gap) => gap(Base), Bridge), MseDetails: ShortDirectory };
