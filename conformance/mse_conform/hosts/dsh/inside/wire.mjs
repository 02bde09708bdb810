// DSH's hooks, for a bridge that has no entry of its own. `turnIdOf` gives a turn's id the type that it takes.
export const READ_ONLY_TOOLS = ['read', 'read_image'];
export const hasFailed = ({ isError, value }) => Boolean(isError || value?.timedOut || value?.exitCode);

export function wire(ctx, bridge, turnIdOf = Number) {
  const turns = new WeakMap();
  const tell = ({ session }, facts) => bridge.toolResult?.({ sessionId: session.id, turnId: turnIdOf(turns.get(session)), ...facts });
  ctx.on('agent/pre-step', (payload, next) => {
    turns.set(payload.agent.session, payload.turn);
    return bridge.preStep(payload, next);
  });
  ctx.on('llm/stream', (options, next) => bridge.stream(options, next));
  ctx.on('session/event', (session, event) => bridge.sessionEvent(session, event));
  ctx.on('tools/result', (execution, result) => (bridge.toolExecution
    ? bridge.toolExecution(execution, result)
    : tell(execution.agent, { failed: hasFailed(result), readOnly: READ_ONLY_TOOLS.includes(execution.name) })));
  ctx.on('agent/error', ({ agent }) => tell(agent, { failed: true }));
  ctx.on('session/disposed', (session) => bridge.closeSession?.(session.id));
  ctx.effect(() => () => bridge.dispose?.());
}
