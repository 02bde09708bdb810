// Loading a checkout's modules, afresh for each instance.
import { existsSync } from 'node:fs';
import { register } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Refusal, describe } from '../../child/node/conversation.mjs';

const BRIDGE = 'adapters/harness.mjs';
const COMMANDS = 'src/status.mjs';
const DETAILS = 'adapters/dsh/details.mjs';
const HOOKS = ['preStep', 'stream', 'sessionEvent'];
const ABSENT_PACKAGE = /Cannot find package '([^']+)'|module '(@deepseek-ai\/[^']+)' does not provide an export named '\w+'/;

export class Checkout {
  instances = 0;

  constructor(copy, original) {
    [this.copy, this.original] = [copy, original].map((folder) => pathToFileURL(`${folder}/`).href);
    register('./resolve.mjs', import.meta.url, { data: { copy: this.copy, original: this.original } });
  }

  /** A fresh bridge, made with `options`. */
  async load(options) {
    this.instances += 1;
    const { createHarnessBridge } = await this.#import(BRIDGE);
    if (typeof createHarnessBridge !== 'function') {
      throw new Refusal('load_failed', `${BRIDGE} exports no function named createHarnessBridge`);
    }
    const bridge = await this.#loading('createHarnessBridge', () => createHarnessBridge(options));
    const lacking = HOOKS.filter((name) => typeof bridge?.[name] !== 'function');
    if (lacking.length) throw new Refusal('load_failed', `the bridge has no method ${lacking.join(', ')}`);
    return bridge;
  }

  /** The views that the checkout has. One that may have failed only for want of the real host is named in `unloaded`. */
  async loadViews(context) {
    const views = { unloaded: {} };
    try {
      views.handleMseCommand = (await this.#import(COMMANDS)).handleMseCommand;
    } catch (refusal) {
      if (refusal.code !== 'needs_package') throw refusal;
      views.unloaded.commands = refusal.message;
    }
    try {
      const { MseDetails, default: unnamed } = await this.#import(DETAILS);
      const Details = [MseDetails, unnamed].find((value) => typeof value === 'function');
      views.details = Details && await this.#loading('new MseDetails(ctx)', () => new Details(context));
    } catch (refusal) {
      if (refusal.cause instanceof SyntaxError || refusal.cause instanceof ReferenceError) throw refusal;
      views.unloaded.details = refusal.message;
    }
    return views;
  }

  /** An error's text, with the user's own paths. */
  describe(error) {
    const [copy, original] = [this.copy, this.original].map((url) => fileURLToPath(url));
    return describe(error).replaceAll(copy, original).replace(/\?instance=\d+/g, '');
  }

  #import(file) {
    const url = new URL(`${file}?instance=${this.instances}`, this.copy);
    return existsSync(url) ? this.#loading(`importing ${file}`, () => import(url)) : {};
  }

  async #loading(what, work) {
    try {
      return await work();
    } catch (error) {
      const message = `${what} in Node ${process.versions.node} threw ${this.describe(error)}`;
      const [, ...names] = ABSENT_PACKAGE.exec(error?.message) ?? [];
      const absent = names.find(Boolean);
      if (!absent) throw Object.assign(new Refusal('load_failed', message), { cause: error });
      const advice = absent.startsWith('@deepseek-ai/')
        ? 'The scripted host lacks this part of DSH; try --live'
        : "Install the checkout's dependencies";
      throw new Refusal('needs_package', `${message}. ${advice}`);
    }
  }
}
