// Which of the subject's own lines run, by V8's coverage. See attach/lines.py for the files that tell it.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const KIT = fileURLToPath(new URL('../..', import.meta.url));
const [NOT_RUN, RUN] = Buffer.from('-+');
const COMMENT = /^\s*(\/\/|\/\*|\*\s|\*\/|\*$|#!)/;
const [folder, ...roots] = (process.env.MSE_CONFORM_FOLLOW_LINES ?? '').split('\n');
delete process.env.MSE_CONFORM_FOLLOW_LINES;

const session = roots.length && process.features.inspector && new (createRequire(import.meta.url)('node:inspector').Session)();
if (session) {
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
}

/** Adds what ran since the last call. It reads every module that the process ever loaded, so call it rarely. */
export function saveLines() {
  if (!session) return;
  session.post('Profiler.takePreciseCoverage', (_, taken) => {
    const instances = new Map();
    // A query that ends in `&door` names a module that the kit made up.
    for (const { url, functions } of taken?.result.filter((script) => /^file:[^?]*(\?[^&]*)?$/.test(script.url)) ?? []) {
      const file = fileURLToPath(url);
      if (!instances.has(file)) instances.set(file, []);
      instances.get(file).push(functions.flatMap(({ ranges }) => ranges));
    }
    for (const [file, all] of instances) {
      try {
        if (isOwn(file)) save(file, all);
      } catch {
        // A file that is gone has no figure.
      }
    }
  });
}

function isOwn(file) {
  return roots.some((root) => file.startsWith(root)) && !file.startsWith(KIT) && !file.includes('/node_modules/');
}

function save(file, instances) {
  const starts = startsOf(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  const saved = `${folder}/${[...Buffer.from(file)].reduce((hash, byte) => BigInt.asUintN(64, hash * 257n + BigInt(byte)), 0n)}.ran`;
  const marks = existsSync(saved) ? readFileSync(saved) : Buffer.from(`${starts.map(({ isCode }) => (isCode ? '-' : ' ')).join('')}\n${file}`);
  for (const ranges of instances) {
    const ran = new Uint8Array(starts.length);
    // V8 lists a range before those inside it.
    for (const { startOffset, endOffset, count } of ranges) ran.fill(Math.min(count, 1), lineFrom(starts, startOffset), lineFrom(starts, endOffset));
    ran.forEach((did, line) => { if (did && marks[line] === NOT_RUN) marks[line] = RUN; });
  }
  writeFileSync(`${saved}.new`, marks);
  renameSync(`${saved}.new`, saved);
}

/** For each line, the offset of its first word. A line of brackets or a comment is no code. */
function startsOf(source) {
  let offset = 0;
  return source.split('\n').map((line) => {
    const word = line.search(/[\p{L}\p{N}_$'"`]/u);
    const start = { at: offset + Math.max(word, 0), isCode: word >= 0 && !COMMENT.test(line) };
    offset += line.length + 1;
    return start;
  });
}

/** The first line whose first word is at the offset or after it. */
function lineFrom(starts, offset) {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (starts[middle].at < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
