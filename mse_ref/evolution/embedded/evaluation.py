"""An Evaluation: a ledger of trusted outcomes, in which each new word on a task is its next revision."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import random_id
from mse_ref.evolution.contract import NAMES, EvolutionError, present, situation_text
from mse_ref.evolution.database import IN_MEMORY, Database, Layout
from mse_ref.evolution.digests import task_digest
from mse_ref.evolution.identity import HostScope, Scope
from mse_ref.evolution.proofs import OUTCOMES
from mse_ref.evolution.rules import subject_of
from mse_ref.spec import Json

_STATUSES = (*OUTCOMES, "partial", "unknown")
_LAYOUT = Layout(
    int.from_bytes(b"MSEe"),
    1,
    """CREATE TABLE outcomes (
        id TEXT PRIMARY KEY, scope_key TEXT NOT NULL, subject TEXT NOT NULL, version INTEGER NOT NULL,
        watermark INTEGER NOT NULL, receipt TEXT NOT NULL,
        UNIQUE (scope_key, subject, version), UNIQUE (scope_key, watermark)
    )""",
)


class EmbeddedEvaluation:
    """Whoever holds this object is trusted to say how a task went, so keep it away from the model."""

    def __init__(self, path: str = IN_MEMORY, *, clock: Clock = system_clock) -> None:
        self._db, self._clock = Database(path, _LAYOUT), clock

    def record(
        self, scope: HostScope, situation: str, status: str, *, task: str | None = None, run: Json | None = None
    ) -> str:
        """Store an outcome, and give the evaluationId to project. Naming a `task` or a `run` again revises it."""
        if status not in _STATUSES:
            raise EvolutionError("invalid-input", f"status must be one of: {', '.join(_STATUSES)}")
        place, outcome_id, votes = Scope.of(scope.workspace, scope.preset), f"outcome-{random_id()}", status in OUTCOMES
        projection = present(
            subjectKind="automation-run" if run else "outcome",
            subjectRef=run["runId"] if run else task or outcome_id,
            disposition="upsert" if votes else "retract",
            evidenceOutcomeId=outcome_id if votes else None,
        )
        receipt = present(
            scope=place.to_json(),
            scopeKey=place.key,
            situation=situation_text(situation),
            execution=run and _execution(run),
            objective=_component(outcome_id, status, "evaluator", "embedded", "v1", self._clock(), []),
            projection=projection,
        )
        with self._db.writing():
            known = self._latest(place.key, subject_of(projection))
            projection |= {
                "version": known["projection"]["version"] + 1 if known else 1,
                "digest": task_digest(receipt),
            }
            row = (outcome_id, place.key, subject_of(projection), projection["version"], self._watermark(place.key) + 1)
            self._db.rows("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?)", *row, json.dumps(receipt))
        return outcome_id

    def get_trusted_task_learning_projection(self, request: Json) -> Json | None:
        key, outcome_id = Scope.from_json(request["scope"]).key, request["outcomeId"]
        with self._db.reading():
            subject = self._db.value("SELECT subject FROM outcomes WHERE id = ? AND scope_key = ?", outcome_id, key)
            receipt = self._latest(key, subject) if subject else None
            return receipt and {"triggerOutcomeId": outcome_id, "scopeWatermark": self._watermark(key), **receipt}

    @contextmanager
    def writer_fence(self, request: Json) -> Iterator[str | None]:
        key = Scope.from_json(request["scope"]).key
        with self._db.writing():
            if request["scopeWatermark"] != self._watermark(key):
                yield "watermark-changed"
            else:
                yield None if all(self._stands(key, task) for task in request["evidence"]) else "evidence-changed"

    def close(self) -> None:
        self._db.close()

    def _stands(self, scope_key: str, task: Json) -> bool:
        latest = self._latest(scope_key, subject_of(task))
        return latest is not None and all(latest["projection"][key] == task[key] for key in ("version", "digest"))

    def _latest(self, scope_key: str, subject: str) -> Json | None:
        sql = "SELECT receipt FROM outcomes WHERE scope_key = ? AND subject = ? ORDER BY version DESC LIMIT 1"
        receipt = self._db.value(sql, scope_key, subject)
        return None if receipt is None else dict(json.loads(receipt))

    def _watermark(self, scope_key: str) -> int:
        return int(self._db.value("SELECT max(watermark) FROM outcomes WHERE scope_key = ?", scope_key) or 0)


def _execution(run: Json) -> Json:
    status, source = run["status"].replace("_", "-"), NAMES["automations_source"]
    cited = [run["evidenceRef"]]
    return _component(
        f"execution-{run['runId']}", status, "automation", source, "terminal-v1", run["occurredAt"], cited
    )


def _component(outcome_id: str, status: str, kind: str, source: str, version: str, at: int, cited: list[Json]) -> Json:
    return {
        "outcomeId": outcome_id,
        "status": status,
        "source": {"kind": kind, "id": source},
        "evidence": cited,
        "occurredAt": at,
        "evaluator": {"id": source, "version": version},
    }
