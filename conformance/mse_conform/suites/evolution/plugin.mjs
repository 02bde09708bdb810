// Puts a DSH plugin into the shape that driver.mjs serves. It runs on its own cordis, with the kit's ports as services.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Refusal } from '../../child/node/conversation.mjs';

export const isPlugin = (exported) => Boolean(exported?.inject);

function frozen(value) {
  if (value && typeof value === 'object') Object.values(Object.freeze(value)).forEach(frozen);
  return value ?? undefined;
}

const SERVICES = {
  policy: (port) => ({
    authorize: ({ subject, action, resource }) => ({ effect: port.authorize({ subject, action, resource }).allowed ? 'allow' : 'deny' }),
    authorizeAgent({ session: { header } }, action, resource) {
      return this.authorize({ subject: { kind: 'agent', id: header.agentPreset, workspace: header.cwd }, action, resource });
    },
    recoverOrCreateProposal(request) {
      const card = port.recoverOrCreateProposal(request);
      return frozen(card.status === 'abandoned' ? { kind: 'abandoned', replayed: false } : { kind: 'proposal', proposal: { ...card, replayed: false } });
    },
    getProposal: (id) => frozen(port.getProposal(id)),
  }),
  evaluation: (port) => ({
    getTrustedTaskLearningProjection: (request) => frozen(port.getTrustedTaskLearningProjection(request)),
    withTrustedLearningWriterFence(request, callback) {
      const { refusal, value } = port.withTrustedLearningWriterFence(request, callback);
      return Object.freeze(refusal ? { matched: false, reason: refusal } : { matched: true, value });
    },
  }),
  delivery: (port) => ({
    prepareAgentApproval(agent, request) {
      const route = port.prepareAgentApproval(agent.own, request);
      if (!route) throw new Refusal('missing-identity', 'Delivery has no route for this Agent');
      return frozen(route);
    },
  }),
  automations: (port) => ({
    resolveQualityEvidence: ({ runId }) => frozen(port.resolveQualityEvidence(runId)),
    validateQualityEvidence: port.validateQualityEvidence,
  }),
};

const hostAgents = new WeakMap();

/** One object for each of the kit's Agents, since the tools' quotas go by identity. */
function inHost(own) {
  const agent = hostAgents.get(own) ?? { own, inject: ({ content }) => own.inject(content.map((part) => part.text).join('\n')) };
  hostAgents.set(own, agent);
  const session = { id: own.sessionId, header: { cwd: own.workspace, agentPreset: own.preset } };
  const ctx = { get: (name) => (name === 'assistantAutomationExecution' ? frozen(own.execution) : undefined) };
  return Object.assign(agent, { id: own.sessionId, session, ctx });
}

const flatCandidate = ({ stats, ...candidate }) => ({ ...candidate, failures: stats.failures, total: stats.total });
const flatRollback = ({ rollback, rule, replayed }) => ({ ...rollback, status: rule.status, version: rule.version, replayed });

function nested({ operation: op, principal, ttlMs, ...fields }) {
  const { situation, guidance, ...rest } = fields;
  return { mutation: op === 'adopt' ? { op, input: { situation, guidance }, ...rest } : { op, ...rest }, principal, ttlMs };
}

/** The methods whose names or shapes differ from those that the kit calls. */
const reshaped = (service, module, ctx, fiber, tools) => ({
  tools: () => [...tools.values()].map(({ name, parameters }) => ({ name, parameters })),
  async callTool(agent, name, given) {
    const tool = tools.get(name);
    const value = await tool.execute(given, { agent: inHost(agent), signal: new AbortController().signal });
    return { ...value, text: tool.output.render(given, value).map((part) => part.text).join('\n') };
  },
  sessionStart: (agent) => void ctx.emit('agent/session-start', { agent: inHost(agent) }),
  close: async () => void (await fiber.dispose()),
  canonicalEvolutionHostScope: module.canonicalEvolutionHostScope,
  candidates: (agent) => service.candidates(inHost(agent)).map(flatCandidate),
  hostCandidates: (request) => service.hostCandidates(request).map(flatCandidate),
  listRules: (agent, { status }) => service.listRules(inHost(agent), status),
  propose: (agent, request) => service.propose(inHost(agent), nested(request)),
  rollback: (agent, request) => flatRollback(service.rollback(inHost(agent), request)),
  hostRollbackOne: (request) => flatRollback(service.hostRollbackOne(request)),
  injectAutomationGuidance: (agent, { execution }) => service.injectAutomationGuidance(inHost(agent), execution),
  reconcileProposals: ({ limit }) => service.reconcileProposals(limit),
  reconcileApplicationPresentations: ({ limit }) => service.reconcileApplicationPresentations(limit),
  registerTrustedDeliveryPresentationSink: ({ owner, ...registration }) =>
    service.registerTrustedDeliveryPresentationSink({ ...registration, owner: { ownsTrustedDeliveryPresentationRegistration: owner.owns } }),
});

const TAKE_AN_AGENT = ['recordEpisode', 'auditRule', 'requestOwnerUndo', 'reviewSupervisedGrowthAdoption', 'proposeSupervisedGrowthAdoption'];

/** Gives the plugin's own service, and the object that the kit calls in its place. */
export async function startPlugin(file, module, plugin, settings, ports) {
  const { Context } = await import(pathToFileURL(createRequire(file).resolve('@deepseek-ai/cordis')));
  const [ctx, tools] = [new Context(), new Map()];
  for (const [name, serve] of Object.entries(SERVICES)) {
    if (ports[name]) ctx.provide(`assistant${name[0].toUpperCase()}${name.slice(1)}`, serve(ports[name]));
  }
  ctx.provide('tools', { register: (tool) => tools.set(tool.name, tool) && (() => tools.delete(tool.name)) });
  const fiber = await ctx.plugin(plugin, settings);
  const service = ctx.get('assistantEvolution');
  if (!service) throw new Refusal('missing-port', 'the plugin did not provide assistantEvolution');
  const own = reshaped(service, module, ctx, fiber, tools);
  for (const method of TAKE_AN_AGENT) own[method] = (agent, request) => service[method](inHost(agent), request);
  return { service, served: new Proxy(own, { get: (_, method) => own[method] ?? service[method]?.bind(service) }) };
}
