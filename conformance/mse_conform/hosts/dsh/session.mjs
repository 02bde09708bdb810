// DSH's sessions and messages, in the shapes of version 0.2.1.
import { isDeepStrictEqual } from 'node:util';

export function frozen(value) {
  if (Array.isArray(value) || value?.constructor === Object) {
    Object.values(value).forEach(frozen);
    Object.freeze(value);
  }
  return value;
}

export const blocksOf = (...texts) => texts.map((text) => ({ type: 'text', text }));

export function textOf(message) {
  const blocks = Array.isArray(message?.content) ? message.content : [];
  return blocks.filter((block) => block?.type === 'text').map(({ text }) => text).join('\n\n');
}

/** What the session's log keeps of a value, which is never the plugin's own object. */
export function asLogged(value) {
  try {
    return JSON.parse(JSON.stringify(value));
  } catch {
    return undefined;
  }
}

const isName = (value) => typeof value === 'string' && value !== '';
const RETIRED_BLOCKS = ['tool-result', 'tool-addition', 'tool-removal'];
const isBlock = (block) => isName(block?.type) && !RETIRED_BLOCKS.includes(block.type) && (block.type !== 'text' || typeof block.text === 'string');
// DSH fails the turn for some of these. For the others it saves a session that it cannot open again.
const FLAWS = [
  ['message', 'has no source kind', (message) => !isName(message?.source?.kind)],
  ['kind', "has the source kind 'plugin'", ({ source }) => source.kind === 'plugin'],
  ['message', 'has no id', ({ id }) => !isName(id)],
  ['message', "has another role than 'user'", ({ role }) => role !== 'user'],
  ['message', 'has no list of blocks as its content', ({ content }) => !Array.isArray(content) || !content.every(isBlock)],
  ['message', 'holds a value that JSON lacks, such as undefined or a Date', (message) => !isDeepStrictEqual({ ...message }, asLogged(message))],
];

/** The cause and the words for which DSH refuses a step's message, if it does. */
export const flawOf = (message) => FLAWS.find(([, , has]) => has(message));

/** Who DSH says wrote a turn's message. A subagent's task comes as a user's, in a session that is marked. */
export const SOURCES = {
  user: { kind: 'user' },
  subagent: { kind: 'user' },
  cron: { kind: 'schedule' },
  notice: { kind: 'tool-jobs', form: 'notice' },
  delegation: { kind: 'subagent-settled', form: 'notice' },
  review: { kind: 'plugin', plugin: 'skill-review', form: 'internal-review' },
};

export class Session {
  #log = [];

  constructor(id, header) {
    this.id = id;
    this.header = frozen({ id, createdAt: Date.now(), ...header });
  }

  get seq() {
    return this.#log.length;
  }

  eventAt(seq) {
    return this.#log[seq];
  }

  append(type, data) {
    this.#log.push(frozen({ type, seq: this.seq, time: Date.now(), data }));
    return this.#log.at(-1);
  }
}
