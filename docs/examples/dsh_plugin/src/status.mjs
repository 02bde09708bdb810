// The /mse command. It only reads.
const USAGE = 'Use /mse, /mse why or /mse now TASK.';

export function handleMseCommand(bridge, rawInput, { sessionId, projectKey }) {
  const [, verb, task] = /^(\S*)\s*(.*)$/s.exec(rawInput.trim());
  if (verb === 'now' && task) return { kind: 'success', text: dryRun(bridge, { sessionId, projectKey, prompt: task }) };
  if (!['', 'status', 'why', 'detail'].includes(verb)) return { kind: 'error', text: USAGE };
  const { enabled, recent, library, libraryError } = bridge.recallStatus(sessionId, projectKey);
  const rows = ['why', 'detail'].includes(verb) ? recent : recent.slice(-1);
  const lines = [
    `MSE is ${enabled ? 'on' : 'paused'}.`,
    ...rows.flatMap((row) => [`Turn ${row.turn}: ${row.reason}, ${row.bytes} bytes, outcome ${row.outcome ?? 'none'}.`, ...row.lessons]),
    library ? `${library.library.scopeLessons} lessons in this scope.` : unreadable(libraryError),
  ];
  return { kind: 'success', text: lines.join('\n') };
}

function dryRun(bridge, input) {
  if (!bridge.isEnabled()) return 'MSE is paused, so nothing would be added.';
  const { ok, code, prompted } = bridge.diagnose(input);
  return ok ? `${prompted.reason}: ${prompted.wouldInjectBytes} bytes would be added.` : unreadable(code);
}

const unreadable = (code) => `The library cannot be read (${code}).`;
