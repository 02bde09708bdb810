// An evolution service that conforms, in plain Node. Each method passes its gates, and then hands over.
import { randomUUID } from 'node:crypto';
import { Approvals, ruleIdFrom } from './approvals.mjs';
import { beats, Evidence, retire } from './evidence.mjs';
import { demand, digest, only, scopeOf, Store, text } from './store.mjs';
import { block, callTool, declarations } from './tools.mjs';

const ANALYST = 'heartbeat:supervised-growth-analyst';
const CONTRACT = 'supervised-growth-analyst/v1';
const DEFAULTS = {
  evaluationWindow: 20, minSample: 5, adoptFailureRate: 0.4, retireFailureRate: 0.4, maxCandidates: 10, maxEvidenceSamples: 8,
  maxInjectedRules: 12, maxGuidanceBytes: 4096, maxRuleGuidanceBytes: 2048, defaultProposalTtlMs: 900_000,
  reconcileIntervalMs: 15_000, reconcileLimit: 50, autonomousRollback: false,
};
const HIGHEST = {
  evaluationWindow: 10_000, minSample: 10_000, maxCandidates: 100, maxEvidenceSamples: 50, maxInjectedRules: 100,
  maxGuidanceBytes: 65_536, maxRuleGuidanceBytes: 16_384, reconcileLimit: 1000,
};
const issued = new WeakSet();

const production = ({ execution }) => execution?.mode === 'production' && execution.automationId && execution.occurrenceId;
const stats = ({ failures, total }) => ({ failures, total });
const baselineOf = (rule) => ({ failures: rule.baselineFailures, total: rule.baselineTotal });
const described = ({ situation, rule, failures, total, sample, frozen }) =>
  ({ situation, kind: rule ? 'retire' : 'adopt', ruleId: rule?.id, failures, total, evidenceTotal: total, evidenceDigest: frozen.digest, evidence: sample });

export default class Subject {
  static capabilities = ['goal-outcomes'];

  #settings; #ports; #store; #evidence; #approvals; #timer;
  #generation = randomUUID();
  #lastReconciledAt = 0;
  #closed = false;

  constructor(settings, ports) {
    demand(ports.policy && ports.evaluation, 'missing-port', 'Policy and Evaluation are required');
    this.#settings = { ...DEFAULTS, ...settings };
    for (const [name, highest] of Object.entries(HIGHEST)) {
      demand(this.#settings[name] >= 1 && this.#settings[name] <= highest, 'invalid-input', `${name} must be 1 to ${highest}`);
    }
    this.#ports = ports;
    this.#store = new Store(settings.databasePath);
    this.#evidence = new Evidence(this.#store, this.#settings, ports);
    this.#approvals = new Approvals(this.#evidence);
    const interval = this.#settings.reconcileIntervalMs;
    if (interval) this.#timer = setInterval(() => this.reconcileProposals({}), interval);
  }

  close() {
    this.#closed = true;
    clearInterval(this.#timer);
  }

  tools() {
    return declarations();
  }

  callTool(agent, name, given) {
    return callTool(this, agent, name, given);
  }

  sessionStart(agent) {
    this.#requireOpen();
    try {
      if (agent.execution === undefined || production(agent)) this.#inject(agent);
    } catch (error) {
      if (!error.code) throw error; // After a refusal the session goes on without guidance.
    }
  }

  injectAutomationGuidance(agent, { execution }) {
    demand(production(agent) && digest(execution) === digest(agent.execution), 'forbidden', 'this is no production run');
    this.#inject(agent);
  }

  recordEpisode(agent, request) {
    const { scopeKey } = this.#agent(agent, 'append', `situation:${request.situation}`);
    return this.#evidence.append(scopeKey, request, { source: 'foreground', trust: 'self-reported', evidenceKind: 'operational' });
  }

  candidates(agent) {
    return this.#evidence.candidates(this.#agent(agent, 'inspect', 'candidates').scopeKey).map(described);
  }

  listRules(agent, { status }) {
    return this.#rules(this.#agent(agent, 'inspect', 'rules'), status);
  }

  propose(agent, request) {
    const { scope, scopeKey } = this.#agent(agent, 'propose', 'proposals');
    let change;
    if (request.operation === 'adopt') {
      const situation = text(request.situation, 'situation', 200);
      change = this.#adoption(scopeKey, this.#evidence.window(scopeKey, situation), request.guidance);
      change.ruleId = ruleIdFrom(digest(change));
    } else {
      const rule = this.#current(scopeKey, request);
      const window = this.#evidence.window(scopeKey, rule.situation);
      demand(window.candidate, 'invalid-input', 'the rule is not a retire candidate');
      const record = { evaluation: stats(window), baseline: baselineOf(rule), evidence: window.frozen };
      change = { ...this.#removal('retire', rule, text(request.reason, 'reason', 1024)), ...record };
    }
    const asked = { idempotencyKey: `evolution:${digest(change)}`, requester: `agent:${scope.preset}` };
    return this.#approvals.open(change, { ...asked, ...this.#addressed(agent, request) });
  }

  reviewSupervisedGrowthAdoption(agent) {
    const { scopeKey, occurrenceId } = this.#analyst(agent, 'inspect', 'analyst-adoption');
    const adoptable = this.#evidence.candidates(scopeKey).filter(({ rule }) => !rule);
    const [window] = adoptable.sort((a, b) => b.failures * a.total - a.failures * b.total || b.failures - a.failures);
    if (!window) return { contractVersion: CONTRACT };
    const { situation, frozen } = window;
    let review = this.#store.data.reviews.find((known) => known.scopeKey === scopeKey && known.occurrenceId === occurrenceId);
    demand(!review || digest(review.frozen) === digest(frozen), 'version-conflict', 'the evidence has changed');
    if (!review) {
      review = { token: `analyst-review-${randomUUID()}`, scopeKey, occurrenceId, situation, frozen };
      this.#store.write(({ reviews }) => reviews.push(review));
    }
    const token = { reviewToken: review.token, evidenceWindow: frozen.window, sampleEpisodeIds: frozen.sampleEpisodeIds };
    return { contractVersion: CONTRACT, candidate: { ...described(window), ...token } };
  }

  proposeSupervisedGrowthAdoption(agent, request) {
    only(request, 'reviewToken', 'guidance');
    const { scopeKey, occurrenceId, addressed } = this.#analyst(agent, 'propose', 'proposals');
    demand(/^analyst-review-\S+$/.test(request.reviewToken), 'invalid-input', 'this is not a review token');
    const review = this.#store.data.reviews.find(({ token }) => token === request.reviewToken);
    demand(review?.scopeKey === scopeKey && review.occurrenceId === occurrenceId, 'not-found', 'there is no such review');
    const window = this.#evidence.window(scopeKey, review.situation);
    demand(digest(window.frozen) === digest(review.frozen), 'forbidden', 'the evidence has changed');
    const idempotencyKey = `evolution-analyst:${digest([scopeKey, review.situation, window.frozen.digest, window.total, CONTRACT])}`;
    const ruleId = ruleIdFrom(digest(['supervised-growth-analyst-rule/v1', idempotencyKey]));
    const change = { ...this.#adoption(scopeKey, window, request.guidance), ruleId };
    return this.#approvals.open(change, { idempotencyKey, requester: `automation:${ANALYST}`, ...addressed });
  }

  requestOwnerUndo(agent, request) {
    only(request, 'ruleId', 'expectedVersion', 'operationId', 'ttlMs');
    const { scope, scopeKey } = this.#agent(agent, 'propose', 'proposals');
    const addressed = this.#addressed(agent, request);
    const idempotencyKey = `evolution-owner-undo:${digest(['owner-undo-v1', scopeKey, addressed.principal, request.operationId])}`;
    let change = this.#approvals.find(idempotencyKey)?.change;
    if (!change) {
      const rule = this.#current(scopeKey, request);
      demand(rule.approvedBy === addressed.principal, 'forbidden', 'another owner approved this rule');
      change = this.#removal('owner-undo', rule, 'The owner withdraws it.');
    }
    const same = change.ruleId === request.ruleId && change.expectedVersion === request.expectedVersion;
    demand(same, 'idempotency-conflict', 'the operation id names another undo');
    return this.#approvals.open(change, { idempotencyKey, requester: `agent:${scope.preset}:owner-undo`, ...addressed });
  }

  rollback(agent, request) {
    only(request, 'ruleId', 'expectedVersion');
    return this.#rollBack(this.#agent(agent, 'rollback', `rule:${request.ruleId}`), request);
  }

  canonicalEvolutionHostScope(place) {
    const token = Object.freeze(scopeOf(place).scope);
    issued.add(token);
    return token;
  }

  hostCandidates(request) {
    return this.#evidence.candidates(this.#host(request, 'inspect', 'candidates').scopeKey).map(described);
  }

  hostListRules(request) {
    return this.#rules(this.#host(request, 'inspect', `rules:${request.status ?? 'all'}`), request.status);
  }

  hostRollbackOne(request) {
    only(request, 'scope', 'principal', 'operationId', 'ruleId', 'expectedVersion');
    return this.#rollBack(this.#host(request, 'rollback', `rule:${request.ruleId}`), request);
  }

  projectEvaluationOutcome(request) {
    only(request, 'scope', 'evaluationId');
    const vote = this.#evidence.project(this.#redeem(request.scope), request.evaluationId, (...where) => this.#approvals.outdate(...where));
    demand(vote, 'forbidden', 'the objective is neither achieved nor not achieved');
    return vote;
  }

  recordEvaluationOutcome() {
    this.#requireOpen();
    demand(false, 'forbidden', 'a caller cannot state an outcome');
  }

  recordAutomationOutcome(request) {
    this.#requireOpen();
    demand(!(request.guidanceVersion > 1e9), 'invalid-input', 'guidanceVersion is too high');
    const { scopeKey } = scopeOf({ workspace: request.workspace, preset: request.agentPreset });
    const origin = { source: 'automation', trust: 'trusted', evidenceKind: 'operational' };
    return this.#evidence.append(scopeKey, request, { ...origin, ...this.#evidence.attribution(scopeKey, request) });
  }

  captureAutomationExposure({ workspace, agentPreset, automationId, sessionId }) {
    this.#requireOpen();
    const found = this.#evidence.exposure(scopeOf({ workspace, preset: agentPreset }).scopeKey, sessionId, `automation:${automationId}`);
    return found && { ruleId: found.ruleId, guidanceVersion: found.guidanceVersion };
  }

  reconcileProposals({ limit = this.#settings.reconcileLimit }) {
    this.#requireOpen();
    const ended = this.#approvals.reconcile(limit);
    this.#lastReconciledAt = Date.now();
    return ended;
  }

  reconcileApplicationPresentations({ limit = this.#settings.reconcileLimit }) {
    this.#requireOpen();
    return this.#approvals.flush(limit);
  }

  trustedDeliveryPresentationProducerGeneration() {
    return this.#generation;
  }

  registerTrustedDeliveryPresentationSink(sink) {
    const genuine = sink.generation === this.#generation && sink.owner.owns(sink);
    demand(genuine && !this.#approvals.sink, 'forbidden', 'Delivery does not vouch for this sink, or another is live');
    this.#approvals.sink = sink;
    return () => {
      if (this.#approvals.sink === sink) this.#approvals.sink = undefined;
    };
  }

  health() {
    const { rules, proposals, episodes, tasks } = this.#store.data;
    const count = (rows, field, value) => rows.filter((row) => row[field] === value).length;
    const latest = (rows) => rows.reduce((at, row) => Math.max(at, row.occurredAt), 0);
    const [trusted, votes] = [episodes.filter((e) => e.trust === 'trusted'), episodes.filter((e) => e.learningEligible)];
    return {
      activeRules: count(rules, 'status', 'active'), retiredRules: count(rules, 'status', 'retired'),
      pendingProposals: count(proposals, 'status', 'pending'), conflictedProposals: count(proposals, 'status', 'conflicted'),
      trustedEpisodes: trusted.length, qualityEligibleEpisodes: votes.length, legacyQuarantinedEpisodes: 0,
      operationalEpisodes: count(episodes, 'evidenceKind', 'operational'), unattributedTrustedEpisodes: count(trusted, 'ruleId', undefined),
      autonomousRollbacks: rules.filter(({ rollback }) => rollback).length,
      taskLearningProjections: Object.keys(tasks).length, taskLearningProjectionIntegrityErrors: 0,
      taskLearningProjectionRevisions: Object.values(tasks).reduce((sum, { revisions }) => sum + revisions, 0),
      lastTrustedEpisodeAt: latest(trusted), lastQualityEligibleEpisodeAt: latest(votes), lastReconciledAt: this.#lastReconciledAt,
    };
  }

  #requireOpen() {
    demand(!this.#closed, 'disposed', 'the service was closed');
  }

  #authorize(subject, action, id) {
    const { allowed } = this.#ports.policy.authorize({ subject, action, resource: { kind: 'evolution', id } });
    demand(allowed === true, 'forbidden', `Policy does not allow ${action} on ${id}`);
  }

  #agent(agent, action, resource) {
    this.#requireOpen();
    const place = scopeOf(agent);
    this.#authorize({ kind: 'agent', id: place.scope.preset, workspace: place.scope.workspace }, action, resource);
    return place;
  }

  #analyst(agent, action, resource) {
    const place = this.#agent(agent, action, resource);
    demand(production(agent) && agent.execution.automationId === ANALYST, 'forbidden', 'only the analyst may do this');
    return { ...place, occurrenceId: agent.execution.occurrenceId, addressed: this.#addressed(agent, {}) };
  }

  #redeem(token) {
    this.#requireOpen();
    demand(issued.has(token), 'invalid-input', 'scope must be a token from canonicalEvolutionHostScope');
    return scopeOf(token);
  }

  #host({ scope, principal, operationId }, action, resource) {
    const place = this.#redeem(scope);
    text(operationId, 'operationId', 500);
    const subject = { kind: 'background', id: 'dsh-enhanced-assistant-recovery', workspace: scope.workspace };
    this.#authorize({ ...subject, principal: text(principal, 'principal', 500) }, action, resource);
    return place;
  }

  /** Whom a card goes to, and until when. Only a service caller can give `principal` or `ttlMs`. */
  #addressed(agent, { principal: named, ttlMs = this.#settings.defaultProposalTtlMs }) {
    const { delivery } = this.#ports;
    const dispatch = delivery?.prepareAgentApproval(agent, { sourceId: 'dsh-enhanced-assistant-evolution' });
    const principal = delivery ? dispatch?.principal : named;
    demand(principal, 'missing-identity', 'there is no owner to ask');
    const fits = !delivery || (dispatch.workspace === agent.workspace && (named ?? principal) === principal);
    demand(fits, 'invalid-input', 'the route is for another workspace or principal');
    return { principal, dispatch, notAfter: Date.now() + ttlMs };
  }

  #rules({ scopeKey }, status) {
    return this.#evidence.rules(scopeKey).filter((rule) => rule.status === (status ?? rule.status));
  }

  #current(scopeKey, { ruleId, expectedVersion }) {
    const rule = this.#rules({ scopeKey }, 'active').find(({ id }) => id === ruleId);
    demand(rule, 'not-found', 'this scope has no such active rule');
    demand(rule.version === expectedVersion, 'invalid-input', `the rule is at version ${rule.version}`);
    return rule;
  }

  #adoption(scopeKey, window, wording) {
    const { situation, frozen } = window;
    const guidance = text(wording, 'guidance', this.#settings.maxRuleGuidanceBytes);
    demand(window.candidate && !window.rule, 'invalid-input', `${situation} is not an adopt candidate`);
    const generation = (this.#evidence.newest(scopeKey, situation)?.generation ?? 0) + 1;
    return { op: 'adopt', scopeKey, situation, guidance, generation, baseline: stats(window), evidence: frozen };
  }

  #removal(op, { id, scopeKey, situation, guidance, generation, version }, reason) {
    return { op, scopeKey, situation, guidance, generation, ruleId: id, expectedVersion: version, reason };
  }

  #rollBack({ scopeKey }, { ruleId, expectedVersion }) {
    demand(this.#settings.autonomousRollback, 'forbidden', 'autonomousRollback is off');
    const rule = this.#evidence.rules(scopeKey).find(({ id }) => id === ruleId);
    demand(rule, 'not-found', 'this scope has no such rule');
    if (rule.rollback?.version === expectedVersion + 1) return { ...rule.rollback, replayed: true };
    demand(rule.status === 'active', 'invalid-state', 'the rule is retired');
    demand(rule.version === expectedVersion, 'version-conflict', `the rule is at version ${rule.version}`);
    const window = this.#evidence.window(scopeKey, rule.situation);
    demand(window.high && !beats(window, rule), 'invalid-state', 'the votes prove no regression');
    const [reason, { digest: hash, total, sampleEpisodeIds }] = ['It did no better than its baseline.', window.frozen];
    this.#store.write(() => {
      retire(rule, reason);
      const record = { evaluation: stats(window), baseline: baselineOf(rule), evidence: { digest: hash, total, sampleEpisodeIds } };
      rule.rollback = { ruleId, status: rule.status, version: rule.version, risk: 'low', reason, ...record };
    });
    return { ...rule.rollback, replayed: false };
  }

  #inject(agent) {
    const { scopeKey } = this.#agent(agent, 'snapshot', 'guidance');
    const { sessionId, execution } = agent;
    const { maxInjectedRules, maxGuidanceBytes } = this.#settings;
    const had = this.#store.data.exposures.filter((e) => e.scopeKey === scopeKey && e.sessionId === sessionId).map((e) => e.ruleId);
    const own = (rule) => Number(rule.situation === `automation:${execution?.automationId}`);
    const due = this.#rules({ scopeKey }, 'active').filter(({ id }) => !had.includes(id)).sort((a, b) => own(b) - own(a));
    const spare = !execution && maxInjectedRules > 1 ? 1 : 0; // For an automation whose context comes late.
    const rules = due.slice(0, Math.max(0, maxInjectedRules - spare - had.length));
    while (rules.length && Buffer.byteLength(block(rules)) > maxGuidanceBytes) rules.pop();
    if (!rules.length) return;
    agent.inject(block(rules));
    const exposed = ({ id, situation, generation }) => ({ scopeKey, sessionId, situation, ruleId: id, guidanceVersion: generation, exposedAt: Date.now() });
    this.#store.write(({ exposures }) => exposures.push(...rules.map(exposed)));
  }
}
