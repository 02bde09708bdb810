// A memory port with one file for each run. The file's name makes `remember` idempotent.
import { randomUUID } from 'node:crypto';
import { readFile, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export function createMemory({ directory }) {
  return {
    async remember({ sessionId, result, experience }, signal) {
      signal.throwIfAborted();
      const draft = join(directory, `${randomUUID()}.tmp`);
      await writeFile(draft, JSON.stringify({ sessionId, result, experience, storedAt: Date.now() }), { mode: 0o600 });
      await rename(draft, join(directory, `${result.runHash}.json`));
    },

    async recall({ sessionId }, signal) {
      const names = (await readdir(directory)).filter((name) => name.endsWith('.json'));
      const texts = await Promise.all(names.map((name) => readFile(join(directory, name), { signal })));
      return texts
        .map((text) => JSON.parse(text))
        .filter((run) => run.sessionId === sessionId && run.experience && run.result.gate.eligible)
        .sort((one, other) => other.storedAt - one.storedAt)
        .slice(0, 8)
        .map((run) => ({ lesson: run.experience.lesson, evidenceRefs: run.result.evidenceRefs }));
    },
  };
}
