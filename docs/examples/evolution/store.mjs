// The service's state, as one JSON file that one process owns, and the checks on what goes into it.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';

export function demand(holds, code, message) {
  if (!holds) throw Object.assign(new Error(message), { code });
}

export const sha256 = (value) => createHash('sha256').update(value).digest('hex');
export const digest = (value) => sha256(JSON.stringify(value));

export function text(value, name, bytes) {
  const clean = typeof value === 'string' ? value.normalize('NFC').trim() : '';
  demand(clean && Buffer.byteLength(clean) <= bytes, 'invalid-input', `${name} must be 1 to ${bytes} bytes of text`);
  return clean;
}

export function only(request, ...fields) {
  demand(Object.keys(request).every((key) => fields.includes(key)), 'invalid-input', `give only ${fields.join(', ')}`);
}

export function scopeOf({ workspace, preset } = {}) {
  demand(workspace && isAbsolute(workspace) && preset, 'missing-identity', 'an absolute workspace and a preset are needed');
  const scope = { workspace: resolve(workspace).normalize('NFC'), preset: preset.normalize('NFC').trim() };
  return { scope, scopeKey: text(JSON.stringify([scope.workspace, scope.preset]), 'the scope', 2048) };
}

export class Store {
  constructor(path) {
    demand(isAbsolute(path), 'invalid-path', 'databasePath must be absolute');
    this.path = path;
    const empty = { episodes: [], tasks: {}, watermarks: {}, rules: [], proposals: [], reviews: [], exposures: [] };
    this.data = existsSync(this.path) ? JSON.parse(readFileSync(this.path, 'utf8')) : { version: 1, ...empty };
    demand(this.data.version === 1, 'schema-too-new', `${this.path} has another version`);
  }

  /** All or nothing. `change` must refuse, if at all, before it changes anything. */
  write(change) {
    const result = change(this.data);
    writeFileSync(`${this.path}-journal`, JSON.stringify(this.data), { mode: 0o600 });
    renameSync(`${this.path}-journal`, this.path);
    return result;
  }
}
