// Faults that only DSH's hooks, or JavaScript, make room for.
import { Bridge, MseDetails, SettlementQueue, textOf } from './example.mjs';

export class matchesTheTextAlone extends Bridge {
  carries(messages, ours) { return messages.some((message) => textOf(message) === textOf(ours)); }
}

export class matchesTheIdAlone extends Bridge {
  carries(messages, ours) { return messages.some(({ id }) => id === ours.id); }
}

export class acceptsOnAnyFinish extends Bridge {
  isSuccess({ type }) { return type === 'finish'; }
}

export class acceptsAnAbortedStream extends Bridge {
  isSuccess({ type, reason }) { return type === 'finish' && reason.kind !== 'error'; }
}

export class acceptsOnTheFirstChunk extends Bridge {
  isSuccess() { return true; }
}

export class knowsOnlyStop extends Bridge {
  isSuccess({ reason }) { return reason?.kind === 'stop'; }
}

export class swallowsTheFinish extends Bridge {
  async *stream(options, next) {
    for await (const chunk of super.stream(options, next)) if (chunk.type !== 'finish') yield chunk;
  }
}

export class letsPrepareThrow extends Bridge {
  prepare(input) { return this.engine.prepare(input); }
}

export class letsARetryThrow extends Bridge {
  queue = new (class extends SettlementQueue {
    schedule({ payload }, ms) { setTimeout(() => this.owner.engine.complete(payload), ms); }
  })(this);
}

export class learnsFromAWaitingNotice extends Bridge {
  typed(messages) { return super.typed(messages).length ? messages : []; }
}

export class knowsOnlyTextBlocks extends Bridge {
  typed(messages) { return super.typed(messages).filter(({ content }) => content.map(({ text }) => text.trim()).join('')); }
}

export class ignoresTheDepth extends Bridge {
  whySkipped({ origin }, prompt) { return super.whySkipped({ origin }, prompt); }
}

export class ignoresTheOrigin extends Bridge {
  whySkipped({ delegationDepth }, prompt) { return super.whySkipped({ delegationDepth }, prompt); }
}

export class ignoresTheReviewForm extends Bridge {
  typed(messages) { return messages.filter(({ role, source }) => role === 'user' && source.kind === 'user'); }
}

export class findsATurnByItsNumber extends Bridge {
  find(_, turnId) { return [...this.turns.values()].find(({ identity }) => identity.turnId === String(turnId)); }
}

export class takesTheShellForReadOnly extends Bridge {
  toolExecution(execution, result) {
    super.toolExecution(execution.name === 'bash' ? { ...execution, name: 'read' } : execution, result);
  }
}

export class checksArtifactsInNoProject extends Bridge {
  ask(op, input) { return super.ask(op, op === 'checkArtifact' ? { ...input, projectKey: undefined } : input); }
}

export class dropsTheEnvironment extends Bridge {
  environmentId = undefined;
}

export class retriesAfterClose extends Bridge {
  closeSession(sessionId) { this.windDown((id) => id === sessionId); }
}

export class retriesWhilePaused extends Bridge {
  queue = new SettlementQueue({ isEnabled: () => !this.disposed, ask: (op, input) => this.ask(op, input) });
}

export class neverAbortsAReview extends Bridge {
  reviews = { add() {}, delete() {}, [Symbol.iterator]: () => [].values() };
}

export class abortsEveryReview extends Bridge {
  closeSession(sessionId) {
    for (const { controller } of this.reviews) controller.abort();
    super.closeSession(sessionId);
  }
}

export class reviewsWithNoProject extends Bridge {
  reflect(turn) { return super.reflect({ ...turn, identity: { ...turn.identity, projectKey: undefined } }); }
}

export const dryRunPrepares = {
  handleMseCommand(bridge, prompt, scope) {
    return { kind: 'success', text: `${bridge.ask('prepare', { ...scope, turnId: 'dry', origin: 'user', prompt }).reason}` };
  },
};

export const detailsTrustTheBrowser = {
  MseDetails: class extends MseDetails {
    inScope(params, read) { return super.inScope(params, (cwd) => read(params.projectKey ?? cwd)); }
  },
};
