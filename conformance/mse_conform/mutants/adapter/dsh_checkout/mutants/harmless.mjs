// Bridges that are built another way, and must not be blamed for it.
import { Bridge, textOf } from './example.mjs';

const settled = new Set();

export class remembersInItsModule extends Bridge {
  settle(turn, ending) {
    const key = JSON.stringify(turn.identity);
    if (!settled.has(key)) super.settle(turn, ending);
    settled.add(key);
  }
}

export class putsTheContextFirst extends Bridge {
  async preStep(payload, next) {
    const decision = await super.preStep(payload, next);
    if (decision.kind !== 'enter') return decision;
    const isOurs = ({ source }) => Number(source.plugin === 'mse-learning');
    return { ...decision, messages: structuredClone(decision.messages).sort((a, b) => isOurs(b) - isOurs(a)) };
  }
}

export class waitsForItsReview extends Bridge {
  reflect(turn) { this.reviewing = super.reflect(turn); }

  async sessionEvent(session, event) {
    super.sessionEvent(session, event);
    await this.reviewing;
  }
}

const REVIEW = /^(\[\[mse-internal-review]]|Review the conversation above and (update the skill|consider saving))/;

function threeHooks({ engine, createMessage }) {
  const turns = {};
  const attempt = (op, input) => {
    try {
      return engine[op](input);
    } catch ({ code }) {
      return { code };
    }
  };
  const complete = (payload, deadline, left) => {
    if (attempt('complete', payload).code !== 'lock_busy' || !left || Date.now() + 500 >= deadline) return;
    setTimeout(complete, 500, payload, deadline, left - 1);
  };
  return {
    async preStep({ agent: { session: { id, header } }, turn, step, messages }, next) {
      const decision = await next();
      if (decision.kind !== 'enter') return decision;
      const prompt = messages.filter(({ source }) => source.kind === 'user' && source.form !== 'internal-review').map(textOf).join('\n');
      if (step > 1 || header.origin || header.delegationDepth || !prompt || REVIEW.test(prompt)) return decision;
      const identity = { sessionId: id, turnId: `${turn}`, projectKey: header.cwd };
      const offer = attempt('prepare', { ...identity, origin: 'user', prompt: prompt.slice(0, 32768) });
      const message = offer.context && createMessage(offer.context);
      turns[id] = offer.ok && { identity, offer, message };
      return message ? { ...decision, messages: [...decision.messages, message] } : decision;
    },
    async *stream({ sessionId, messages }, next) {
      const turn = turns[sessionId];
      let last;
      for await (last of next()) yield last;
      const held = turn?.message && messages.some((m) => m.id === turn.message.id && textOf(m) === turn.offer.context);
      if (held && !turn.asked && !['error', 'aborted'].includes(last.reason.kind)) {
        turn.asked = attempt('accept', { receipt: turn.offer.receipt, lessonIds: turn.offer.lessons });
      }
    },
    sessionEvent({ id }, { type, data }) {
      const turn = turns[id];
      if (type !== 'turn/end' || turn?.identity?.turnId !== `${data.turn}`) return;
      delete turns[id];
      const outcome = data.reason.kind === 'aborted' ? 'cancelled' : 'unknown';
      complete({ ...turn.identity, outcome }, turn.offer.receiptExpiresAt ?? Infinity, 3);
    },
  };
}

export const hasOnlyThreeHooks = { createHarnessBridge: threeHooks, handleMseCommand: undefined, MseDetails: undefined };
