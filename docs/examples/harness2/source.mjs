// A source: it shows another engine's experiments to the session that owns them.
export function createSource({ monitor, sessionId }) {
  return {
    id: 'my-experiments',
    snapshot(requestedSessionId) {
      if (requestedSessionId !== sessionId) return [];
      return monitor.snapshot().jobs.map(({ id, status, phase, updatedAt, result }) => ({
        id,
        status,
        phase,
        updatedAt,
        result: result && { eligible: result.eligible, evidenceCount: result.evidenceCount },
      }));
    },
  };
}
