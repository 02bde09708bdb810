// A DSH plugin that writes the host's events to the trace, as the kit's events. It changes nothing.
import { watchBridge } from './bridge.mjs';
import { watchEngine } from './engine.mjs';
import { begin, end, settings } from './log.mjs';
import { READ_ONLY_TOOLS, hasFailed } from './wire.mjs';

const STATUSES = { completed: 'completed', error: 'failed', 'max-tokens': 'capped' };
const SUCCESSES = ['stop', 'tool-calls', 'max-tokens'];
const CAPABILITIES = ['steps', 'project', 'embedded'];
const NOTICES = { 'subagent-settled': 'delegation', schedule: 'cron' };
const FIRST = { prepend: true };

export const name = 'mse-conform-observer';

export function apply(ctx) {
  const observer = new Observer(ctx);
  end(begin('event', 'start', { home: process.env.DSH_HOME ?? '' }), { result: { host: 'DSH', capabilities: CAPABILITIES } });
  ctx.on('session/event', (session, event) => observer.sessionEvent(session, event), FIRST);
  if (settings.stores) { // The SDK has no call for the stop button.
    process.on('SIGUSR2', () => observer.turns.forEach(({ agent }) => agent.cancel({ kind: 'user' })));
  } else {
    process.once('exit', () => begin('note', 'host.exited', {}));
  }
}

const textOf = ({ content }) => (
  typeof content === 'string' ? content : (content ?? []).filter(({ type }) => type === 'text').map(({ text }) => text).join('\n')
);
const isTyped = ({ role, source }) => role === 'user' && source?.kind === 'user';
const raised = (error) => ({ code: 'raised', message: `${error?.name ?? 'Error'}: ${error?.message ?? error}` });

class Observer {
  /** By session id. A session runs one turn at a time. */
  turns = new Map();
  listening = [];

  constructor(ctx) {
    this.ctx = ctx;
  }

  /** Plugins load in no fixed order, so the observer takes its places anew whenever no turn is running. */
  listen() {
    const { ctx } = this;
    for (const stop of this.listening) stop();
    this.listening = [
      ctx.on('agent/pre-step', (payload, next) => this.preStep(payload, next), FIRST),
      ctx.on('llm/stream', (options, next) => this.stream(options, next)), // Last, and so nearest to the model.
      ctx.on('tools/result', (execution, result) => this.toolResult(execution, result), FIRST),
      ctx.on('agent/error', (failure) => this.agentError(failure), FIRST),
      ctx.on('session/disposed', (session) => this.tell('session.end', { sessionId: session.id, reason: 'shutdown' }), FIRST),
    ];
  }

  /** The other listeners run before the answer is written. */
  tell(method, params) {
    const id = begin('event', method, params);
    queueMicrotask(() => end(id, {}));
  }

  sessionEvent(session, { type, data }) {
    if (type === 'turn/start' && !this.turns.size) this.listen();
    if (type === 'turn/start') {
      const service = this.ctx.get('mseLearning');
      watchEngine(service?.engine);
      if (!settings.stores) watchBridge(service?.bridge);
    }
    if (type === 'turn/end') this.endTurn(session.id, STATUSES[data.reason?.kind] ?? 'interrupted');
  }

  endTurn(sessionId, status) {
    const turn = this.turns.get(sessionId);
    if (this.turns.delete(sessionId)) this.tell('turn.end', { ...turn.ids, status });
  }

  async preStep({ agent, turn: number, step, messages }, next) {
    const { id: sessionId, header } = agent.session;
    const ids = { sessionId, turnId: String(number) };
    const isFirst = this.turns.get(sessionId)?.ids.turnId !== ids.turnId;
    const typed = messages.filter(isTyped);
    const prompt = (typed.length ? typed : messages).map(textOf).join('\n');
    if (isFirst) this.turns.set(sessionId, { ids, agent, opening: messages.map(({ id }) => id), requests: 0 });
    const turn = this.turns.get(sessionId);
    const project = header.cwd ? { projectKey: header.cwd } : {};
    const id = isFirst
      ? begin('event', 'turn.start', { ...ids, prompt, origin: originOf(header, messages), ...project })
      : begin('event', 'turn.step', { ...ids, step, ...(typed.length ? { prompt } : {}) });
    try {
      const decision = await next();
      const result = decision?.kind === 'enter' ? changeOf(messages, decision.messages) : {};
      turn.suspected ||= Boolean(result.context);
      end(id, { result });
      return decision;
    } catch (error) {
      turn.suspected = true;
      end(id, { error: raised(error) });
      throw error;
    }
  }

  async *stream(options, next) {
    const turn = this.turns.get(options.sessionId);
    const from = options.messages.findIndex(({ id }) => turn?.opening.includes(id));
    if (from < 0) return yield* next(); // A title or a reflection.
    const request = { ...turn.ids, requestId: `${turn.ids.turnId}:api:${++turn.requests}` };
    const own = options.messages.slice(from).filter((message) => isTyped(message) || isAdapters(message));
    this.tell('request.start', { ...request, messages: own.map((message) => ({ role: 'user', content: textOf(message) })) });
    let isOver = false;
    const finish = (ok) => {
      if (!isOver && !options.signal?.aborted) this.tell('request.end', { ...request, ok });
      if (!isOver) turn.providerFailed = !ok;
      isOver = true;
    };
    try {
      for await (const chunk of next()) {
        if (chunk.type === 'finish') finish(SUCCESSES.includes(chunk.reason.kind));
        yield chunk;
      }
    } finally {
      finish(false);
    }
    return undefined;
  }

  toolResult({ agent, name: tool }, result) {
    const turn = this.turns.get(agent?.session.id);
    const failed = hasFailed(result);
    if (turn) this.tell('tool.result', { ...turn.ids, name: tool, readOnly: READ_ONLY_TOOLS.includes(tool), failed });
  }

  agentError({ agent, error }) {
    const turn = this.turns.get(agent.session.id);
    // In a live run nothing but the scripted model and the plugin can fail a turn.
    if (turn && !turn.providerFailed && (settings.stores || (turn.suspected && !turn.requests))) {
      const cause = [error?.message ?? error, error?.cause?.message].filter(Boolean).join(': ');
      begin('note', 'host.rejected', { message: `DSH failed the turn because of the plugin: ${cause}` });
    }
    this.endTurn(agent.session.id, 'failed');
  }
}

function originOf({ origin, delegationDepth }, messages) {
  if (origin === 'subagent' || delegationDepth > 0) return 'subagent';
  if (messages.some(({ source }) => source?.form === 'internal-review')) return 'review';
  if (messages.some(isTyped) && !['internal', 'system'].includes(origin)) return 'user';
  return NOTICES[messages[0]?.source?.kind] ?? 'notice';
}

/** DSH's own plugins add messages too, each with a kind of its own. In a recording so may the user's other plugins. */
function isAdapters(message) {
  const source = `${message.source?.kind} ${message.source?.plugin ?? ''}`;
  if (message.role !== 'user') return false;
  if (textOf(message).includes(settings.header)) return true;
  if (settings.plugin) return source.includes(settings.plugin);
  return (settings.stores ? /^(plugin|user|undefined)\b|mse/ : /mse/).test(source);
}

function changeOf(before, after) {
  const added = after.filter((message) => !before.some(({ id }) => id === message.id) && isAdapters(message)).map(textOf);
  const change = {};
  for (const typed of before.filter(isTyped)) {
    const [old, now] = [textOf(typed), textOf(after.find(({ id }) => id === typed.id) ?? {})];
    if (!now.includes(old)) change.prompt = now;
    else if (now !== old) added.unshift(now.replace(old, '').replace(/^\n+|\n+$/g, ''));
  }
  return added.length ? { ...change, context: added.join('\n\n') } : change;
}
