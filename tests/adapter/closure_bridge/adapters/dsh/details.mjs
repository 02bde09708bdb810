import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { Remote, TypertRemoteService, remoteMethods } from '@deepseek-ai/dsh-typert-protocol';

const initializers = [];
const refuse = (code) => { throw Object.assign(new Error(code), { code }); };
const hashOf = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12);

export class MseDetails extends TypertRemoteService {
  constructor(ctx) {
    super(ctx, 'mseDetails', { namespace: 'mseDetails' });
    for (const initialize of initializers) initialize.call(this);
    if (remoteMethods(this).length !== 6) throw new Error('mseDetails must have six remote methods');
  }

  overview() {
    return this.#read({}, ({ engine, bridge }) => {
      const state = { enabled: bridge.isEnabled(), paused: !bridge.isEnabled() };
      try {
        return { ...state, store: { readable: true, error: null }, counts: engine.status().counts };
      } catch ({ code }) {
        return { ...state, store: { readable: false, error: code }, counts: null, countsError: code };
      }
    });
  }

  sessions() {
    return this.#read({}, async () => {
      const { headers, truncated } = await this.#directory();
      const shown = ({ id, cwd }) => ({ id, project: cwd && { name: basename(cwd), hash: hashOf(cwd) } });
      return { sessions: headers.map(shown), truncated };
    });
  }

  lessons({ sessionId, page = 1, pageSize = 20 } = {}) {
    return this.#read({ sessionId }, ({ engine, environmentId }, projectKey) => {
      const { lessons, storeCap } = engine.inspect({ projectKey, environmentId });
      const size = Math.min(pageSize, 50);
      const items = lessons.slice((page - 1) * size, page * size);
      return { items, total: lessons.length, page, pages: Math.ceil(lessons.length / size), storeCap };
    });
  }

  lesson({ sessionId, id } = {}) {
    return this.#read({ sessionId }, ({ engine, environmentId }, projectKey) => {
      const lesson = engine.inspect({ projectKey, environmentId }).lessons.find((row) => row.id === id);
      if (!lesson) refuse('lesson_not_in_scope');
      return { lesson: { ...lesson, experiments: engine.history({ projectKey, lessonId: id }).experiments.slice(-8) } };
    });
  }

  recall({ sessionId } = {}) {
    return this.#read({ sessionId }, ({ recallStatus, settlementStatus }, projectKey) => {
      const { recent, last, library } = recallStatus(sessionId ?? refuse('session_required'), projectKey);
      const live = settlementStatus().filter((entry) => entry.sessionId === sessionId).slice(0, 16);
      return { recent, last, settlement: { live }, session: library?.session };
    });
  }

  diagnose({ sessionId, prompt = '' } = {}) {
    return this.#read({ sessionId }, ({ diagnose }, projectKey) => (
      { ...diagnose({ sessionId, projectKey, prompt: prompt.slice(0, 512) }), modelCalls: 0, budgetConsumed: 0 }
    ));
  }

  async #read({ sessionId }, view) {
    try {
      const service = this.ctx.get('mseLearning');
      if (typeof service?.engine.list !== 'function') refuse('core_unavailable');
      const { headers } = await this.#directory();
      const header = sessionId === undefined ? {} : headers.find(({ id }) => id === sessionId) ?? refuse('session_unknown');
      return { ok: true, ...(await view(service, header.cwd)) };
    } catch (error) {
      return { ok: false, code: error.code };
    }
  }

  async #directory() {
    const listed = (await this.ctx.get('sessionQuery').listSessions()).slice(0, 400).map(({ header }) => header);
    const own = listed.filter(({ origin, delegationDepth }) => origin !== 'subagent' && !delegationDepth);
    return { headers: own.sort((a, b) => b.createdAt - a.createdAt).slice(0, 64), truncated: own.length > 64 };
  }
}

for (const name of ['overview', 'sessions', 'lessons', 'lesson', 'recall', 'diagnose']) {
  Remote(name)(MseDetails.prototype[name], { kind: 'method', name, addInitializer: (run) => initializers.push(run) });
}
