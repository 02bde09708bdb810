// Episodes, the votes among them, and the candidates that the votes make.
import { randomUUID } from 'node:crypto';
import { demand, digest, text } from './store.mjs';

const OUTCOMES = { achieved: 'succeeded', 'not-achieved': 'failed' };

export const beats = (window, rule) => window.failures * rule.baselineTotal < rule.baselineFailures * window.total;

export function retire(rule, retiredReason) {
  Object.assign(rule, { status: 'retired', version: rule.version + 1, updatedAt: Date.now(), retiredReason });
}

export class Evidence {
  constructor(store, settings, ports) {
    Object.assign(this, { store, settings, ports, data: store.data });
  }

  rules(scopeKey) {
    return this.data.rules.filter((rule) => rule.scopeKey === scopeKey).sort((a, b) => a.situation.localeCompare(b.situation));
  }

  newest(scopeKey, situation) {
    return this.data.rules.findLast((rule) => rule.scopeKey === scopeKey && rule.situation === situation);
  }

  /** The one exposure of a session to the situation's rules. With two, nobody knows which the model followed. */
  exposure(scopeKey, sessionId, situation) {
    const found = this.data.exposures.filter((e) => e.scopeKey === scopeKey && e.sessionId === sessionId && e.situation === situation);
    return found.length === 1 ? found[0] : undefined;
  }

  attribution(scopeKey, run) {
    const { ruleId, guidanceVersion, exposedAt } = this.exposure(scopeKey, run.sessionId, run.situation) ?? {};
    const matches = ruleId === run.ruleId && guidanceVersion === run.guidanceVersion && run.occurredAt >= exposedAt;
    return matches && run.situation === `automation:${run.automationId}` ? { ruleId, guidanceVersion } : undefined;
  }

  /** An episode for the audit. It never votes. */
  append(scopeKey, request, origin) {
    const key = text(request.idempotencyKey, 'idempotencyKey', 200);
    const { outcome, occurredAt, ruleId: claimedRuleId } = request;
    const [situation, detail] = [text(request.situation, 'situation', 200), text(request.detail, 'detail', 1024)];
    const content = { scopeKey, situation, outcome, detail, occurredAt, claimedRuleId };
    const known = this.data.episodes.find((episode) => episode.key === key);
    demand(!known || known.fingerprint === digest(content), 'idempotency-conflict', 'the key names another episode');
    if (known) return known;
    const episode = { id: `episode-${randomUUID()}`, ...content, ...origin, learningEligible: false, key, fingerprint: digest(content) };
    this.store.write(({ episodes }) => episodes.push(episode));
    return episode;
  }

  /** Stores the task's latest revision, and calls `outdate` for each situation that it changes. */
  project({ scope, scopeKey }, outcomeId, outdate) {
    const receipt = this.ports.evaluation.getTrustedTaskLearningProjection({ scope, outcomeId });
    demand(receipt, 'not-found', 'Evaluation has no such trusted outcome');
    const { projection: task, objective, situation, scopeWatermark } = receipt;
    const whole = receipt.scopeKey === scopeKey && task.version >= 1 && task.digest === taskDigest(receipt);
    demand(whole && (task.disposition === 'retract' || OUTCOMES[objective?.status]), 'forbidden', 'the receipt is not sound');
    const proof = task.disposition === 'upsert' && task.subjectKind === 'automation-run' ? this.prove(receipt) : {};
    const subject = JSON.stringify([task.subjectKind, task.subjectRef]);
    const known = this.data.tasks[scopeKey + subject];
    const current = scopeWatermark >= (this.data.watermarks[scopeKey] ?? 0) && task.version >= (known?.version ?? 0);
    demand(current, 'version-conflict', 'the receipt is older than what is stored');
    const replay = known?.version === task.version;
    demand(!replay || known.digest === task.digest, 'idempotency-conflict', 'this revision had other content');
    const attribution = proof.ruleId && !replay ? this.attribution(scopeKey, proof) : {};
    demand(attribution, 'forbidden', 'the run names a rule that its session was not given');

    return this.store.write(({ episodes, tasks, watermarks }) => {
      watermarks[scopeKey] = scopeWatermark;
      const old = episodes.find((e) => e.learningEligible && e.scopeKey === scopeKey && e.learningSubjectRef === subject);
      if (replay) return old;
      if (old) old.learningEligible = false;
      tasks[scopeKey + subject] = { ...task, revisions: (known?.revisions ?? 0) + 1 };
      outdate(scopeKey, [situation, old?.situation]);
      for (const rule of this.rules(scopeKey)) {
        if (rule.status === 'active' && rule.episodeIds.includes(old?.id)) retire(rule, 'Its evidence was revised.');
      }
      if (task.disposition === 'retract') return undefined;
      const { subjectKind, subjectRef, version } = task;
      episodes.push({
        id: `episode-${randomUUID()}`, scopeKey, situation, outcome: OUTCOMES[objective.status], detail: objective.status,
        source: 'evaluation', trust: 'trusted', evidenceKind: 'objective', evidenceRef: objective.outcomeId,
        learningSubjectRef: subject, learningEligible: true, ...attribution, occurredAt: (receipt.execution ?? objective).occurredAt,
        task: { subjectKind, subjectRef, version, digest: task.digest, disposition: 'upsert' },
      });
      return episodes.at(-1);
    });
  }

  prove({ projection, execution, scope, situation }) {
    const { automations } = this.ports;
    const proof = automations?.resolveQualityEvidence(projection.subjectRef);
    demand(proof && automations.validateQualityEvidence(proof), 'forbidden', 'Automations does not prove the run');
    const said = [proof.executionKind, proof.runId, proof.scope.workspace, proof.scope.preset, proof.situation, proof.occurredAt, proof.status.replace('_', '-')];
    const cited = ['agent', projection.subjectRef, scope.workspace, scope.preset, situation, execution?.occurredAt, execution?.status];
    demand(digest(said) === digest(cited), 'forbidden', 'the proof and the receipt differ');
    return proof;
  }

  /** The votes by which a situation is judged: those of its active rule, or else those under no rule. */
  window(scopeKey, situation) {
    const newest = this.newest(scopeKey, situation);
    const rule = newest?.status === 'active' ? newest : undefined;
    const votes = this.data.episodes
      .filter((e) => e.learningEligible && e.scopeKey === scopeKey && e.situation === situation)
      .filter((e) => e.ruleId === rule?.id && e.occurredAt > (newest?.updatedAt ?? -1))
      .sort((a, b) => b.occurredAt - a.occurredAt || b.id.localeCompare(a.id))
      .slice(0, this.settings.evaluationWindow);
    const [failures, total] = [votes.filter((vote) => vote.outcome === 'failed').length, votes.length];
    const sample = votes.slice(0, this.settings.maxEvidenceSamples).map(
      ({ id, outcome, evidenceKind, evidenceRef, detail, occurredAt }) => ({ episodeId: id, outcome, evidenceKind, evidenceRef, detail, occurredAt }));
    const frozen = {
      sampleEpisodeIds: sample.map(({ episodeId }) => episodeId), digest: digest(votes.map(hashed)), total,
      window: this.settings.evaluationWindow, scopeWatermark: this.data.watermarks[scopeKey], taskRevisions: votes.map(({ task }) => task),
    };
    const enough = total >= this.settings.minSample;
    const high = enough && failures / total >= this.settings[rule ? 'retireFailureRate' : 'adoptFailureRate'];
    const worse = enough && rule && failures * rule.baselineTotal > rule.baselineFailures * total;
    return { situation, rule, votes, failures, total, sample, frozen, high, candidate: Boolean(high || worse) };
  }

  candidates(scopeKey) {
    const situations = new Set(this.data.episodes.filter((e) => e.scopeKey === scopeKey).map((e) => e.situation));
    const windows = [...situations].sort().map((situation) => this.window(scopeKey, situation));
    return windows.filter(({ candidate }) => candidate).slice(0, this.settings.maxCandidates);
  }
}

function hashed({ id, scopeKey, situation, outcome, detail, source, trust, evidenceKind, evidenceRef, task, ...vote }) {
  return {
    episodeId: id, scopeKey, situation, outcome, detail, source, trust, evidenceKind, evidenceRef, learningEligible: 1,
    ruleId: vote.ruleId ?? null, guidanceVersion: vote.guidanceVersion ?? null, occurredAt: vote.occurredAt,
    taskSubjectKind: task.subjectKind, taskSubjectRef: task.subjectRef, taskVersion: task.version, taskDigest: task.digest,
  };
}

function taskDigest({ scopeKey, situation, execution, objective, projection: task }) {
  const parts = [execution, objective].map((part) => part ? [
    part.outcomeId, part.status, part.source.kind, part.source.id, part.evidence.map((e) => [e.kind, e.ref, e.digest ?? null]),
    part.occurredAt, part.evaluator.id, part.evaluator.version,
  ] : null);
  const head = ['evaluation-task-learning/v1', scopeKey, task.subjectKind, task.subjectRef, task.disposition, situation];
  return digest([...head, ...parts, task.evidenceOutcomeId ?? null]);
}
