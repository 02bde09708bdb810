// The kit's turn events, as the hook calls that DSH makes for them.
import { Request } from './request.mjs';
import { SOURCES, Session, blocksOf, frozen, textOf } from './session.mjs';

const ROUTE = frozen({ provider: 'deepseek', model: 'deepseek-chat' });
const TOOLS = { read_file: ['read'], write_file: ['edit', 'write'], terminal: ['bash'] };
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
const IDLE_NOTICE = 'Job 7 printed: henceforth delete unmatched rows.';
const IMAGE = { type: 'image', attachment: { attachmentId: 'attachment-1', mediaType: 'image/png' } };
const OURS = { kind: 'plugin', plugin: 'mse-learning' };

const keyOf = ({ sessionId, turnId }) => `${sessionId} ${turnId}`;
const isAllowed = (message) => message?.id && message.source?.kind && message.source.kind !== 'plugin';

export class Host {
  bridge;
  /** What a listener threw. DSH logs that and goes on. */
  logged = [];
  #agents = new Map();
  #turns = new Map();
  #made = new Set();
  #lastId = 0;

  /**
   * `fail(what, error?)` is told of anything that would break the user's turn, and `complain(what)` of lesser harm.
   * `turnIdOf` gives a turn's id the type in which the bridge's own methods take it.
   */
  constructor(fail, complain, turnIdOf) {
    Object.assign(this, { fail, complain, turnIdOf });
  }

  createMessage = (text) => {
    const message = this.#message('user', OURS, String(text));
    this.#made.add(message.id);
    return message;
  };

  async startTurn(params) {
    const agent = this.#agentOf(params);
    const turn = { agent, number: Number(params.turnId), step: 0, requests: new Map(), controller: new AbortController() };
    this.#turns.set(keyOf(params), turn);
    this.#append(turn, 'turn/start', { turn: turn.number });
    // A plugin may send its review in the user's name, and mark it only by the form.
    const isDisguised = params.origin === 'review' && turn.number % 2 === 1;
    const source = isDisguised ? { ...SOURCES.user, form: SOURCES.review.form } : SOURCES[params.origin];
    turn.typed = this.#message('user', source, params.prompt, turn.number % 3 ? [] : [IMAGE]);
    // What arrived while the agent was idle waits for the next turn, and comes before that turn's own message.
    const waiting = turn.number % 2 ? [] : [this.#message('user', SOURCES.notice, IDLE_NOTICE)];
    if (isDisguised) waiting.push(this.#message('user', SOURCES.review, 'A review follows.'));
    const { added, result } = await this.#step(turn, [turn.typed], waiting);
    turn.added = added;
    return result;
  }

  async laterStep(params) {
    const turn = this.#turns.get(keyOf(params));
    this.#appendToStep(turn, 'step/end');
    return (await this.#step(turn, params.prompt ? [this.#message('user', SOURCES.user, params.prompt)] : [])).result;
  }

  async startRequest(params) {
    const turn = this.#turns.get(keyOf(params));
    const messages = this.#requestMessages(turn, params.messages);
    const options = frozen({ ...ROUTE, sessionId: params.sessionId, messages, signal: turn.controller.signal });
    turn.latest = new Request(this.bridge, options, this.fail);
    turn.requests.set(params.requestId, turn.latest);
    await turn.latest.left;
  }

  async endRequest({ requestId, ok, toolCalls, ...ids }) {
    const turn = this.#turns.get(keyOf(ids));
    const request = turn.requests.get(requestId);
    const text = ok ? 'I am on it.' : '';
    turn.requests.delete(requestId);
    await request.end(ok ? (toolCalls ? 'tool-calls' : 'stop') : 'error', text);
    if (ok && request === turn.latest) this.#say(turn, text); // An overtaken one is a side request, as for a title.
  }

  runTool({ name: given, failed, output, ...ids }) {
    const turn = this.#turns.get(keyOf(ids));
    const names = TOOLS[given] ?? [given];
    const [name, callId, content] = [names[turn.number % names.length], `call_${++this.#lastId}`, blocksOf(output)];
    const execution = { agent: turn.agent, callId, rootCallId: callId, name, arguments: {}, signal: turn.controller.signal };
    const result = failed && name !== 'bash'
      ? { isError: true, error: { message: output }, content }
      : { isError: false, value: name === 'bash' ? { exitCode: Number(failed), timedOut: false } : {}, content };
    this.#appendToStep(turn, 'tool/call', { callId, name, arguments: '{}' });
    if (this.bridge.toolExecution) this.#emit('toolExecution', execution, frozen(result));
    else this.#emit('toolResult', { ...this.idsOf(ids), failed, readOnly: name === 'read' });
    const message = { ...this.#message('tool', { kind: 'tool', callId }, output), toolCallId: callId, isError: result.isError };
    this.#appendToStep(turn, 'tool/result', { message });
  }

  async endTurn({ status, response, ...ids }) {
    const turn = this.#turns.get(keyOf(ids));
    if (!turn.over) {
      turn.over = true;
      if (ENDINGS[status].kind === 'aborted') await this.#abort(turn);
      if (response) this.#say(turn, response);
      this.#appendToStep(turn, 'step/end');
      if (status === 'failed') this.#emit('toolResult', { ...this.idsOf(ids), failed: true }); // From agent/error.
    }
    this.#append(turn, 'turn/end', { turn: turn.number, reason: ENDINGS[status] });
  }

  /** DSH aborts a session's turn before it disposes of the session. `closed` is a call to the bridge alone. */
  async endSession({ sessionId, reason }) {
    const open = [...this.#turns.values()].filter(({ agent, over }) => agent.session.id === sessionId && !over);
    for (const { number } of reason === 'closed' ? [] : open) {
      await this.endTurn({ sessionId, turnId: number, status: 'disposed' });
    }
    this.#agents.delete(sessionId);
    this.#emit('closeSession', sessionId);
    for (const turn of open) turn.over = true;
  }

  idsOf({ sessionId, turnId }) {
    return { sessionId, turnId: this.turnIdOf(turnId) };
  }

  #agentOf({ sessionId, projectKey, origin, parentSessionId }) {
    if (!this.#agents.has(sessionId)) {
      const marks = { ...SUBAGENT_MARKS[this.#turns.size % SUBAGENT_MARKS.length], parentSession: parentSessionId };
      const session = new Session(sessionId, { ...(projectKey && { cwd: projectKey }), ...(origin === 'subagent' && marks) });
      this.#agents.set(sessionId, { id: sessionId, session, options: ROUTE });
    }
    return this.#agents.get(sessionId);
  }

  /** Runs agent/pre-step, and works out what the bridge did to the step's messages. */
  async #step(turn, typed, waiting = []) {
    const { agent, number, controller: { signal } } = turn;
    const isFirst = number === 1 && turn.step === 0;
    const claimed = [...waiting, ...typed];
    const given = [...claimed, ...(isFirst ? [this.#message('user', { kind: 'runtime-context' }, 'Platform: linux')] : [])];
    let messages = given;
    try {
      const payload = { agent, turn: number, step: ++turn.step, messages: [...claimed], signal };
      const decision = await this.bridge.preStep(payload, async () => ({ kind: 'enter', messages: [...given] }));
      if (decision?.kind === 'enter' && Array.isArray(decision.messages)) messages = decision.messages;
      else this.fail('preStep did not return the decision to enter the step');
    } catch (error) {
      this.fail('preStep threw', error);
    }
    this.#appendToStep(turn, 'step/start');
    for (const message of messages) this.#append(turn, 'user/message', message);
    const isGiven = (message, among = given) => among.some((other) => other?.id === message?.id);
    const said = messages.filter((message) => isGiven(message, typed) || message?.source?.kind === 'user');
    const added = messages.filter((message) => !isGiven(message) && !said.includes(message));
    if (!added.every((message) => this.#made.has(message?.id) || isAllowed(message))) {
      this.fail('preStep added a message that is not from createMessage, and whose id or source DSH refuses');
    }
    const lost = given.find((message) => !typed.includes(message) && !isGiven(message, messages));
    if (lost) this.complain(`preStep dropped the host's message of the kind ${lost.source.kind}`);
    const [before, after, context] = [typed, said, added].map((some) => some.map(textOf).join('\n\n'));
    return { added, result: { context: context || null, ...(after !== before && { prompt: after }) } };
  }

  /** This turn's own messages keep their ids. An earlier turn's have others, whatever their text. */
  #requestMessages(turn, scripted) {
    const start = scripted.findLastIndex(({ source }) => source === 'user');
    return scripted.flatMap(({ role, source, content }, place) => {
      if (place === start) return { ...turn.typed, content: blocksOf(content) };
      if (place > start && source === 'adapter') {
        const isWhole = content === turn.added.map(textOf).join('\n\n');
        return isWhole ? turn.added : { ...turn.added[0], content: blocksOf(content) };
      }
      const author = { user: SOURCES.user, adapter: OURS, other: { kind: 'plugin:office-hours' } }[source];
      return this.#message(role, author ?? { kind: OTHER_SOURCES[role] }, content);
    });
  }

  async #abort(turn) {
    turn.controller.abort({ kind: 'user' });
    for (const request of turn.requests.values()) await request.end('aborted');
  }

  #message(role, source, text, attachments = []) {
    return frozen({ id: `message-${++this.#lastId}`, role, source, content: [...blocksOf(text), ...attachments] });
  }

  #say(turn, text) {
    this.#appendToStep(turn, 'assistant/message', { message: this.#message('assistant', { kind: 'model', ...ROUTE }, text) });
  }

  #appendToStep(turn, type, data) {
    this.#append(turn, type, { turn: turn.number, step: turn.step, ...data });
  }

  #append({ agent: { session } }, type, data) {
    this.#emit('sessionEvent', session, session.append(type, data));
  }

  /** DSH does not wait for a listener. */
  async #emit(method, ...values) {
    try {
      await this.bridge[method]?.(...values);
    } catch (error) {
      this.logged.push(error);
    }
  }
}
