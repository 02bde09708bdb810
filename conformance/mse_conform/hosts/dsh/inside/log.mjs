// Appending to the trace, as log.py does. Each line is written before anything else can happen.
import { appendFileSync, readFileSync, statSync } from 'node:fs';

export const settings = JSON.parse(readFileSync(new URL('../../../settings.json', import.meta.url), 'utf8'));
let numbers = 0;

export function begin(kind, method, params) {
  const id = `${process.pid}.${++numbers}`;
  write({ id, kind, method, params });
  return id;
}

export const end = (id, answer) => write({ answers: id, ...answer });

export const length = () => statSync(settings.trace, { throwIfNoEntry: false })?.size ?? 0;

function write(row) {
  try {
    appendFileSync(settings.trace, `${JSON.stringify({ at: Date.now(), ...row })}\n`, { mode: 0o600 });
  } catch {
    // A full disk must not end the user's session.
  }
}
