// From a stored intent to a card, and from the owner's decision to a rule and its receipt.
import { randomUUID } from 'node:crypto';
import { retire } from './evidence.mjs';
import { demand, digest, sha256 } from './store.mjs';

export function ruleIdFrom(seed) {
  const h = sha256(`assistant-evolution-rule:${seed}`);
  return `rule-${h.slice(0, 8)}-${h.slice(8, 12)}-5${h.slice(13, 16)}-${'89ab'[parseInt(h[16], 16) % 4]}${h.slice(17, 20)}-${h.slice(20, 32)}`;
}

function render(change) {
  const id = change.op === 'adopt' ? `situation:${change.situation}` : `rule:${change.ruleId}`;
  const summary = `May I ${change.op} this guidance?`;
  return { action: `evolution.${change.op}`, resource: { kind: 'evolution', id }, summary, diff: JSON.stringify(change, null, 2) };
}

/** Whether the card is the one that the stored change gives. */
function matches({ change, asked, cardId }, card) {
  const { action, resource, summary, diff } = render(change);
  const wanted = [cardId ?? card?.proposalId, asked.requester, asked.principal, action, resource.kind, resource.id, summary, sha256(diff), asked.notAfter];
  const got = card && [card.proposalId, card.requester, card.principal, card.action, card.resource.kind, card.resource.id, card.summary, card.diffHash, card.expiresAt];
  return digest(wanted) === digest(got ?? null);
}

export const shown = ({ id, status, cardId }, replayed = false) =>
  ({ proposalId: id, status, version: status === 'pending' ? 1 : 2, replayed, policyProposalId: cardId ?? '' });

export class Approvals {
  sink;

  constructor(evidence) {
    const { store, data, ports } = evidence;
    Object.assign(this, { evidence, store, data, ports });
  }

  find(key) {
    return this.data.proposals.find(({ asked }) => asked.idempotencyKey === key);
  }

  /** Runs `write` inside Evaluation's fence, if the change rests on evidence. Gives the fence's refusal. */
  fenced({ scopeKey, evidence }, write) {
    if (!evidence) return void this.store.write(write);
    const [workspace, preset] = JSON.parse(scopeKey);
    const request = { scope: { workspace, preset }, scopeWatermark: evidence.scopeWatermark, evidence: evidence.taskRevisions };
    return this.ports.evaluation.withTrustedLearningWriterFence(request, () => this.store.write(write)).refusal;
  }

  /** `asked` has the key, requester, principal, route and deadline, which every retry repeats. */
  open(change, asked) {
    const known = this.find(asked.idempotencyKey);
    const proposal = known ?? { id: `evolution-proposal-${randomUUID()}`, status: 'pending', change, asked };
    const refusal = this.fenced(change, ({ proposals }) => known ?? proposals.push(proposal));
    demand(!refusal, 'forbidden', `the evidence no longer stands: ${refusal}`);
    this.attach(proposal);
    return shown(proposal, Boolean(known));
  }

  attach(proposal) {
    if (proposal.answered) return;
    const card = this.ports.policy.recoverOrCreateProposal({ ...proposal.asked, ...render(proposal.change) });
    this.store.write(() => {
      proposal.answered = true;
      if (card.status !== 'abandoned' && matches(proposal, card)) proposal.cardId = card.proposalId;
      else if (proposal.status === 'pending') this.end(proposal, 'conflicted');
    });
  }

  outdate(scopeKey, situations) {
    for (const proposal of this.data.proposals) {
      const { change, status } = proposal;
      const affected = change.evidence && change.scopeKey === scopeKey && situations.includes(change.situation);
      if (status === 'pending' && affected) this.end(proposal, 'conflicted');
    }
  }

  reconcile(limit) {
    const { proposals } = this.data;
    const due = proposals.filter(({ status, answered }) => status === 'pending' || !answered).slice(0, limit);
    const open = due.filter(({ status }) => status === 'pending');
    for (const proposal of due) {
      proposals.push(...proposals.splice(proposals.indexOf(proposal), 1)); // To the back, so that it starves no other.
      try {
        this.attach(proposal);
        if (proposal.status === 'pending') this.settle(proposal);
      } catch (error) {
        if (error.code !== 'unavailable') throw error;
      }
    }
    this.flush(limit);
    return open.filter(({ status }) => status !== 'pending').map((proposal) => shown(proposal));
  }

  settle(proposal) {
    const { change, asked } = proposal;
    const card = this.ports.policy.getProposal(proposal.cardId);
    if (card?.status === 'pending') return;
    const decider = { approved: asked.principal, rejected: asked.principal, expired: 'system:expiry' }[card?.status];
    const valid = matches(proposal, card) && card.version === 2 && decider && card.decidedBy === decider;
    const refusal = this.fenced(change, () => {
      const stands = valid && (card.status !== 'approved' || this.apply(change, asked.principal));
      this.end(proposal, stands ? card.status : 'conflicted');
    });
    if (refusal) this.store.write(() => this.end(proposal, 'conflicted'));
  }

  apply({ op, scopeKey, situation, guidance, ruleId, generation, expectedVersion, reason, baseline, evidence }, approvedBy) {
    const window = this.evidence.window(scopeKey, situation);
    if (evidence && evidence.digest !== window.frozen.digest) return false;
    if (op !== 'adopt') {
      const stands = window.rule?.id === ruleId && window.rule.version === expectedVersion;
      if (stands) retire(window.rule, reason);
      return stands;
    }
    if (window.rule) return false;
    this.data.rules.push({
      id: ruleId, scopeKey, situation, guidance, status: 'active', version: 1, generation, adoptedAt: Date.now(), updatedAt: Date.now(),
      baselineFailures: baseline.failures, baselineTotal: baseline.total, approvedBy, evidence, episodeIds: window.votes.map(({ id }) => id),
    });
    return true;
  }

  end(proposal, status) {
    const { op, ruleId } = proposal.change;
    const rule = this.data.rules.find(({ id }) => id === ruleId);
    const applicationStatus = status === 'approved' ? 'applied' : status;
    proposal.status = status;
    proposal.receipt = { applicationStatus, operation: op, terminalAt: Date.now(), revision: 2, ruleId, resultingRuleVersion: rule?.version, ruleStatus: rule?.status };
  }

  flush(limit) {
    let published = 0;
    for (const proposal of this.data.proposals.filter((p) => this.sink && p.receipt && p.cardId && !p.published).slice(0, limit)) {
      const receipt = { localProposalId: proposal.id, policyProposalId: proposal.cardId, ...proposal.receipt };
      const receiptDigest = digest(['evolution-application-receipt/v1', { schemaVersion: 1, ...receipt }]);
      const { revision, ...fields } = receipt;
      try {
        this.sink.publish({
          presentationKey: `approval-application:${proposal.cardId}`, originalOutboxIdempotencyKey: `approval-card:${proposal.cardId}`,
          revision, presentation: { kind: 'approval-application', ...fields, receiptDigest },
        });
      } catch {
        continue; // It stays in the outbox.
      }
      this.store.write(() => { proposal.published = true; });
      published += 1;
    }
    return published;
  }
}
