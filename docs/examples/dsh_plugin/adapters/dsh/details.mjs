// The data behind the settings page. It only reads, and only the host says which project a session is in.
import { Remote, TypertRemoteService } from '@deepseek-ai/dsh-typert-protocol';
import { ask, refusal } from '../../src/core.mjs';

const METHODS = ['overview', 'sessions', 'lessons', 'lesson', 'recall', 'diagnose'];
const SESSIONS = 200;
const PAGE = 50;
const LIST_LIMIT = 100;

export class MseDetails extends TypertRemoteService {
  constructor(ctx) {
    super(ctx, 'mseDetails');
    // What `@Remote` does, for a Node without decorators.
    for (const name of METHODS) Remote(this[name], { kind: 'method', name, addInitializer: (mark) => mark.call(this) });
  }

  get learning() {
    return this.ctx.get('mseLearning');
  }

  async overview() {
    const { ok, code = null, counts = null } = ask(this.learning.engine, 'status', {});
    const enabled = this.learning.bridge.isEnabled();
    return { ok: true, enabled, paused: !enabled, store: { readable: ok, error: code }, counts, countsError: code };
  }

  async sessions() {
    const all = (await this.headers()).filter(({ origin }) => origin !== 'subagent');
    const newest = all.sort((a, b) => b.createdAt - a.createdAt).slice(0, SESSIONS);
    return { ok: true, sessions: newest.map(({ id, createdAt }) => ({ id, createdAt })), truncated: all.length > SESSIONS };
  }

  async lessons(params) {
    const listed = await this.listed(params);
    if (!listed.ok) return listed;
    const size = Math.max(1, Math.min(params.pageSize ?? 20, PAGE));
    const page = Math.max(1, params.page ?? 1);
    return { ok: true, items: listed.lessons.slice((page - 1) * size, page * size), total: listed.lessons.length, page };
  }

  async lesson(params) {
    const listed = await this.listed(params);
    if (!listed.ok) return listed;
    const lesson = listed.lessons.find(({ id }) => id === params.id);
    return lesson ? { ok: true, lesson } : refusal('lesson_not_in_scope');
  }

  async recall(params) {
    if (!params.sessionId) return refusal('session_required');
    return this.inScope(params, (projectKey) => this.learning.bridge.recallStatus(params.sessionId, projectKey));
  }

  async diagnose(params) {
    const { sessionId, prompt } = params;
    return this.inScope(params, (projectKey) => this.learning.bridge.diagnose({ sessionId, projectKey, prompt }));
  }

  listed(params) {
    return this.inScope(params, (projectKey) => ask(this.learning.engine, 'list', { projectKey, limit: LIST_LIMIT }));
  }

  async inScope({ sessionId }, read) {
    if (sessionId === undefined) return read(undefined);
    const header = (await this.headers()).find(({ id }) => id === sessionId);
    return header ? read(header.cwd) : refusal('session_unknown');
  }

  async headers() {
    return (await this.ctx.get('sessionQuery').listSessions()).map(({ header }) => header);
  }
}
