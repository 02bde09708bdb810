// The middle of a turn: what the host's verifier says of the adopted lessons.
import { refusal } from './core.mjs';
import { Recall } from './recall.mjs';

const READ_ONLY_TOOLS = ['read', 'read_image'];

export class Evidence extends Recall {
  toolExecution({ agent, name, signal }, { isError, value }) {
    const turn = this.turns.get(agent?.session.id);
    const failed = Boolean(isError || signal?.aborted || value?.timedOut || value?.exitCode);
    if (turn) this.toolResult({ ...turn.identity, failed, readOnly: READ_ONLY_TOOLS.includes(name) });
  }

  toolResult({ sessionId, turnId, failed, readOnly }) {
    const turn = this.find(sessionId, turnId);
    if (!turn) return;
    turn.tools += 1;
    turn.troubled ||= failed;
    if (failed || !readOnly) turn.checks.clear();
  }

  /** Binds a trusted result to adopted lessons. False says that it bound nothing. */
  verification({ sessionId, turnId, checkId, passed, lessonIds = [], expectedVersion }) {
    const turn = this.find(sessionId, turnId);
    const lessons = lessonIds.map((id) => this.adopted(turn, id));
    if (!lessons.length || !checkId || typeof passed !== 'boolean') return false;
    if (!lessons.every((lesson) => lesson && this.applies(lesson, checkId, expectedVersion))) return false;
    for (const { id, version } of lessons) turn.checks.set(id, { lessonId: id, version, checkId, passed });
    return true;
  }

  verifyArtifact({ sessionId, turnId, lessonId, source, artifact }) {
    const turn = this.find(sessionId, turnId);
    const version = this.adopted(turn, lessonId)?.version;
    if (!version) return refusal('lesson_not_adopted');
    const scope = { projectKey: turn.identity.projectKey, environmentId: this.environmentId };
    const report = this.ask('checkArtifact', { ...scope, lessonId, expectedVersion: version, source, artifact });
    if (['pass', 'fail'].includes(report.status)) {
      turn.checks.set(lessonId, { lessonId, version, checkId: report.checkId, passed: report.status === 'pass' });
    }
    return report;
  }

  adopted(turn, lessonId) {
    return turn?.adopted ? turn.lessons.find(({ id }) => id === lessonId) : undefined;
  }

  applies(lesson, checkId, expectedVersion) {
    if (lesson.kind !== 'method' && !lesson.methodId) return (expectedVersion ?? lesson.version) === lesson.version;
    return expectedVersion === lesson.version && (lesson.checkId ?? checkId) === checkId;
  }

  /** `ending` is the kind of the turn's `turn/end`. A turn that merely ended proves nothing. */
  outcomeOf(turn, ending) {
    if (ending === 'aborted' || ending === 'blocked') return 'cancelled';
    if (ending === 'error' || !turn.checks.size) return 'unknown';
    if ([...turn.checks.values()].some(({ passed }) => !passed)) return 'failed';
    return ending === 'completed' ? 'verified' : 'unknown';
  }

  payloadOf(turn, ending) {
    const payload = { ...turn.identity, outcome: this.outcomeOf(turn, ending) };
    if (!turn.checks.size || !['verified', 'failed'].includes(payload.outcome)) return payload;
    const checks = [...turn.checks.values()];
    return { ...payload, evidence: { source: 'host_verifier', checkId: checks[0].checkId, checks } };
  }
}
