// Loading a checkout's modules, afresh for each instance, and telling its faults from what this machine lacks.
import { existsSync } from 'node:fs';
import modules from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Refusal, describe } from '../../child/node/conversation.mjs';

export const BRIDGE = 'adapters/harness.mjs';
/** Where an entry's call of `createHarnessBridge` arrives. See resolve.mjs. */
export const door = {};

const ABSENT_PACKAGE = /Cannot find (?:package|module) '([^'./][^']*)'/;
const ABSENT_EXPORT = /module '([^']+)' does not provide an export named '(\w+)'/;
const ABSENT_MEMBER = /(\w+)(?:\(\.\.\.\))? is not (?:a function|a constructor|defined)/;
const NEWER_NODE = ['ERR_UNKNOWN_BUILTIN_MODULE', 'ERR_UNKNOWN_FILE_EXTENSION', 'ERR_REQUIRE_ESM'];

export class Checkout {
  instances = 0;

  /** `facts` are those of the host's profile. */
  constructor(copy, original, facts) {
    [this.copy, this.original] = [copy, original].map((folder) => pathToFileURL(`${folder}/`).href);
    this.facts = facts;
    modules.register?.('./resolve.mjs', import.meta.url, { data: { copy: this.copy, original: this.original, bridge: BRIDGE } });
  }

  /** A file that is not there gives no exports. */
  import(file) {
    if (!modules.register) throw new Refusal('cannot_judge', `Node ${process.versions.node} is too old; put Node 20.6 or later on PATH`);
    const url = `${pathToFileURL(fileURLToPath(this.copy) + file)}?instance=${this.instances}`;
    return existsSync(new URL(url)) ? this.loading(`importing ${file}`, () => import(url)) : {};
  }

  async loading(what, work) {
    try {
      return await work();
    } catch (error) {
      const advice = this.adviceFor(error);
      if (advice) throw new Refusal('cannot_judge', advice);
      const message = `${what} in Node ${process.versions.node} threw ${this.describe(error)}`;
      throw Object.assign(new Refusal('load_failed', message), { cause: error });
    }
  }

  /** What to do about an error that is not the plugin's fault, in one sentence. */
  adviceFor(error) {
    const { node, newerThanNode20, exports } = this.facts;
    const match = (pattern) => pattern.exec(error?.message)?.slice(1) ?? [];
    const [[absent], [module, name], [member]] = [ABSENT_PACKAGE, ABSENT_EXPORT, ABSENT_MEMBER].map(match);
    const needsNewer = NEWER_NODE.includes(error?.code) || module?.startsWith('node:') || newerThanNode20.includes(member);
    const table = [
      [error?.code === 'cannot_judge', error?.message],
      [absent?.startsWith('@deepseek-ai/'), `the scripted host lacks DSH's package ${absent}; install it in the checkout, or use --live`],
      [absent, `the package ${absent} is not installed; install the checkout's dependencies`],
      [exports[module]?.includes(name), `the scripted host lacks ${name} of ${module}; use --live`],
      [/^spawn/.test(error?.syscall) && error.code === 'ENOENT', `the plugin starts ${error?.path}, which was not found; put it on PATH`],
      [needsNewer && parseInt(process.versions.node, 10) < node, `the plugin needs a later Node than ${process.versions.node} (${this.describe(error)}); put Node ${node}, which DSH has, on PATH`],
    ];
    return table.find(([holds]) => holds)?.[1];
  }

  /** An error's text, with the user's own paths. */
  describe(error) {
    const [copy, original] = [this.copy, this.original].map((url) => fileURLToPath(url));
    return describe(error).replaceAll(copy, original).replace(/\?instance=\d+/g, '');
  }
}
