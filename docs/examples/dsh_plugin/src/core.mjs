// What the protocol fixes, and how an engine is asked.
export const CONTEXT_BYTES = 768;
export const PROMPT_UNITS = 32768;
export const DRY_RUN_UNITS = 512;
export const REVIEW_OPENINGS = [
  '[[mse-internal-review]]',
  'Review the conversation above and update the skill library',
  'Review the conversation above and consider saving to memory',
];
export const TRANSIENT = new Set([
  'lock_busy', 'state_unavailable', 'session_state_unavailable', 'state_busy', 'runtime_unavailable',
  'timeout', 'transport_error', 'ETIMEDOUT', 'EAGAIN', 'EBUSY',
]);

export const refusal = (code) => ({ ok: false, code });

/** The engine's reply, or a refusal for what it threw. Nothing that it does may break the host's turn. */
export function ask(engine, op, input) {
  try {
    return engine[op](input);
  } catch (error) {
    return refusal(error?.code ?? 'runtime_unavailable');
  }
}

/** The start of a text, without half a surrogate pair. */
export const clip = (text, units) => text.slice(0, units).replace(/[\ud800-\udbff]$/, '');
