const RETRIED = [
  'lock_busy', 'state_unavailable', 'session_state_unavailable', 'state_busy', 'runtime_unavailable', 'timeout',
  'ETIMEDOUT', 'EAGAIN', 'EBUSY', 'transport_error',
];
const FACTORS = [1, 4, 12];

export function createSettlementQueue({
  complete, onEvent, schedule = setTimeout, cancel = clearTimeout, wallNow = Date.now,
  maxItems = 64, maxAttempts = 4, baseDelayMs = 250, maxAgeMs = 300_000, maxHistory = 32,
  isTransient = (error) => RETRIED.includes(error?.code),
}) {
  const live = new Map();
  const history = [];
  let paused = false;

  const shown = ({ key, payload: { sessionId, turnId }, state, attempts, lastError }) => (
    { key, sessionId, turnId, state, attempts, lastError }
  );

  function retire(entry, state, reply) {
    cancel(entry.handle);
    live.delete(entry.key);
    entry.state = state;
    if (history.push({ ...shown(entry), at: wallNow() }) > maxHistory) history.shift();
    onEvent(entry, reply);
  }

  function later(entry, ms) {
    cancel(entry.handle);
    entry.handle = schedule(() => (wallNow() >= entry.deadline ? retire(entry, 'expired') : attempt(entry)), ms);
  }

  function attempt(entry) {
    entry.attempts += 1;
    try {
      const reply = complete(entry.payload);
      entry.lastError = null;
      retire(entry, reply.duplicate ? 'duplicate' : 'settled', reply);
    } catch (error) {
      entry.lastError = error?.code ?? 'unknown';
      if (!isTransient(error)) return retire(entry, 'failed');
      if (entry.attempts >= maxAttempts) return retire(entry, 'exhausted');
      onEvent(entry);
      later(entry, baseDelayMs * (FACTORS[entry.attempts - 1] ?? 12));
    }
    return undefined;
  }

  return {
    capacity: maxItems,
    status: () => [...live.values()].map((entry) => ({ ...shown(entry), deadline: entry.deadline })),
    history: () => [...history],

    submit(key, payload, expiresAt = Infinity) {
      const deadline = Math.min(wallNow() + maxAgeMs, expiresAt);
      const entry = { key, payload: structuredClone(payload), deadline, state: 'retrying', attempts: 0, lastError: null };
      if (live.has(key) || live.size >= maxItems) {
        onEvent({ ...entry, state: live.has(key) ? 'conflict' : 'capacity' });
        return;
      }
      live.set(key, entry);
      attempt(entry);
    },

    setPaused(value) {
      if (paused === value) return;
      paused = value;
      for (const entry of live.values()) {
        if (paused) cancel(entry.handle);
        else later(entry, 0);
      }
    },

    stop(sessionId) {
      for (const entry of live.values()) {
        if (sessionId === undefined || entry.payload.sessionId === sessionId) retire(entry, 'stopped');
      }
    },
  };
}
