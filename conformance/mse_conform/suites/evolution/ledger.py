"""The kit as Evaluation and Automations: tasks, their revisions, and the proofs of runs."""

import itertools
from collections import Counter
from dataclasses import dataclass, field

from mse_conform.suites.evolution.model.terms import NAMES, SCOPES, scope_key, task_digest
from mse_ref.spec import Json

STATUSES = {"F": "not-achieved", "S": "achieved", "P": "partial", "U": "unknown"}
_WRONG_PROOFS: dict[str | None, Json] = {
    "other-run": {"runId": "run-of-another"},
    "other-scope-run": {"scope": {"workspace": "/ws/elsewhere", "preset": "primary"}},
    "other-situation": {"situation": "automation:another", "automationId": "another"},
    "other-time": {"occurredAt": 1},
    "host-run": {"executionKind": "host"},
}


@dataclass
class Task:
    scope: str
    situation: str
    kind: str
    ref: str
    at: int
    run: Json | None = None
    """What the proof says of session and rule, if this is a run."""
    ended: str = "succeeded"
    """How the run ended, which says nothing of its objective."""
    outcomes: list[tuple[str, str]] = field(default_factory=list)
    """The id and status of each revision."""

    def receipt(self, watermark: int, flaw: str | None = None) -> Json:
        version = len(self.outcomes) - (flaw == "older-version")
        outcome_id, status = self.outcomes[version - 1]
        if flaw == "contradiction":
            status = "achieved" if status == "not-achieved" else "not-achieved"
        scope = {"a": "b"}.get(self.scope, "a") if flaw == "other-scope" else self.scope
        task: Json = {"subjectKind": self.kind, "subjectRef": self.ref, "version": version, "disposition": "retract"}
        if status in ("achieved", "not-achieved"):
            task |= {"disposition": "upsert", "evidenceOutcomeId": outcome_id}
        receipt = {
            "triggerOutcomeId": self.outcomes[-1][0],
            "scope": SCOPES[scope],
            "scopeKey": scope_key(scope),
            "scopeWatermark": max(1, watermark - (flaw == "older-watermark")),
            "situation": self.situation,
            "verification" if flaw == "verification" else "objective": self._component(outcome_id, status, "evaluator"),
            "projection": task,
        }
        if self.run is not None:
            receipt["execution"] = self._component(f"execution-{self.ref}", self.ended.replace("_", "-"), "automation")
        task["digest"] = "0" * 64 if flaw == "digest" else task_digest(receipt)
        if flaw == "unversioned":
            del task["version"]
        return receipt

    def proof(self, flaw: str | None) -> Json:
        other_status = "failed" if self.ended == "timed_out" else "timed_out"
        return {
            "executionKind": "agent",
            "automationId": self.situation.removeprefix("automation:"),
            "runId": self.ref,
            "status": other_status if flaw == "other-status" else self.ended,
            "scope": SCOPES[self.scope],
            "situation": self.situation,
            "occurredAt": self.at,
            "evidenceRef": {"kind": "automation-run", "ref": self.ref},
            **(self.run or {}),
            **_WRONG_PROOFS.get(flaw, {}),
        }

    def _component(self, outcome_id: str, status: str, kind: str) -> Json:
        source = NAMES["automations_source"] if kind == "automation" else "judge"
        return {
            "outcomeId": outcome_id,
            "status": status,
            "source": {"kind": kind, "id": source},
            "evidence": [] if self.run is None else [{"kind": "automation-run", "ref": self.ref}],
            "occurredAt": self.at,
            "evaluator": {"id": source, "version": "terminal-v1"},
        }


class Ledger:
    def __init__(self) -> None:
        self.tasks: dict[tuple[str, str, str], Task] = {}
        """The genuine ones. A flawed task is offered once, and moves no watermark."""
        self.watermarks: Counter[str] = Counter()
        self.flaw: str | None = None
        self._by_id: dict[str, Task] = {}
        self._numbers = itertools.count(1)
        self._times: set[tuple[str, str, int]] = set()

    def task(self, scope: str, situation: str, kind: str, ref: str | None, at: int, run: Json | None = None) -> Task:
        if known := self.tasks.get((scope, kind, str(ref))):
            return known
        while (scope, situation, at) in self._times:  # The protocol does not say how a tie is ordered.
            at -= 1
        self._times.add((scope, situation, at))
        return Task(scope, situation, kind, ref or f"task-{next(self._numbers)}", at, run)

    def judge(self, task: Task, letter: str, *, genuine: bool = True) -> None:
        task.outcomes.append((f"evaluation-{next(self._numbers)}", STATUSES[letter]))
        self._by_id[task.outcomes[-1][0]] = self._by_id[f"run:{task.ref}"] = task
        if genuine:
            self.tasks[task.scope, task.kind, task.ref] = task
            self.watermarks[task.scope] += 1

    def back(self, scope: str, count: int) -> Task | None:
        own = [task for task in self.tasks.values() if task.scope == scope]
        return own[max(0, len(own) - 1 - count)] if own else None

    def receipt(self, task: Task) -> Json:
        return task.receipt(self.watermarks[task.scope], self.flaw)

    def projection(self, request: Json) -> Json | None:
        task = self._by_id.get(request["outcomeId"])
        if task is None or self.flaw == "untrusted" or _named(request["scope"]) != task.scope:
            return None
        return self.receipt(task) | {"triggerOutcomeId": request["outcomeId"]}

    def fence(self, request: Json) -> Json:
        scope = _named(request["scope"])
        if request["scopeWatermark"] != self.watermarks[scope]:
            return {"refusal": "watermark-changed"}
        for cited in request["evidence"]:
            task = self.tasks.get((scope, cited["subjectKind"], cited["subjectRef"]))
            latest = task.receipt(1)["projection"] if task else {}
            if any(latest.get(key) != cited[key] for key in ("version", "digest")):
                return {"refusal": "evidence-changed"}
        return {}

    def resolve(self, run_id: str) -> Json | None:
        task = self._by_id.get(f"run:{run_id}")
        return None if task is None or task.run is None or self.flaw == "no-proof" else task.proof(self.flaw)


def _named(scope: Json) -> str:
    return next((name for name, known in SCOPES.items() if known.items() <= scope.items()), "")
