// One closure, turns keyed by session and number, and an engine that it trusts.
import { RECALL_REASONS } from '../src/index.mjs';
import { createSettlementQueue } from '../src/settlement.mjs';

const REVIEW = /^\s*(\[\[mse-internal-review]]|Review the conversation above and (update the skill library|consider saving to memory))/;
const SUCCESSES = new Set(['stop', 'tool-calls', 'max-tokens']);
const READERS = new Set(['read', 'read_image']);

const keyOf = (sessionId, turnId) => JSON.stringify([sessionId, String(turnId)]);
const textOf = (message) => message.content.filter((block) => block.type === 'text').map((block) => block.text).join('\n');
const isDirect = (message) => message.role === 'user' && message.source?.kind === 'user';

function whyInternal({ agent, step, messages }, prompt) {
  const { origin, delegationDepth } = agent.session.header;
  if (step !== 1) return 'later_step';
  if (['subagent', 'internal', 'system'].includes(origin) || delegationDepth > 0) return 'subagent';
  if (messages.some((message) => message.metadata?.internalReview || message.source?.form === 'internal-review')) return 'internal_review';
  return REVIEW.test(prompt) ? 'internal_review_text' : null;
}

function turnOfCall(session, callId) {
  const length = session.events?.length ?? session.seq;
  for (let seq = length - 1; seq >= Math.max(0, length - 1000); seq -= 1) {
    const event = session.events?.[seq] ?? session.eventAt(seq);
    if (event.type === 'tool/call' && event.data.callId === callId) return event.data.turn;
  }
  return undefined;
}

export function createHarnessBridge({ engine, createMessage, review, warn = () => {}, now = Date.now, environmentId, settlement }) {
  const turns = new Map();
  const rows = new Map();
  const reviews = new Map();
  const environment = environmentId === undefined ? {} : { environmentId };
  let enabled = true;
  let disposed = false;

  const queue = createSettlementQueue({
    complete: (payload) => engine.complete(payload),
    onEvent({ payload, state, attempts, lastError }, reply) {
      const row = rows.get(payload.sessionId)?.findLast(({ turn }) => String(turn) === payload.turnId);
      const result = { outcome: reply ? payload.outcome : 'pending', attributed: reply?.attributed };
      if (row) Object.assign(row, result, { settleState: state, settleError: lastError, settleAttempts: attempts });
    },
    ...settlement,
  });

  function note(sessionId, turn, fields) {
    const row = { turn, at: now(), bytes: 0, lessons: [], adopted: false, ...fields };
    rows.set(sessionId, [...(rows.get(sessionId) ?? []), row].slice(-8));
    if (rows.size > 64) rows.delete(rows.keys().next().value);
    return row;
  }

  function guarded(work, otherwise) {
    try {
      return work();
    } catch (error) {
      warn(error.code);
      return otherwise(error.code ?? 'store_failure');
    }
  }

  function open(payload) {
    const { id: sessionId, header } = payload.agent.session;
    const prompt = payload.messages.filter(isDirect).map(textOf).join('\n').slice(0, 32768);
    if (!prompt.trim()) return undefined;
    const skipped = whyInternal(payload, prompt);
    if (skipped) note(sessionId, payload.turn, { reason: 'internal_task', skipped });
    const key = keyOf(sessionId, payload.turn);
    if (skipped || turns.has(key) || turns.size >= 256) return undefined;
    const identity = { sessionId, turnId: String(payload.turn), ...(header.cwd && { projectKey: header.cwd }), ...environment };
    return guarded(() => {
      const offer = engine.prepare({ ...identity, prompt, origin: 'user' });
      const { reason, bytes, lessons, sources, diagnostics, learned } = offer;
      const row = note(sessionId, payload.turn, { reason, bytes, lessons, sources, diagnostics, learned });
      const message = offer.context ? createMessage(offer.context) : undefined;
      turns.set(key, { key, identity, prompt, offer, row, message, route: payload.agent.options, checks: new Map(), tools: 0 });
      return message;
    }, (code) => void note(sessionId, payload.turn, { reason: 'store_failure', code }));
  }

  function settle(turn, ending) {
    turns.delete(turn.key);
    const cancelled = ending !== 'completed' && ending !== 'error';
    const checks = cancelled ? [] : [...turn.checks.values()];
    const checked = checks.some((check) => !check.passed) ? 'failed' : 'verified';
    const outcome = cancelled ? 'cancelled' : checks.length ? checked : 'unknown';
    const lessonIds = checks.map((check) => check.lessonId);
    const evidence = checks.length && { evidence: { source: 'host_verifier', checkId: checks[0].checkId, lessonIds, checks } };
    queue.submit(turn.key, { ...turn.identity, outcome, ...evidence }, turn.offer.receiptExpiresAt);
    if (review && !cancelled && turn.said && (checks.length || turn.failed || turn.tools >= 2)) {
      reflect(turn, checks.length ? outcome : turn.failed ? 'failed' : 'supported');
    }
  }

  function reflect({ identity, prompt, said, route }, outcome) {
    const controller = new AbortController();
    const input = { ...identity, taskSummary: prompt.slice(0, 800), resultSummary: said.slice(0, 1200), outcome };
    reviews.set(controller, identity.sessionId);
    Promise.resolve()
      .then(() => controller.signal.aborted || review(input, route, controller.signal))
      .catch(() => warn('review_failed'))
      .finally(() => reviews.delete(controller));
  }

  function abandon(only) {
    const wanted = (sessionId) => only === undefined || sessionId === only;
    for (const turn of turns.values()) if (wanted(turn.identity.sessionId)) settle(turn, 'aborted');
    for (const [controller, sessionId] of reviews) if (wanted(sessionId)) controller.abort();
  }

  const adoptedLesson = (turn, lessonId) => turn?.row.adopted && turn.offer.lessonVersions.find(({ id }) => id === lessonId);
  const refusal = (code) => ({ ok: false, code });

  const bridge = {
    capabilities: Object.freeze({ requestAdoption: 'llm_stream_success', providerWireEvidence: false, recallReasons: RECALL_REASONS }),

    async preStep(payload, next) {
      const decision = await next();
      const message = decision.kind === 'enter' && bridge.isEnabled() && !payload.signal?.aborted && open(payload);
      return message ? { ...decision, messages: [...decision.messages, message] } : decision;
    },

    async *stream(options, next) {
      const holds = ({ identity, message: ours }) => identity.sessionId === options.sessionId && ours && options.messages.some(
        (message) => message.id === ours.id && message.source?.plugin === 'mse-learning' && textOf(message) === textOf(ours),
      );
      const carried = [...turns.values()].filter(holds);
      let succeeded = false;
      for await (const chunk of next()) {
        if (chunk.type === 'finish') succeeded = SUCCESSES.has(chunk.reason.kind);
        yield chunk;
      }
      for (const { key, row, offer } of succeeded && !options.signal?.aborted ? carried : []) {
        if (!turns.has(key) || row.adopted) continue;
        row.adopted = guarded(() => engine.accept({ receipt: offer.receipt, lessonIds: offer.lessons }).ok === true, () => false);
      }
    },

    sessionEvent(session, event) {
      const turn = turns.get(keyOf(session.id, event.data?.turn));
      if (turn && event.type === 'assistant/message') turn.said = textOf(event.data.message);
      if (turn && event.type === 'turn/end') settle(turn, event.data.reason.kind);
    },

    verification({ sessionId, turnId, checkId, passed, lessonIds, expectedVersion }) {
      const turn = turns.get(keyOf(sessionId, turnId));
      const lessons = (lessonIds ?? []).map((id) => adoptedLesson(turn, id));
      const fits = (lesson) => lesson && (lesson.methodId
        ? expectedVersion === lesson.version && checkId === lesson.checkId
        : expectedVersion === undefined || expectedVersion === lesson.version);
      if (!lessons.length || !lessons.every(fits)) return false;
      for (const { id, version } of lessons) turn.checks.set(id, { lessonId: id, passed, version, checkId });
      return true;
    },

    verifyArtifact({ sessionId, turnId, lessonId, source, artifact }) {
      const turn = turns.get(keyOf(sessionId, turnId));
      const lesson = adoptedLesson(turn, lessonId);
      if (!lesson) return refusal('lesson_not_adopted');
      const input = { lessonId, expectedVersion: lesson.version, projectKey: turn.identity.projectKey, source, artifact };
      const report = guarded(() => engine.checkArtifact(input), () => refusal('artifact_check_unavailable'));
      if (report.ok && ['pass', 'fail'].includes(report.status)) {
        const result = { checkId: report.checkId, passed: report.status === 'pass', expectedVersion: report.version };
        bridge.verification({ sessionId, turnId, lessonIds: [lessonId], ...result });
      }
      return report;
    },

    toolResult({ sessionId, turnId, failed, readOnly = false }) {
      const turn = turns.get(keyOf(sessionId, turnId));
      if (!turn) return;
      turn.tools += 1;
      turn.failed ||= failed;
      if (failed || !readOnly) turn.checks.clear();
    },

    toolExecution({ agent, callId, rootCallId, name, signal }, { isError, value }) {
      const turnId = turnOfCall(agent.session, rootCallId ?? callId);
      const failed = Boolean(isError || signal?.aborted || value?.timedOut || value?.exitCode);
      bridge.toolResult({ sessionId: agent.session.id, turnId, failed, readOnly: READERS.has(name) });
    },

    closeSession(sessionId) {
      abandon(sessionId);
      queue.stop(sessionId);
    },

    setEnabled(value) {
      if (!value) abandon();
      enabled = value;
      queue.setPaused(!value);
    },

    dispose() {
      abandon();
      disposed = true;
      queue.stop();
    },

    isEnabled: () => enabled && !disposed,
    lastRecall: (sessionId) => rows.get(sessionId)?.at(-1) ?? null,
    settlementStatus: queue.status,
    settlementHistory: queue.history,
    diagnose: (input) => guarded(() => engine.diagnose({ ...input, ...environment }), refusal),
    listLessons: (_, projectKey) => guarded(() => engine.list({ projectKey, limit: 20 }).lessons, () => []),

    recallStatus(sessionId, projectKey) {
      const library = bridge.diagnose({ sessionId, projectKey });
      return {
        ok: true, sessionId, projectKey, enabled: bridge.isEnabled(), last: bridge.lastRecall(sessionId),
        recent: rows.get(sessionId) ?? [], reasons: RECALL_REASONS, settlement: queue.status(), settlementCapacity: queue.capacity,
        ...(library.ok ? { library } : { library: null, libraryError: library.code }),
      };
    },
  };
  return bridge;
}
