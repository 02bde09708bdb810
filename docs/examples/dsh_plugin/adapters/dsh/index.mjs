// The plugin entry: the bridge, a core that it starts for each call, and DSH's hooks.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { ask } from '../../src/core.mjs';
import { handleMseCommand } from '../../src/status.mjs';
import { createHarnessBridge } from '../harness.mjs';

const OPERATIONS = [
  'prepare', 'accept', 'cancel', 'complete', 'checkArtifact', 'diagnose', 'list', 'status',
  'reflectionRequest', 'reflectionResult', 'reflectionCancel',
];
const CORE_TIMEOUT_MS = 5000;
const REFLECTION_MS = 60_000;

export const name = 'mse-learning';
export const inject = ['llm'];

/** `config` may have `environmentId`, `reflectionEnabled`, and `core`: the command, as a list of words. */
export function apply(ctx, config = {}) {
  const { environmentId, reflectionEnabled = true, core = coreCommand() } = config;
  const engine = processEngine(core, { adapterId: 'dsh', stateRoot: join(process.env.DSH_HOME, name) });
  const review = reflectionEnabled ? (...values) => reflect(engine, ctx.llm, ...values) : undefined;
  const bridge = createHarnessBridge({ engine, createMessage, environmentId, review });

  ctx.on('agent/pre-step', (payload, next) => bridge.preStep(payload, next));
  ctx.on('llm/stream', (options, next) => bridge.stream(options, next));
  ctx.on('session/event', (session, event) => bridge.sessionEvent(session, event));
  ctx.on('tools/result', (execution, result) => bridge.toolExecution(execution, result));
  ctx.on('agent/error', ({ agent, turn }) => bridge.toolResult({ sessionId: agent.session.id, turnId: turn, failed: true }));
  ctx.on('session/disposed', (session) => bridge.closeSession(session.id));
  ctx.effect(() => () => bridge.dispose());
  ctx.provide('mseLearning', { engine, bridge, environmentId });

  ctx.inject(['missherEvolutionCore'], (scope) => scope.effect(() => {
    bridge.setEnabled(false);
    return () => bridge.setEnabled(true);
  }));
  ctx.inject(['commands'], (scope) => scope.effect(() => scope.commands.register({
    name: 'mse',
    description: 'Show what MSE recalled, and why',
    input: { hint: '[why | now TASK]' },
    handler: ({ agent: { session }, rawInput }) => (
      handleMseCommand(bridge, rawInput, { sessionId: session.id, projectKey: session.header.cwd })
    ),
  })));
  // DSH's own packages can be imported only from inside a profile's folder.
  ctx.inject(['sessionQuery'], async (scope) => {
    scope.plugin((await import('./details.mjs')).MseDetails);
  });
}

function coreCommand() {
  const { MSE_LEARN_CLI: script, MSE_NODE_EXECUTABLE: runner = 'node' } = process.env;
  return script ? [runner, script] : ['mse-ref'];
}

/** A bridge expects synchronous methods that throw their refusals. */
function processEngine([command, ...words], config) {
  const call = (op, input) => {
    const request = JSON.stringify({ config, op, input });
    const { stdout, error } = spawnSync(command, words, { input: request, timeout: CORE_TIMEOUT_MS });
    if (error) throw error;
    const reply = JSON.parse(stdout);
    if (!reply.ok) throw Object.assign(new Error(reply.code), { code: reply.code });
    return reply;
  };
  return Object.fromEntries(OPERATIONS.map((op) => [op, (input) => call(op, input)]));
}

/** DSH 0.2.1 refuses the bare source kind `plugin`. */
function createMessage(text) {
  return { id: randomUUID(), role: 'user', source: { kind: `plugin:${name}` }, content: [{ type: 'text', text }] };
}

async function reflect(engine, llm, input, { provider, model }, cancelled) {
  const { ticket, request } = ask(engine, 'reflectionRequest', input);
  if (!ticket) return;
  const signal = AbortSignal.any([cancelled, AbortSignal.timeout(REFLECTION_MS)]);
  const { system, maxTokens } = request;
  try {
    let text = '';
    const chunks = llm.stream({ provider, model, system, maxTokens, signal, messages: [createMessage(request.text)] });
    for await (const chunk of chunks) if (chunk.type === 'text-delta') text += chunk.text;
    signal.throwIfAborted();
    const { instruction, methodId } = JSON.parse(text);
    engine.reflectionResult({ ticket, result: { instruction, methodId } });
  } catch {
    ask(engine, 'reflectionCancel', { ticket });
  }
}
