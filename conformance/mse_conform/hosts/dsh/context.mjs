// The `ctx` of a plugin. DSH's plugin framework, Cordis 4, runs a plugin while the services that it injects are there.
const [INIT, SILENT] = [Symbol.for('cordis.init'), () => {}];
const NOT_PLAYED = [
  'accessor', 'bail', 'events', 'extend', 'intercept', 'isolate', 'mixin', 'reflect', 'registry', 'runtime', 'throttle', 'debounce',
];
const LEVELS = { debug: SILENT, info: SILENT, warn: SILENT, error: SILENT };

export class Registry {
  hooks = new Map();
  services = new Map();
  fibers = new Set();
  /** The names for which `ctx.get` had nothing. */
  missed = new Set();

  /** `log(error)` is told of what DSH logs and survives. `lack(what)` throws, for what only the real host has. */
  constructor(log, lack) {
    Object.assign(this, { log, lack });
    this.root = new Fiber(this);
    this.root.state = 'active';
  }

  get(name) {
    const service = this.services.get(name);
    return service?.fiber.state === 'active' ? service.value : undefined;
  }

  listeners(name) {
    return (this.hooks.get(name) ?? []).map(({ listener }) => listener);
  }

  /** DSH does not wait for these listeners. */
  emit(name, ...values) {
    for (const listener of this.listeners(name)) (async () => listener(...values))().catch(this.log);
  }

  waterfall(name, ...values) {
    const rest = [...this.listeners(name), values.pop()];
    const next = () => (rest.length > 1 ? rest.shift() : rest[0])(...values, next);
    return next();
  }

  refresh() {
    for (const fiber of this.fibers) fiber.refresh();
  }

  async settled() {
    const work = () => [...this.fibers].map(({ busy }) => busy);
    for (let seen = []; work().some((busy) => !seen.includes(busy));) await Promise.all(seen = work());
  }
}

/** One run of one plugin, with all that it must undo. */
export class Fiber {
  state = 'pending';
  busy = Promise.resolve();
  #undo = [];
  #wanted = true;

  constructor(registry, parent, plugin = SILENT, config = undefined, adjust = (value) => value) {
    const apply = typeof plugin === 'function' ? plugin : plugin?.apply;
    if (typeof apply !== 'function') throw new TypeError('a plugin must be a function, or have one named apply');
    const inject = Array.isArray(plugin.inject) ? plugin.inject : Object.keys(plugin.inject ?? {});
    Object.assign(this, { registry, parent, apply, inject, name: plugin.name, ctx: contextOf(this, registry) });
    this.configure = () => adjust(validated(plugin.Config, config));
    if (!parent) return;
    registry.fibers.add(this);
    parent.effect(() => () => this.dispose());
    this.refresh();
  }

  get missing() {
    return this.inject.filter((name) => this.registry.services.get(name)?.fiber.state !== 'active');
  }

  refresh() {
    this.busy = this.busy.then(async () => {
      const mayRun = this.#wanted && !this.missing.length;
      if (mayRun && this.state === 'pending') await this.#load();
      else if (!mayRun && this.state === 'active') await this.#unload('pending');
    });
  }

  dispose() {
    this.#wanted = false;
    this.refresh();
    return this.busy;
  }

  effect(begin) {
    if (!['loading', 'active'].includes(this.state)) throw new Error('cannot create effect on inactive context');
    const steps = [];
    const begun = collect(begin(), steps)?.catch(this.registry.log);
    const undo = async () => {
      if (begun) await begun;
      for (const step of steps.splice(0).reverse()) await step();
    };
    this.#undo.push(undo);
    return undo;
  }

  async #load() {
    this.state = 'loading';
    try {
      const { apply: Apply, ctx } = this;
      // Cordis takes a plain `function` for a class too, and so ignores what that returns.
      const isClass = Apply.prototype && !/Generator/.test(Apply.constructor.name);
      await collect(isClass ? new Apply(ctx, this.configure())[INIT]?.() : Apply(ctx, this.configure()), this.#undo);
      this.state = 'active';
      this.registry.refresh();
    } catch (error) {
      this.error = error;
      await this.#unload('failed');
    }
  }

  async #unload(state) {
    this.state = 'unloading';
    await Promise.all(this.#undo.splice(0).reverse().map((undo) => (async () => undo())().catch(this.registry.log)));
    this.state = state;
  }
}

function validated(schema, config) {
  const { value, issues } = schema ? schema['~standard'].validate(config) : { value: config };
  if (issues) throw new TypeError(`invalid config: ${issues.map(({ message }) => message).join('; ')}`);
  return value;
}

/** An effect gives nothing, or the functions that undo it: one, a promise of one, or a generator of them. */
function collect(effect, steps) {
  const add = (step) => {
    if (typeof step === 'function') steps.push(step);
    else if (step != null) throw new TypeError('Invalid effect: apply and ctx.effect may return only a function that undoes them');
  };
  if (typeof effect !== 'object' || effect === null) add(effect);
  else if (effect.then) return effect.then(add);
  else if (effect[Symbol.asyncIterator]) return (async () => { for await (const step of effect) add(step); })();
  else (effect[Symbol.iterator] ? [...effect] : [effect]).forEach(add);
  return undefined;
}

function contextOf(fiber, registry) {
  const { hooks, services } = registry;
  const timer = (start, clear) => (callback, ms) => ctx.timer && fiber.effect(() => {
    const handle = globalThis[start](callback, ms);
    return () => globalThis[clear](handle);
  });
  const members = {
    fiber,
    get root() { return registry.root.ctx; },
    logger: Object.assign(() => LEVELS, LEVELS),
    effect: (begin) => fiber.effect(begin),
    on: (name, listener, options) => fiber.effect(() => {
      if (typeof listener !== 'function') throw new TypeError(`the listener for ${name} is not a function`);
      const [hook, others] = [{ listener }, hooks.get(name) ?? []];
      hooks.set(name, options === true || options?.prepend ? [hook, ...others] : [...others, hook]);
      return () => hooks.set(name, hooks.get(name).filter((other) => other !== hook));
    }),
    once(name, listener, options) {
      const off = members.on(name, (...values) => off() && listener(...values), options);
      return off;
    },
    emit: (name, ...values) => registry.listeners(name).forEach((listener) => listener(...values)),
    parallel: (name, ...values) => Promise.all(registry.listeners(name).map((listener) => listener(...values))),
    async serial(name, ...values) {
      for (const listener of registry.listeners(name)) {
        const result = await listener(...values);
        if (result != null && result !== false) return result;
      }
      return undefined;
    },
    waterfall: (...values) => registry.waterfall(...values),
    get(name, strict = true) {
      if (!services.has(name)) registry.missed.add(name);
      return strict ? registry.get(name) : services.get(name)?.value;
    },
    set(name, value) {
      if (services.get(name)?.fiber !== fiber) throw new Error(`cannot set property "${name}" without provide`);
      services.get(name).value = value;
      return true;
    },
    provide: (name, value) => fiber.effect(() => {
      if (services.has(name)) throw new Error(`service "${name}" has been registered already`);
      services.set(name, { value, fiber });
      registry.refresh();
      return () => {
        services.delete(name);
        registry.refresh();
      };
    }),
    plugin(plugin, config) {
      const child = new Fiber(registry, fiber, plugin, config);
      const loaded = () => child.busy.then(() => (child.state === 'failed' ? Promise.reject(child.error) : child));
      return { ctx: child.ctx, dispose: () => child.dispose(), await: loaded, then: (...both) => loaded().then(...both) };
    },
    inject: (inject, apply) => members.plugin({ inject, apply }),
    setTimeout: timer('setTimeout', 'clearTimeout'),
    setInterval: timer('setInterval', 'clearInterval'),
    timeout: (first, ms) => (ms === undefined ? new Promise((end) => { ctx.setTimeout(end, first); }) : ctx.setTimeout(first, ms)),
    interval: (callback, ms) => ctx.setInterval(callback, ms),
  };
  const isOrdinary = (name) => typeof name === 'symbol' || name in members || /^(_|then$|prototype$)/.test(name);
  const ctx = new Proxy(members, {
    has: (_, name) => name in members || services.has(name),
    set: (_, name, value) => (isOrdinary(name) ? Reflect.set(members, name, value) : members.set(name, value)),
    get(_, name) {
      if (isOrdinary(name)) return members[name];
      if (NOT_PLAYED.includes(name)) return registry.lack(`ctx.${name}`);
      for (let above = fiber; above; above = above.parent) {
        if (above.inject.includes(name) || services.get(name)?.fiber === above) return services.get(name)?.value;
      }
      if (fiber.parent) throw new Error(`cannot get property "${name}" without inject`);
      return registry.get(name);
    },
  });
  return ctx;
}
