// What a verifier or the operator tells a DSH bridge in a recorded session.
import { begin, end } from './log.mjs';

const HOOKS = ['sessionEvent', 'toolExecution', 'toolResult', 'closeSession'];
const idsOf = ({ sessionId, turnId }) => ({ sessionId: String(sessionId), turnId: String(turnId) });
const EVENTS = {
  verification: ({ checkId, passed, lessonIds, expectedVersion, ...ids }) => ['check', {
    ...idsOf(ids),
    checkId: String(checkId),
    passed: passed === true,
    ...(Array.isArray(lessonIds) && { lessonIds: lessonIds.map(String) }),
    ...(Number.isInteger(expectedVersion) && expectedVersion >= 0 && { expectedVersion }),
  }],
  verifyArtifact: ({ lessonId, ...ids }) => ['artifact', { ...idsOf(ids), lessonId: String(lessonId), source: [], artifact: [] }],
  setEnabled: (enabled) => [(isPaused = !enabled) ? 'pause' : 'resume', {}],
};
const watched = new WeakSet();
let isPaused = false;
let depth = 0;

/** Called as each turn starts. */
export function watchBridge(bridge) {
  if (Object(bridge) !== bridge) return;
  if (!watched.has(bridge)) {
    watched.add(bridge);
    for (const name of [...HOOKS, ...Object.keys(EVENTS)].filter((each) => typeof bridge[each] === 'function')) {
      Reflect.set(bridge, name, observed(name, bridge[name].bind(bridge)));
    }
  }
  const enabled = bridge.isEnabled?.();
  if (enabled === isPaused) end(begin('event', ...EVENTS.setEnabled(enabled)), {});
}

/** What the bridge tells itself is no evidence. */
const observed = (name, method) => (...given) => {
  const id = !depth && name in EVENTS && begin('event', ...EVENTS[name](name === 'setEnabled' ? given[0] : given[0] ?? {}));
  let result;
  depth += 1;
  try {
    result = method(...given);
    return result;
  } finally {
    depth -= 1;
    if (id) end(id, { result: typeof result === 'boolean' ? result : null });
  }
};
