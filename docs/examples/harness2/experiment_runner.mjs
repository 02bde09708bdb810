// A small runner that keeps the contract and no more. Its search is its own: k edits, each built on the last.
// The kit warns where it differs from the public runner.
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const PATH = /^(systemprompt\.md|tool_descriptions\/tool_guidance\.md|skills\/[\w-]+\/(SKILL\.md|scripts\/[\w.-]+))$/;

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!value || typeof value !== 'object') return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

export const artifactHash = (value) => createHash('sha256').update(canonical(value)).digest('hex');

function demand(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

export class ExperimentRunner {
  constructor({ directory, model, adapter, memory }) {
    Object.assign(this, { directory, model, adapter, memory });
  }

  async run(given, signal) {
    const job = structuredClone(given);
    const paths = Object.keys(job.baseline);
    demand(paths.every((path) => PATH.test(path) && !path.includes('..')), 'a path is not allowed');
    demand(job.editable.every((path) => paths.includes(path)), 'an editable file is not in the baseline');
    demand(job.budget && job.holdout.length, 'the job needs a budget and a holdout case');
    signal.throwIfAborted();

    const folder = join(this.directory, artifactHash([job.sessionId, job.id]));
    const identity = artifactHash([job, this.model.id, this.adapter.version]);
    const save = async (name, value) => {
      await writeFile(join(folder, 'draft'), JSON.stringify(value), { mode: 0o600 });
      await rename(join(folder, 'draft'), join(folder, name));
    };
    // Whoever makes the folder runs the job. Everyone after that may only read its result.
    if (!(await mkdir(folder, { recursive: true, mode: 0o700 }))) {
      const stored = JSON.parse(await readFile(join(folder, 'result.json')));
      demand(stored.identity === identity, 'this id was run with another configuration');
      return stored.result;
    }
    const deadline = AbortSignal.any([signal, AbortSignal.timeout(job.budget.wallMs)]);
    const result = await this.#experiment(job, artifactHash([identity, randomUUID()]), deadline, save);
    await save('result.json', { identity, result });
    return result;
  }

  async #experiment(job, runHash, deadline, save) {
    const { sessionId, task, baseline, editable, budget } = job;
    const evidenceRefs = [];
    const tryOut = async (candidate, fixture) => {
      this.adapter.validate(structuredClone(candidate));
      demand(evidenceRefs.length < budget.trials, 'no trial is left');
      const trialId = artifactHash([runHash, evidenceRefs.length]);
      evidenceRefs.push(trialId);
      const signal = AbortSignal.any([deadline, AbortSignal.timeout(budget.trialMs)]);
      const receipt = await within(signal, () => this.adapter.execute(structuredClone({ trialId, candidate, fixture }), signal));
      const bound = { trialId, candidateHash: artifactHash(candidate), caseId: fixture.id, environmentId: fixture.environmentId };
      demand(Object.entries(bound).every(([name, value]) => receipt[name] === value), 'the receipt is not bound');
      demand(receipt.cleanup === 'settled', 'cleanup is not confirmed');
      demand(Object.values(receipt.metrics).every((value) => value === null || Number.isFinite(value)), 'bad metric');
      return { trialId, caseId: fixture.id, outcome: receipt.outcome, metrics: { ...receipt.metrics } };
    };

    const lessons = this.memory ? await within(deadline, () => this.memory.recall({ sessionId, task }, deadline)) : [];
    await save('lessons.json', lessons);
    let files = baseline;
    const train = { baseline: await tryOut(baseline, job.train) };
    for (let step = 1; step <= job.k; step += 1) {
      demand(step <= budget.modelCalls, 'no model call is left');
      const request = structuredClone({ stage: `edit-${step}`, mission: task, files, editable, lessons, train });
      const edits = (await within(deadline, () => this.model.generate(request, deadline))).files ?? {};
      demand(Object.entries(edits).every(([path, text]) => editable.includes(path) && typeof text === 'string'), 'bad edit');
      files = { ...files, ...edits };
      train.candidate = await tryOut(files, job.train);
    }
    await save('candidate.json', files);

    const holdout = [];
    for (const fixture of job.holdout) {
      holdout.push({ caseId: fixture.id, baseline: await tryOut(baseline, fixture), candidate: await tryOut(files, fixture) });
    }
    const { eligible, reason } = this.adapter.compare(structuredClone({ train, holdout }));
    const gate = { eligible: eligible === true, reason, adopted: false };
    const result = { jobId: job.id, runHash, train, holdout, gate, artifactHash: artifactHash(files), evidenceRefs, adopted: false };
    const record = structuredClone({ sessionId, result, experience: null });
    if (this.memory) await within(deadline, () => this.memory.remember(record, deadline));
    return result;
  }
}

/** A port may ignore its signal, so the call is raced against it. */
function within(signal, call) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    call().then(resolve, reject);
  });
}
