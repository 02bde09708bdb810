// One instance of a checkout in the scripted host: through its own entry, or else through one of the kit's.
import { Refusal } from '../../child/node/conversation.mjs';
import { BRIDGE, door } from './checkout.mjs';
import { Fiber } from './context.mjs';
import { bridgesEngine, engineOf, messageMaker, reviewerOf, serviceOf, takeOver } from './entry.mjs';
import { wire } from './inside/wire.mjs';

const HOOKS = ['preStep', 'stream', 'sessionEvent'];
const CHILDREN_MS = 5000;
const LIVE = 'judge the plugin with --live';

export class Plugin {
  /** What the plugin was seen to do, from which its capabilities follow. */
  seen = {};
  /** Why a view is not judged, by its name. */
  unloaded = {};

  /** `facts` come from attach.py. */
  constructor(checkout, host, facts, environmentId) {
    Object.assign(this, { checkout, host, facts, environmentId, registry: host.registry, engine: engineOf(facts.operations) });
  }

  async load() {
    const { checkout, host, facts } = this;
    const { createHarnessBridge } = await checkout.import(BRIDGE);
    if (typeof createHarnessBridge !== 'function') {
      throw new Refusal('load_failed', `${BRIDGE} exports no function named createHarnessBridge`);
    }
    const refusal = facts.entry && await this.#loadEntry(createHarnessBridge);
    this.seen.entry = Boolean(facts.entry && !refusal);
    if (!this.seen.entry) await this.#loadAlone(createHarnessBridge);
    const lacking = HOOKS.filter((name) => typeof this.bridge?.[name] !== 'function');
    if (lacking.length) throw new Refusal('load_failed', `the bridge has no method ${lacking.join(', ')}`);
    await this.#loadViews();
    if (facts.refusal) host.fail('package', `DSH would run without the plugin: ${facts.refusal}`);
    if (refusal) host.fail('entry', `DSH would run without the plugin: ${refusal}`);
    for (const { state, error, parent } of this.registry.fibers) {
      if (state === 'failed' && parent.parent && !checkout.adviceFor(error)) host.complain(`a part of the plugin did not start: ${checkout.describe(error)}`);
    }
  }

  /** Resolves to the reason why DSH would not run the entry, if there is one. */
  async #loadEntry(factory) {
    const { checkout, registry, facts: { entry, config, services } } = this;
    door.enter = (options, ...more) => (this.bridge = factory(this.#optionsFor(options), ...more));
    try {
      const module = await checkout.import(entry);
      await checkout.loading(`applying ${entry}`, async () => {
        const exported = module.default ?? module;
        const plugin = exported.__esModule ? exported.default ?? exported : exported;
        this.fiber = new Fiber(registry, registry.root, plugin, config, (valid) => this.#withEnvironment(valid));
        for (const name of this.fiber.missing.filter((each) => services.includes(each))) this.host.services.provide(name);
        await this.#settled();
        if (this.fiber.state === 'failed') throw this.fiber.error;
      });
    } catch (refusal) {
      if (refusal.code !== 'load_failed') throw refusal;
      this.#requireServices(registry.missed);
      return refusal.message;
    }
    const [absent] = this.fiber.missing;
    if (absent) return `${entry} injects the service ${absent}, which DSH does not have`;
    this.bridge = await this.bridge;
    const { engine, bridge } = registry.get('mseLearning') ?? {};
    if (engine) this.isShut ||= !takeOver(engine, this.engine);
    this.bridge ??= bridge && engine && !this.isShut ? bridge : undefined;
    if (this.bridge) return undefined;
    this.#requireServices([...registry.missed, ...[...registry.fibers].flatMap(({ missing }) => missing)]);
    if (!registry.listeners('agent/pre-step').length) return `${entry} neither makes the bridge nor listens to agent/pre-step`;
    throw new Refusal('cannot_judge', `${entry} does not call createHarnessBridge as it loads, so the kit cannot give it an engine; ${LIVE}`);
  }

  #requireServices(names) {
    const real = [...names].find((name) => this.facts.services.includes(name));
    if (real) this.registry.lack(`the service ${real}`);
  }

  /** A child plugin may wait for ever, and DSH goes on without it. */
  async #settled() {
    let timer;
    await this.fiber.busy;
    await Promise.race([this.registry.settled(), new Promise((end) => { timer = setTimeout(end, CHILDREN_MS); })]);
    clearTimeout(timer);
  }

  async #loadAlone(factory) {
    const { registry, facts: { kind, textTurnIds } } = this;
    await this.fiber?.dispose();
    this.seen = {};
    const options = this.#optionsFor({ engine: this.engine, createMessage: messageMaker(kind), warn() {} });
    this.bridge = await this.checkout.loading('createHarnessBridge', () => factory(options));
    this.fiber = new Fiber(registry, registry.root, (ctx) => wire(ctx, this.bridge, textTurnIds ? String : Number));
    await this.fiber.busy;
  }

  /** The operator's `environmentId` reaches only an entry that asks for it, since a schema may refuse other keys. */
  #withEnvironment(config) {
    return config && new Proxy({ ...config }, {
      get: (own, name) => {
        if (name !== 'environmentId') return own[name];
        this.seen.configuresEnvironment = true;
        return this.environmentId ?? own[name];
      },
    });
  }

  #optionsFor(options = {}) {
    const { seen, engine, environmentId, facts: { kitReviews, reflectionDeadlineMs } } = this;
    this.isShut = !takeOver(options.engine, engine);
    const isOwn = typeof options.review === 'function' && !this.isShut && !kitReviews;
    const reviewer = isOwn ? options.review : reviewerOf(engine, environmentId, reflectionDeadlineMs);
    const review = (...values) => {
      seen.review = isOwn ? 'entry' : 'kit';
      return reviewer(...values);
    };
    return {
      ...options,
      engine: bridgesEngine(options.engine, engine, !this.isShut),
      get review() {
        seen.takesReview = isOwn;
        return review;
      },
      get environmentId() {
        seen.takesEnvironment = true;
        return seen.configuresEnvironment ? options.environmentId : environmentId ?? options.environmentId;
      },
    };
  }

  /** A view is the one that the entry registered, or else its module's. */
  async #loadViews() {
    const { checkout, registry, host, bridge, unloaded } = this;
    const command = host.services.commands.get('mse');
    try {
      const { handleMseCommand } = await checkout.import('src/status.mjs');
      this.view = handleMseCommand && ((input, scope) => handleMseCommand(bridge, input, scope));
    } catch (refusal) {
      if (refusal.code === 'load_failed') throw refusal;
      unloaded.commands = refusal.message;
    }
    if (command) this.view = (input, scope) => command.handler(host.invocationOf(input, scope));
    this.details = this.isShut ? undefined : registry.get('mseDetails');
    try {
      const { MseDetails, default: unnamed } = this.details ? {} : await checkout.import('adapters/dsh/details.mjs');
      const Details = [MseDetails, unnamed].find((value) => typeof value === 'function');
      const services = { mseLearning: serviceOf(this.engine, bridge, this.environmentId), sessionQuery: registry.get('sessionQuery') };
      const context = { ...services, get: (name) => services[name], logger: console, on() {}, effect() {}, provide() {} };
      this.details ??= Details && await checkout.loading('new MseDetails(ctx)', () => new Details(context));
    } catch (refusal) {
      if ([SyntaxError, ReferenceError].some((kind) => refusal.cause instanceof kind)) throw refusal;
      unloaded.details = refusal.message;
    }
  }
}
