// DSH's sessions and messages, in the shapes of version 0.2.1.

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
