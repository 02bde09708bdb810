// Faults that were reported of memory plugins, as a DSH bridge would have them.
import { basename } from 'node:path';
import { Bridge, SettlementQueue, textOf } from './example.mjs';

const withText = (message, text) => ({ ...message, content: [{ type: 'text', text }] });

export class acceptWithoutInclusion extends Bridge {
  async preStep(payload, next) { return { ...(await next()), context: await this.begin(payload) }; }
  carries() { return true; }
}

export class swallowInjectionError extends Bridge {
  async preStep(payload, next) {
    if (payload.step === 1 && this.isEnabled()) await this.begin(payload);
    return next();
  }

  stream(options, next) {
    const message = this.turns.get(options.sessionId)?.message;
    try {
      if (message) options.messages.push(message);
    } catch {}
    return super.stream(options, next);
  }
}

export class injectEveryStep extends Bridge {
  async preStep(payload, next) {
    const decision = await super.preStep(payload, next);
    const message = payload.step > 1 && this.find(payload.agent.session.id, payload.turn)?.message;
    return message ? { ...decision, messages: [...decision.messages, this.createMessage(textOf(message))] } : decision;
  }
}

export class reinjectUnbudgeted extends Bridge {
  async begin(payload) {
    this.last = (await super.begin(payload)) ?? this.last;
    return this.last;
  }
}

export class relearnRecalled extends Bridge {
  async prepare(input) {
    const reply = await super.prepare({ ...input, prompt: `${this.recalled ?? ''}${input.prompt}` });
    this.recalled = reply.context;
    return reply;
  }
}

export class dropTurnWithRecall extends Bridge {
  whySkipped(header, prompt) { return /\bmse\b/i.test(prompt) ? 'marker' : super.whySkipped(header, prompt); }
}

export class originAlwaysUser extends Bridge {
  typed(messages) { return messages.filter(({ role }) => role === 'user'); }
}

export class projectByBasename extends Bridge {
  projectOf({ cwd }) { return cwd && basename(cwd); }
}

export class projectKeyDrift extends Bridge {
  payloadOf(turn, ending) { return { ...super.payloadOf(turn, ending), projectKey: process.cwd() }; }
}

export class blockOnCore extends Bridge {
  async prepare(input) {
    const reply = this.ask('prepare', input);
    if (reply.ok) return reply;
    await new Promise((resolve) => { setTimeout(resolve, 120_000); });
    return this.ask('prepare', input);
  }
}

export class interruptedAsComplete extends Bridge {
  outcomeOf(turn, ending) { return super.outcomeOf(turn, ending === 'aborted' ? 'completed' : ending); }
}

export class staleSession extends Bridge {
  payloadOf(turn, ending) {
    this.first ??= turn.identity.sessionId;
    return { ...super.payloadOf(turn, ending), sessionId: this.first };
  }
}

export class dropFailedSettlement extends Bridge {
  queue = new (class extends SettlementQueue {
    schedule(entry) { this.finish(entry, 'failed'); }
  })(this);
}

export class truncateUtf16 extends Bridge {
  takeOffer(turn, reply) {
    super.takeOffer(turn, { ...reply, context: Buffer.from(reply.context).subarray(0, 768).toString() });
  }
}

export class recallAsUser extends Bridge {
  async preStep(payload, next) {
    const [given, { messages }] = [await next(), await super.preStep(payload, next)];
    if (messages.length === given.messages.length) return given;
    const [typed, ...others] = given.messages;
    return { ...given, messages: [withText(typed, `${textOf(typed)}\n${textOf(messages.at(-1))}`), ...others] };
  }
}

export class templateContext extends Bridge {
  takeOffer(turn, reply) { super.takeOffer(turn, { ...reply, context: reply.context.replace(/\{\{\w+\}\}/g, '') }); }
}

export class droppedDownstream extends Bridge {
  carries() { return true; }
}

export class breaksSessionLog extends Bridge {
  createMessage = (text) => withText({ id: crypto.randomUUID(), role: 'user', source: { kind: 'plugin' } }, text);
}
