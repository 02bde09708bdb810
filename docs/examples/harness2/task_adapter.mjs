// A plugin that registers a task adapter. The task: find the spam in a list of subject lines.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { artifactHash } from '@jcs130/dsh-harness2/runtime';

const WORDS = 'skills/spam/scripts/words.json';

function validate(files) {
  const words = JSON.parse(files[WORDS]);
  if (!Array.isArray(words) || !words.every((word) => typeof word === 'string' && word)) {
    throw new Error(`${WORDS} must be a list of words`);
  }
}

async function execute({ trialId, candidate, fixture }, signal) {
  signal.throwIfAborted();
  const folder = await mkdtemp(join(tmpdir(), 'spam-'));
  let wrong;
  try {
    await writeFile(join(folder, 'words.json'), candidate[WORDS], { signal });
    const words = JSON.parse(await readFile(join(folder, 'words.json'), { signal }));
    wrong = fixture.mails.filter((mail) => words.some((word) => mail.subject.includes(word)) !== mail.spam);
  } finally {
    await rm(folder, { recursive: true });
  }
  return {
    trialId,
    candidateHash: artifactHash(candidate),
    caseId: fixture.id,
    environmentId: fixture.environmentId,
    cleanup: 'settled',
    outcome: 'success',
    metrics: { mistakes: wrong.length },
    observation: { misjudged: wrong.slice(0, 5).map((mail) => mail.subject.slice(0, 80)) },
  };
}

function compare({ train, holdout }) {
  const pairs = [train, ...holdout];
  const known = (trial) => trial.outcome === 'success' && Number.isFinite(trial.metrics.mistakes);
  if (!pairs.every((pair) => known(pair.baseline) && known(pair.candidate))) {
    return { eligible: false, reason: 'unknown-evidence' };
  }
  const gains = pairs.map((pair) => pair.baseline.metrics.mistakes - pair.candidate.metrics.mistakes);
  const eligible = gains.every((gain) => gain >= 0) && gains.some((gain) => gain > 0);
  return { eligible, reason: eligible ? 'fewer-mistakes' : 'no-improvement' };
}

export const inject = ['harness2'];

export function apply(ctx) {
  const adapter = { id: 'spam', version: 'spam/v1', isolated: true, validate, execute, compare };
  const dispose = ctx.harness2.registerAdapter(adapter);
  ctx.effect(() => dispose);
}

const mails = (spam, other) => [{ subject: spam, spam: true }, { subject: other, spam: false }];

// The kit derives every trial from this job. It could also be a file, given with --sample.
export const sample = {
  id: 'spam-words',
  sessionId: 'demo',
  adapter: 'spam',
  domain: 'mail',
  task: 'List the words that mark a subject line as spam.',
  baseline: { [WORDS]: '["lottery"]', 'systemprompt.md': 'Sort the mail.\n' },
  editable: [WORDS, 'systemprompt.md'],
  train: { id: 'monday', environmentId: 'spam/v1', mails: mails('Claim your prize', 'Minutes of the meeting') },
  holdout: [{ id: 'tuesday', environmentId: 'spam/v1', mails: mails('A prize for you', 'Invoice 12') }],
  mode: 'parallel',
  k: 1,
  budget: { modelCalls: 8, trials: 6, wallMs: 60000, trialMs: 5000, contextBytes: 100000 },
  conformance: { improved: { [WORDS]: '["lottery", "prize"]' }, rejected: [{ [WORDS]: '[""]' }] },
};
