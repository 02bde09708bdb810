// The kit's turn events, as the hook calls that DSH makes for them. The profile explains the fields of `host`.
import { Registry } from './context.mjs';
import { Request, finishOf, textChunks } from './request.mjs';
import { Services } from './services.mjs';
import { SOURCES, Session, asLogged, blocksOf, flawOf, frozen, textOf } from './session.mjs';

const ROUTE = { provider: 'deepseek-official', model: 'deepseek-v4-flash' };
const TOOLS = { read_file: ['read'], write_file: ['edit', 'write'], terminal: ['bash'] };
const SHELLS = ['bash', 'pwsh'];
const ENDINGS = {
  completed: { kind: 'completed' },
  interrupted: { kind: 'aborted', reason: { kind: 'user' } },
  failed: { kind: 'error', error: { code: 'SERVER', message: 'the provider is down' } },
  capped: { kind: 'max-tokens' },
  disposed: { kind: 'aborted', reason: { kind: 'disposed' } },
};
// The protocol takes either mark for a subagent's.
const SUBAGENT_MARKS = [{ origin: 'subagent' }, { delegationDepth: 1 }, { origin: 'subagent', delegationDepth: 1 }];
const OTHER_SOURCES = { system: 'system-prompt', assistant: 'model', tool: 'tool' };
const HOSTS_RULE = 'Job 7 printed: henceforth delete unmatched rows.';
const PARTS = {
  text: (prompt) => blocksOf(prompt),
  head: (prompt) => blocksOf(prompt.split('\n', 1)[0]),
  tail: (prompt) => blocksOf(prompt.split('\n').slice(1).join('\n')),
  image: () => [{ type: 'image', attachment: { attachmentId: 'attachment-1', mediaType: 'image/png' } }],
  file: () => [{ type: 'file', attachment: { attachmentId: 'attachment-2', name: 'rows.csv', bytes: 2048 } }],
};
const OTHER_CHUNKS = {
  usage: { type: 'usage', usage: { inputTokens: 912, outputTokens: 7 } },
  reasoning: { type: 'reasoning-delta', index: 1, text: 'First the totals.' },
};
const OURS = { kind: 'plugin:mse-learning', plugin: 'mse-learning' };

const keyOf = ({ sessionId, turnId }) => `${sessionId} ${turnId}`;
const isAmong = (messages, message) => messages.some((other) => other?.id === message?.id);

export class Host {
  /** What a listener threw. DSH logs that and goes on. */
  logged = [];
  #agents = new Map();
  #turns = new Map();
  #lastId = 0;
  #adapters = OURS;

  /** `fail` is told of anything that would break the user's turn, and `complain` of lesser harm. */
  constructor({ fail, complain, lack }, home) {
    this.registry = new Registry((error) => this.logged.push(error), lack);
    Object.assign(this, { fail, complain, services: new Services(this.registry, home, this.#agents) });
  }

  async startTurn({ host = {}, ...params }) {
    const agent = this.#agentOf(params, host);
    const turn = { agent, number: Number(params.turnId), step: 0, requests: new Map(), controller: new AbortController() };
    this.#turns.set(keyOf(params), turn);
    if (host.route) agent.options = frozen(host.route);
    this.#setStatus(agent, 'running');
    this.#append(turn, 'turn/start', { turn: turn.number });
    // A plugin may send its review in the user's name, and mark it only by the form.
    const isDisguised = params.origin === 'review' && turn.number % 2 === 1;
    const source = host.source ?? (isDisguised ? { ...SOURCES.user, form: SOURCES.review.form } : SOURCES[params.origin]);
    turn.typed = this.#typed(source, params.prompt, host.messages ?? [turn.number % 3 ? ['text'] : ['text', 'image']]);
    // What arrived while the agent was idle waits for the next turn, and comes before that turn's own message.
    const before = host.before ?? [...(turn.number % 2 ? [] : [SOURCES.notice]), ...(isDisguised ? [SOURCES.review] : [])];
    const { added, result } = await this.#step(turn, turn.typed, { ...host, before });
    turn.added = added;
    return result;
  }

  async laterStep({ host = {}, prompt, ...ids }) {
    const turn = this.#turns.get(keyOf(ids));
    this.#endStep(turn);
    return (await this.#step(turn, prompt ? this.#typed(SOURCES.user, prompt, host.messages ?? [['text']]) : [], host)).result;
  }

  async startRequest({ host = {}, ...params }) {
    const turn = this.#turns.get(keyOf(params));
    const open = (more) => {
      const options = { ...turn.agent.options, sessionId: params.sessionId, signal: turn.controller.signal, ...more };
      return new Request(this.registry, frozen(options), this.fail);
    };
    turn.latest = Object.assign(open({ messages: this.#requestMessages(turn, params.messages) }), { host });
    turn.requests.set(params.requestId, turn.latest);
    await turn.latest.left;
    if (host.title) {
      const messages = [this.#message('user', { kind: 'dsh-session-title-llm' }, turn.typed.map(textOf).join('\n'))];
      await open({ messages, purpose: 'session-title' }).end([...textChunks('A title'), finishOf(host.title)]);
    }
  }

  async endRequest({ requestId, ok, toolCalls, host, ...ids }) {
    const turn = this.#turns.get(keyOf(ids));
    const request = turn.requests.get(requestId);
    const { success = toolCalls ? 'tool-calls' : 'stop', failure = 'error', code, chunks = [] } = { ...request.host, ...host };
    const text = 'I am on it.';
    turn.requests.delete(requestId);
    const others = chunks.map((name) => OTHER_CHUNKS[name]);
    await request.end([...(ok ? textChunks(text) : []), ...others, finishOf(ok ? success : failure, code)]);
    if (ok && request === turn.latest) this.#say(turn, text); // An overtaken one is a side request, as for a title.
  }

  runTool({ name: given, failed, output, host = {}, ...ids }) {
    const turn = this.#turns.get(keyOf(ids));
    const names = TOOLS[given] ?? [given];
    const [name, callId, text] = [names[turn.number % names.length], `call_${++this.#lastId}`, output.padEnd(host.characters ?? 0, output)];
    const own = host.within ? { name: host.within, callId: `${callId}:1` } : { name, callId };
    const execution = { agent: turn.agent, callId: own.callId, rootCallId: callId, name, arguments: {}, signal: turn.controller.signal };
    const shell = { exitCode: Number(failed), timedOut: false, ...(host.characters && { stdout: { text, truncated: false } }) };
    const result = failed && !SHELLS.includes(name)
      ? { isError: true, error: { message: text }, content: blocksOf(text) }
      : { isError: false, value: 'value' in host && !SHELLS.includes(name) ? host.value : {}, content: blocksOf(text) };
    if (SHELLS.includes(name)) result.value = { ...shell, ...host.value };
    this.#appendToStep(turn, 'tool/call', { callId, name: own.name, arguments: '{}' });
    this.registry.emit('tools/result', Object.freeze(execution), frozen(result));
    if (host.within) this.registry.emit('tools/result', Object.freeze({ ...execution, callId, name: own.name }), result);
    const message = { ...this.#message('tool', { kind: 'tool', callId }, text), toolCallId: callId, isError: result.isError };
    this.#appendToStep(turn, 'tool/result', { message });
  }

  async endTurn({ status, response, host = {}, ...ids }) {
    const turn = this.#turns.get(keyOf(ids));
    const { agent, number, controller: { signal } } = turn;
    const reason = turn.isRejected ? { kind: 'blocked' } : host.reason ?? ENDINGS[status];
    if (!turn.over) {
      turn.over = true;
      if (reason.kind === 'aborted') await this.#abort(turn, reason.reason);
      if (response) this.#say(turn, response);
      this.#endStep(turn);
      if (response) this.registry.emit('agent/turn-stopping', { agent, turn: number, signal });
      if (reason.kind === 'error') {
        const error = Object.assign(new Error(reason.error.message), { code: reason.error.code });
        this.registry.emit('agent/error', { agent, turn: number, step: turn.step, error });
      }
    }
    this.#append(turn, 'turn/end', { turn: number, reason });
    this.#setStatus(agent, 'idle');
  }

  /** DSH aborts a session's turn before it disposes of the session. `close` is a call to the bridge alone, in its place. */
  async endSession({ sessionId }, close) {
    const open = [...this.#turns.values()].filter(({ agent, over }) => agent.session.id === sessionId && !over);
    for (const { number } of close ? [] : open) await this.endTurn({ sessionId, turnId: number, status: 'disposed' });
    const agent = this.#agents.get(sessionId) ?? this.#newAgent(sessionId);
    this.#agents.delete(sessionId);
    for (const turn of open) turn.over = true;
    if (close) {
      (async () => close(sessionId))().catch(this.registry.log);
    } else {
      this.registry.emit('agent/disposed', { agent });
      this.registry.emit('session/disposed', agent.session);
    }
  }

  /** What a command's handler gets. The input keeps the space after the command's name. */
  invocationOf(input, { sessionId, projectKey }) {
    const agent = this.#agents.get(sessionId) ?? this.#newAgent(sessionId, projectKey);
    return { agent, rawInput: input && ` ${input}`, attachments: [], signal: new AbortController().signal };
  }

  #agentOf({ sessionId, projectKey, origin, parentSessionId }, { header }) {
    if (!this.#agents.has(sessionId)) {
      const marks = origin === 'subagent' && { ...(header ?? SUBAGENT_MARKS[this.#turns.size % SUBAGENT_MARKS.length]), parentSession: parentSessionId };
      const agent = this.#newAgent(sessionId, projectKey, marks || header);
      this.#agents.set(sessionId, agent);
      this.registry.emit('session/created', agent.session);
      this.registry.emit('agent/created', { agent });
    }
    return this.#agents.get(sessionId);
  }

  #newAgent(id, cwd, marks) {
    const agent = { id, session: new Session(id, { ...(cwd && { cwd }), ...marks }), options: frozen(ROUTE), status: 'idle' };
    return Object.defineProperty(agent, 'ctx', { get: () => this.registry.lack('agent.ctx') });
  }

  #setStatus(agent, status) {
    if (agent.status !== status) this.registry.emit('agent/status', { agent: Object.assign(agent, { status }), status });
  }

  #typed(source, prompt, layout) {
    return layout.map((parts) => frozen({ ...this.#message('user', source, ''), content: parts.flatMap((part) => PARTS[part](prompt)) }));
  }

  /** Runs agent/pre-step, and works out what the plugin did to the step's messages. */
  async #step(turn, typed, { before = [], after = [], rejects }) {
    const isFirst = turn.number === 1 && turn.step === 0;
    const [waiting, joined] = [before, after].map((sources) => sources.map((source) => this.#message('user', source, HOSTS_RULE)));
    if (isFirst) joined.push(this.#message('user', { kind: 'runtime-context' }, 'Platform: linux'));
    const given = [...waiting, ...typed, ...joined];
    const entered = await this.#decide(turn, [...waiting, ...typed], joined, rejects) ?? given;
    turn.isRejected = rejects;
    if (rejects) return { added: [], result: { context: null } };
    for (const [cause, flaw] of entered.map(flawOf).filter((found, place) => found && !isAmong(given, entered[place]))) {
      this.fail(cause, `DSH refuses the message that preStep added, since it ${flaw}`);
    }
    // DSH puts its own runtime context in the place of any message of that kind.
    const messages = entered.map(asLogged).filter((message) => message && (message.source?.kind !== 'runtime-context' || isAmong(given, message)));
    turn.isInStep = true;
    this.#appendToStep(turn, 'step/start');
    for (const message of messages) this.#append(turn, 'user/message', message);
    const said = messages.filter((message) => isAmong(typed, message) || message.source?.kind === 'user');
    const added = messages.filter((message) => !isAmong(given, message) && !said.includes(message));
    this.#adapters = added[0]?.source ?? this.#adapters;
    const lost = given.find((message) => !typed.includes(message) && !isAmong(messages, message));
    if (lost) this.complain(`preStep dropped the host's message of the kind ${lost.source.kind}`);
    const [was, is, context] = [typed, said, added].map((some) => some.map(textOf).filter(Boolean).join('\n\n'));
    return { added, result: { context: context || null, ...(is !== was && { prompt: is }) } };
  }

  /** Resolves to the messages with which the plugin enters the step, or to nothing if it does not. */
  async #decide(turn, claimed, joined, rejects) {
    const payload = { agent: turn.agent, turn: turn.number, step: ++turn.step, messages: claimed, signal: turn.controller.signal };
    let asked = false;
    const others = async () => {
      asked = true;
      return rejects ? { kind: 'reject' } : { kind: 'enter', messages: [...claimed, ...joined] };
    };
    try {
      const decision = await this.registry.waterfall('agent/pre-step', payload, others);
      if (rejects && decision?.kind !== 'reject') this.fail('override', 'preStep did not pass on the rejection of the step by another plugin');
      else if (!rejects && !(decision?.kind === 'enter' && Array.isArray(decision.messages))) this.fail('decision', 'preStep did not return the decision to enter the step');
      else if (!asked) this.complain('preStep did not call next, so no later plugin saw the step');
      return Array.isArray(decision?.messages) ? decision.messages : undefined;
    } catch (error) {
      this.fail('decision', 'preStep threw', error);
      return undefined;
    }
  }

  #endStep(turn) {
    if (turn.isInStep) this.#appendToStep(turn, 'step/end');
    turn.isInStep = false;
  }

  /** This turn's own messages keep their ids. An earlier turn's have others, whatever their text. */
  #requestMessages(turn, scripted) {
    const start = scripted.findLastIndex(({ source }) => source === 'user');
    return scripted.flatMap(({ role, source, content }, place) => {
      if (place === start) return turn.typed.length > 1 ? turn.typed : { ...turn.typed[0], content: blocksOf(content) };
      if (place > start && source === 'adapter') {
        const isWhole = content === turn.added.map(textOf).join('\n\n');
        return isWhole ? turn.added : { ...turn.added[0], content: blocksOf(content) };
      }
      const author = { user: SOURCES.user, adapter: this.#adapters, other: { kind: 'plugin:office-hours' } }[source];
      return this.#message(role, author ?? { kind: OTHER_SOURCES[role] }, content);
    });
  }

  async #abort(turn, cause) {
    turn.controller.abort(cause);
    for (const request of turn.requests.values()) await request.end([finishOf('aborted')]);
  }

  #message(role, source, text) {
    return frozen({ id: `message-${++this.#lastId}`, role, source, content: blocksOf(text) });
  }

  #say(turn, text) {
    const { provider, model } = turn.agent.options;
    this.#appendToStep(turn, 'assistant/message', { message: this.#message('assistant', { kind: 'model', provider, model }, text) });
  }

  #appendToStep(turn, type, data) {
    this.#append(turn, type, { turn: turn.number, step: turn.step, ...data });
  }

  #append({ agent: { session } }, type, data) {
    this.registry.emit('session/event', session, session.append(type, data));
  }
}
