// `driver.mjs FILE [EXPORT]`: serves a JavaScript evolution service. Its ports are synchronous.
import { pathToFileURL } from 'node:url';
import { installVirtualTime } from '../../child/node/clock.mjs';
import { callSync, describe, Refusal, serve } from '../../child/node/conversation.mjs';
import { isPlugin, startPlugin } from './plugin.mjs';

const OPTIONAL_METHODS = { storage: 'rewriteProposal', audit: 'auditRule', 'revision-feed': 'projectTrustedEvaluationTaskRevision' };
const [file, name = 'default'] = process.argv.slice(2);
const agents = new Map();
const wires = new WeakMap();
const disposers = new Map();
let module, Service, loadFailure;
let made, service; // They differ for a plugin, which is served through another shape.

const PORTS = {
  policy: {
    authorize: (request) => callSync('policy.authorize', request),
    recoverOrCreateProposal: (request) => callSync('policy.recoverOrCreateProposal', request),
    getProposal: (proposalId) => callSync('policy.getProposal', { proposalId }),
  },
  evaluation: {
    getTrustedTaskLearningProjection: (request) => callSync('evaluation.getTrustedTaskLearningProjection', request),
    withTrustedLearningWriterFence(request, callback) {
      const { refusal } = callSync('evaluation.enterFence', request);
      if (refusal) return { refusal };
      try {
        return { value: callback() };
      } finally {
        callSync('evaluation.leaveFence', {});
      }
    },
  },
  delivery: {
    prepareAgentApproval: (agent, { sourceId }) => callSync('delivery.prepareAgentApproval', { agent: wires.get(agent), sourceId }),
  },
  automations: {
    resolveQualityEvidence: (runId) => callSync('automations.resolveQualityEvidence', { runId }),
    validateQualityEvidence: (proof) => callSync('automations.validateQualityEvidence', { proof }),
  },
};

const EVENTS = {
  async start({ settings, ports, legacy }) {
    if (loadFailure) throw new Refusal('load_failed', loadFailure);
    const given = Object.fromEntries(ports.map((port) => [port, PORTS[port]]));
    if (isPlugin(Service)) ({ service: made, served: service } = await startPlugin(file, module, Service, settings, given));
    else made = service = new Service(settings, { ...given, legacy });
  },
  describe: async () => ({ tools: await service.tools(), methods: methodsOf(made) }),
  producerGeneration: () => service.trustedDeliveryPresentationProducerGeneration(),
  async registerSink({ sink, vouched, ...fields }) {
    const publish = (message) => callSync('delivery.publish', { sink, message });
    disposers.set(sink, await service.registerTrustedDeliveryPresentationSink({ ...fields, publish, owner: { owns: () => vouched } }));
  },
  disposeSink: ({ sink }) => disposers.get(sink)(),
  rewriteProposal: (request) => service.rewriteProposal(request),
};

function methodsOf(object) {
  if (!object || object === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([, { value }]) => typeof value === 'function');
  return [...own.map(([key]) => key).filter((key) => !key.startsWith('_')), ...methodsOf(Object.getPrototypeOf(object))];
}

function agentOf(wire) {
  const { instance, workspace, preset, sessionId, execution } = wire;
  const agent = agents.get(instance) ?? { inject: (text) => callSync('agent.inject', { instance, text }) };
  agents.set(instance, agent);
  wires.set(agent, wire);
  return Object.assign(agent, { workspace, preset, sessionId, execution });
}

function withToken(request) {
  const { token, ...fields } = request.scope ?? {};
  if (!token) return request;
  const genuine = service.canonicalEvolutionHostScope(fields);
  return { ...request, scope: { genuine, copied: { ...genuine }, serialised: fields }[token] };
}

function dispatch(method, params) {
  if (Object.hasOwn(EVENTS, method)) return EVENTS[method](params);
  const agent = params.agent ? [agentOf(params.agent)] : [];
  if (params.arguments) return service.callTool(...agent, method, params.arguments);
  return service[method](...agent, ...(params.request ? [withToken(params.request)] : []));
}

const binding = {
  async handle(method, params) {
    await null; // A rival that comes while a port call blocks must not run inside that call, where JavaScript never would.
    try {
      return await dispatch(method, params);
    } catch (error) {
      const refuses = typeof error?.code === 'string' && !('errno' in error) && !error.code.startsWith('ERR_');
      if (refuses) throw new Refusal(error.code, error.message);
      // A tool refuses by throwing a message for the model. A TypeError and its kin are still crashes.
      throw params.arguments && error?.constructor === Error && !error.code ? new Refusal('uncoded', error.message) : error;
    }
  },
  async load() {
    try {
      module = await import(pathToFileURL(file));
      Service = module[name] ?? (name === 'default' && module.apply && module);
      if (typeof Service !== 'function' && !isPlugin(Service)) throw new Error(`its ${name} export is not a class`);
      const found = Object.keys(OPTIONAL_METHODS).filter((capability) => OPTIONAL_METHODS[capability] in (Service.prototype ?? {}));
      this.capabilities = [...new Set([...found, ...(Service.capabilities ?? [])])];
    } catch (error) {
      loadFailure = `importing ${file} raised ${describe(error)}`;
    }
  },
};
installVirtualTime(); // Before the import, which may keep a reference to a clock or a timer.
await binding.load();
serve(binding);
