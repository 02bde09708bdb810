// Put into a checkout. It writes down each call to the bridge, with the type at each path of its arguments.
import { appendFileSync } from 'node:fs';

const EVENTS = /^(turn|step|user|assistant|tool)\/(start|end|message|call|result)$/;
const DEPTH = 5;

function* paths(value, path) {
  yield [path, Array.isArray(value) ? 'list' : value == null ? 'NoneType' : typeof value];
  if (Object(value) !== value || value instanceof AbortSignal || path.split('.').length > DEPTH) return;
  const keys = /agent$/.test(path) ? ['id', 'session', 'options'] : /session$/.test(path) ? ['id', 'header', 'seq', 'eventAt'] : Object.keys(value);
  for (const key of keys) yield* paths(value[key], `${path}.${Array.isArray(value) ? '[]' : key}`);
}

export function watch(bridge, log) {
  const current = new Map();
  const note = (event, sessionId, given, prompt = null) => {
    const shape = Object.entries(given).flatMap(([name, value]) => [...paths(value, name)]);
    appendFileSync(log, `${JSON.stringify({ event, turn: current.get(sessionId) ?? null, prompt, paths: shape })}\n`);
  };
  const before = (name, tell) => {
    const own = bridge[name].bind(bridge);
    bridge[name] = (...given) => {
      tell(...given);
      return own(...given);
    };
  };
  before('sessionEvent', (session, event) => {
    const { type, data } = event;
    if (type === 'turn/start') current.set(session.id, `${session.id} ${data.turn} ${process.pid}`);
    if (EVENTS.test(type)) note([type, data.reason?.kind, data.source?.kind.split(':')[0]].filter(Boolean).join(' '), session.id, { session, event });
    if (type === 'turn/end') current.delete(session.id);
  });
  before('preStep', (payload) => {
    const { agent: { session }, step, messages } = payload;
    note(`preStep ${step}`, session.id, { payload }, step === 1 ? messages.at(-1).content.flatMap(({ text }) => text ?? []).join('\n') : null);
  });
  before('toolExecution', (execution, result) => note(`toolExecution ${result.isError}`, execution.agent.session.id, { execution, result }));
  before('toolResult', (told) => note('toolResult', told.sessionId, { told }));
  before('closeSession', (id) => note('closeSession', null, { id }));
  const stream = bridge.stream.bind(bridge);
  bridge.stream = (options, next) => {
    if (!current.has(options.sessionId)) return stream(options, next); // A reflection.
    note('stream', options.sessionId, { options });
    return stream(options, async function* told() {
      for await (const chunk of next()) {
        if (chunk.type === 'finish') note(`finish ${chunk.reason.kind}`, options.sessionId, { chunk });
        yield chunk;
      }
    });
  };
  return bridge;
}
